#include "merge/object_streams.hpp"

#include "base/parallel.hpp"
#include "base/platform/compiler.hpp"

namespace reflectdiff {
namespace {

/// Where the object's marker would be if one space parts it from the header.
const char* marker_of(const Node& object) {
    return object.source().data() - object.dialect().document_marker.size() - 1;
}

std::optional<std::vector<Hash>> ids_of_objects(const Document& file) {
    if (file.root().form() != Form::stream || file.source().encoding() != Encoding::utf8) return std::nullopt;
    const std::string_view marker = file.dialect().document_marker;
    std::vector<Hash> ids;
    ids.reserve(file.root().size());
    const std::span<const Node> objects = file.root().children();
    for (const Node& object : objects) {
        constexpr std::size_t ahead = 12;
        if (ids.size() + ahead < objects.size()) platform::prefetch(objects[ids.size() + ahead].source().data());
        const bool follows_marker = !object.identity().empty() && file.span_of(object).begin > marker.size() &&
                                    std::string_view(marker_of(object), marker.size()) == marker;
        if (!follows_marker) return std::nullopt;
        ids.push_back(hash_bytes(object.identity()));
    }
    return ids;
}

}  // namespace

std::optional<ObjectStreams> ObjectStreams::of(const MergeInputs& files) {
    std::optional<std::vector<Hash>> ids = ids_of_objects(files.base);
    if (!ids) return std::nullopt;
    ObjectStreams streams(files, HashIndex(std::move(*ids)));
    if (streams.base_ids_.has_repeats()) return std::nullopt;
    Three<bool> is_paired{};
    run_both(
        files.base.source().text().size(), [&] { is_paired.ours = streams.pair(Side::ours); },
        [&] { is_paired.theirs = streams.pair(Side::theirs); });
    return is_paired.ours && is_paired.theirs ? std::optional(std::move(streams)) : std::nullopt;
}

bool ObjectStreams::pair(Side side) {
    const std::optional<std::vector<Hash>> ids = ids_of_objects(files_[side]);
    if (!ids) return false;
    sources_[side] = base_ids_.pair_in_order(*ids);
    heirs_[side].assign(objects(Side::base).size(), no_index);
    is_changed_[side].assign(objects(Side::base).size(), true);
    for (Index j = 0; j < ids->size(); ++j) {
        const Index i = sources_[side][j];
        if (i == no_index && base_ids_.first((*ids)[j]) != no_index) return false;
        if (i == no_index) continue;
        heirs_[side][i] = j;
        is_changed_[side][i] = text_of(Side::base, i) != text_of(side, j);
    }
    return true;
}

std::string_view ObjectStreams::text_of(Side side, Index index) const {
    const std::span<const Node> all = objects(side);
    const std::string_view text = files_[side].source().text();
    return {marker_of(all[index]), index + 1 < all.size() ? marker_of(all[index + 1]) : text.data() + text.size()};
}

std::string_view ObjectStreams::head_of(Side side) const {
    return {files_[side].source().text().data(), marker_of(objects(side)[0])};
}

}  // namespace reflectdiff
