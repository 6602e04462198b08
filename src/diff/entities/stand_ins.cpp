#include "diff/entities/stand_ins.hpp"

#include <functional>

#include <fmt/format.h>

#include "base/number.hpp"
#include "base/platform/byte_search.hpp"
#include "base/text.hpp"
#include "syntax/dialect.hpp"
#include "syntax/edit/text_edit.hpp"

namespace reflectdiff {
namespace {

/// Stored patches hold these prefixes, so they can never change.
constexpr std::uint64_t first_stand_in_prefix = 8'765'432'101;
constexpr std::uint64_t last_stand_in_prefix = 8'765'432'199;

constexpr std::size_t serial_digits = 9;
constexpr std::uint64_t serials_per_prefix = 1'000'000'000;

}  // namespace

StandIns::StandIns(std::string_view old_text, std::string_view new_text) {
    for (std::uint64_t prefix = first_stand_in_prefix;; ++prefix) {
        prefix_ = std::to_string(prefix);
        if (!occur_in(old_text) && !occur_in(new_text)) return;
    }
}

std::string StandIns::add(std::string_view id) {
    real_ids_.emplace_back(id);
    return fmt::format("{}{}{:0{}}", is_integer_text(id) ? "" : "~", prefix_, real_ids_.size() - 1, serial_digits);
}

bool StandIns::occur_in(std::string_view text) const {
    return text.size() >= prefix_.size() && platform::find_bytes(text, prefix_) != std::string_view::npos;
}

std::string StandIns::with_real_ids(std::string_view text) const {
    std::vector<TextEdit> edits;
    for (std::size_t at = text.find(prefix_); at != std::string_view::npos; at = text.find(prefix_, at + 1)) {
        const std::string_view digits = text.substr(at + prefix_.size(), serial_digits);
        const std::size_t serial = parse_unsigned(digits).value_or(real_ids_.size());
        if (digits.size() < serial_digits || serial >= real_ids_.size()) continue;
        const std::size_t begin = at > 0 && text[at - 1] == '~' ? at - 1 : at;
        at += prefix_.size() + serial_digits - 1;
        edits.push_back({{begin, at + 1}, real_ids_[serial]});
    }
    return splice(text, edits);
}

std::optional<std::string> stand_in_prefix_of(std::uint64_t id) {
    const std::uint64_t prefix = id / serials_per_prefix;
    if (prefix < first_stand_in_prefix || prefix > last_stand_in_prefix) return std::nullopt;
    return std::to_string(prefix);
}

const Node& IdRestorer::restore(const Node& node) {
    const std::optional<Node> copy = restored_copy(node);
    return copy ? arena_.copy(std::span<const Node>(&*copy, 1)).front() : node;
}

bool IdRestorer::was_restored(std::string_view id) const {
    const auto text = restored_starts_.upper_bound(id.data());
    return text != restored_starts_.end() && std::less_equal<>()(text->second, id.data());
}

std::optional<Node> IdRestorer::restored_copy(const Node& node) {
    if (node.is_container()) return restored_container(node);
    if (!stand_ins_.occur_in(node.text()) && !stand_ins_.occur_in(node.identity())) return std::nullopt;
    const Node copy = Node::scalar(node.dialect().id, node.shape(), node.form(), restored_text(node.source()),
                                   restored_text(node.text()));
    return with_restored_decoration(copy, node);
}

std::optional<Node> IdRestorer::restored_container(const Node& container) {
    const bool is_named_by_stand_in = stand_ins_.occur_in(container.identity());
    // The text of a container with an alias inside does not show all of its values.
    if (!is_named_by_stand_in && container.is_self_contained() && !stand_ins_.occur_in(container.source()))
        return std::nullopt;
    std::vector<Node> children(container.children().begin(), container.children().end());
    bool has_changed = is_named_by_stand_in;
    for (Node& child : children) {
        if (const std::optional<Node> copy = restored_copy(child)) {
            child = *copy;
            has_changed = true;
        }
    }
    if (!has_changed) return std::nullopt;
    return with_restored_decoration(container.with_children(arena_.keep(std::move(children)), arena_), container);
}

Node IdRestorer::with_restored_decoration(const Node& copy, const Node& original) {
    if (!original.decoration()) return copy;
    Decoration decoration = *original.decoration();
    decoration.anchor = restored_text(decoration.anchor);
    if (!original.is_container()) decoration.content = restored_text(decoration.content);
    return copy.decorated(decoration, arena_);
}

std::string_view IdRestorer::restored_text(std::string_view text) {
    if (!stand_ins_.occur_in(text)) return text;
    const std::string_view restored = arena_.copy(std::string_view(stand_ins_.with_real_ids(text)));
    restored_starts_.emplace(restored.data() + restored.size(), restored.data());
    return restored;
}

}  // namespace reflectdiff
