#include "merge/markers.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "diff/subsequence.hpp"
#include "diff/text_diff.hpp"
#include "reflect/entities.hpp"
#include "syntax/edit/style.hpp"

namespace reflectdiff {
namespace {

/// The lines of one alternative. Entities have many lines in common, and a plain comparison would match those of a
/// deleted entity with its neighbours'. So a line's hash takes in the entity that it belongs to.
struct Lines {
    Lines(const Document& file, Syntax syntax, const std::set<EntityKey>& undivided, const Reflector& reflector)
        : text(file.source().body()), pieces(TextPieces::of(text, syntax)) {
        for_each_definition(reflector.root(file.root()), [&](const Value& container, const LazyPath& /*lazy_path*/) {
            for (std::size_t i = 0; i < container.size() && !is_numbered_by_index(container); ++i) {
                const std::string_view value = container.node().value(i).source();
                const char* const begin =
                    container.node().is_map() ? container.node().key(i).source().data() : value.data();
                const EntityKey entity{*container.defines(), id_of(container, i).text};
                mix_in(combine(hash_bytes(entity.id), undivided.contains(entity) ? hash_bytes(value) : 0),
                       {static_cast<std::size_t>(begin - text.data()),
                        static_cast<std::size_t>(value.data() + value.size() - text.data())});
            }
        });
    }

    void mix_in(Hash entity, Span span) {
        auto line =
            static_cast<std::size_t>(std::ranges::upper_bound(pieces.starts, span.begin) - pieces.starts.begin()) - 1;
        for (; line < size() && pieces.starts[line] < span.end; ++line) pieces.hashes[line] += entity;
    }

    [[nodiscard]] std::size_t size() const { return pieces.hashes.size(); }
    [[nodiscard]] std::string_view between(std::size_t begin, std::size_t end) const {
        return text.substr(pieces.starts[begin], pieces.starts[end] - pieces.starts[begin]);
    }

    std::string_view text;
    TextPieces pieces;
};

/// A range of lines in each alternative, in the order in which they are shown.
struct Hunk {
    std::vector<std::size_t> begin;
    std::vector<std::size_t> end;
};

/// What lies between the lines that all the alternatives share.
std::vector<Hunk> find_hunks(const std::vector<Lines>& files) {
    const Lines& ours = files.front();
    std::vector<std::vector<Index>> partners;
    for (std::size_t file = 1; file < files.size(); ++file)
        partners.push_back(common_subsequence(files[file].pieces.hashes, ours.pieces.hashes).partners);

    std::vector<Hunk> hunks;
    std::vector<std::size_t> next(files.size());
    std::vector<std::size_t> shared(files.size());
    for (std::size_t line = 0; line <= ours.size(); ++line) {
        shared[0] = line;
        for (std::size_t file = 1; file < files.size(); ++file)
            shared[file] = line < ours.size() ? partners[file - 1][line] : files[file].size();
        if (std::ranges::find(shared, no_index) != shared.end()) continue;
        if (shared != next) hunks.push_back({next, shared});
        std::ranges::transform(shared, next.begin(), [](std::size_t index) { return index + 1; });
    }
    return hunks;
}

/// Joins hunks that only brackets and commas part, and drops those in which the text is the same after all.
std::vector<Hunk> tidied(const std::vector<Hunk>& hunks, const std::vector<Lines>& files, const Alternatives& how) {
    std::vector<Hunk> kept;
    for (const Hunk& hunk : hunks) {
        const auto lines = [&](std::size_t file) { return files[file].between(hunk.begin[file], hunk.end[file]); };
        if (lines(0) == lines(files.size() - 1) && (how.skips_settled || lines(0) == lines(1))) continue;
        const auto is_punctuation = [](char c) { return is_blank(c) || contains(",[]{}()", c); };
        if (!kept.empty() &&
            (how.is_one_choice ||
             std::ranges::all_of(files[0].between(kept.back().end[0], hunk.begin[0]), is_punctuation))) {
            kept.back().end = hunk.end;
        } else {
            kept.push_back(hunk);
        }
    }
    return kept;
}

}  // namespace

std::string with_markers(const Alternatives& alternatives, const std::set<EntityKey>& undivided,
                         const Reflector& reflector, std::size_t marker_size) {
    const Source& source = alternatives.ours.source();
    const std::string newline = Style::of(alternatives.ours).newline;
    std::vector<Lines> files;
    std::vector<std::string> markers;
    const auto show = [&](const Document& file, char sign, std::string_view label) {
        files.emplace_back(file, alternatives.ours.syntax(), undivided, reflector);
        markers.push_back(std::string(marker_size, sign).append(label));
    };
    show(alternatives.ours, '<', " ours");
    if (alternatives.base) show(*alternatives.base, '|', " base");
    show(alternatives.theirs, '=', "");

    std::string text(source.text().substr(0, source.text().size() - source.body().size()));
    const std::size_t start = text.size();
    const auto add_marker = [&](const std::string& marker) {
        if (text.size() > start && !text.ends_with('\n')) text += newline;
        text.append(marker).append(newline);
    };
    std::size_t copied = 0;
    for (const Hunk& hunk : tidied(find_hunks(files), files, alternatives)) {
        text += files[0].between(copied, hunk.begin[0]);
        for (std::size_t file = 0; file < files.size(); ++file) {
            add_marker(markers[file]);
            text += files[file].between(hunk.begin[file], hunk.end[file]);
        }
        add_marker(std::string(marker_size, '>') + " theirs");
        copied = hunk.end[0];
    }
    return text.append(files[0].between(copied, files[0].size()));
}

}  // namespace reflectdiff
