// Through the public calls, so that presets are recognised and a merge's result is checked, as in the programs.
#include "fuzz/checks.hpp"
#include "reflectdiff/reflectdiff.hpp"
#include "reflectdiff/resolve.hpp"

namespace reflectdiff::fuzz {
namespace {

Options with_shipped_presets() {
    return {.user_presets = false};
}

std::optional<Snapshot> snapshot_of(const std::string& text, std::optional<Syntax> syntax = {}) {
    const std::optional<Document> document = parsed(text, syntax);
    if (!document) return std::nullopt;
    return unless_refused([&] { return Snapshot::parse(text, "<text>", document->syntax()); });
}

void require_valid(const MergeOutcome& outcome, std::optional<Syntax> syntax, std::string_view property) {
    if (outcome.is_clean()) must(property, [&] { return Snapshot::parse(outcome.bytes, "<text>", syntax); });
}

/// Settles the conflicts all for one side, all for the other, in turn, and not at all. A mix may be refused.
void settle_in_several_ways(const ConflictedFile& file, std::optional<Syntax> syntax) {
    for (const MarkedConflict& conflict : file.conflicts()) {
        require(!conflict.parts.empty(), "a conflict has a part");
        unless_refused([&] { return file.find(conflict.parts.front().name()); });
    }
    using enum Prefer;
    for (const auto sides : {std::array{ours, ours}, {theirs, theirs}, {ours, theirs}, {neither, neither}}) {
        std::vector<ConflictChoice> choices;
        while (choices.size() < file.conflicts().size()) choices.push_back({sides.at(choices.size() % 2)});
        const auto outcome = unless_refused([&] { return file.settle(choices); });
        if (!outcome) continue;
        require(outcome->is_clean() == (choices.empty() || sides[0] != neither), "just the open conflicts remain",
                outcome->bytes);
        if (!choices.empty()) require_valid(*outcome, syntax, "a settled file is valid");
        // A file of no known syntax is read in that of our side, which may be YAML where theirs alone is damaged JSON.
        const std::optional<Document> settled = syntax ? std::nullopt : parsed(outcome->bytes);
        if (settled && settled->root().shape() != Shape::absent) syntax = settled->syntax();
    }
}

}  // namespace

void fuzz_scene_diff(std::string_view input) {
    const auto [old_text, new_text] = parts_of<2>(input);
    const std::optional<Snapshot> before = snapshot_of(old_text);
    const std::optional<Snapshot> after = before ? snapshot_of(new_text, before->syntax()) : std::nullopt;
    const auto changes =
        after ? unless_refused([&] { return diff(*before, *after, with_shipped_presets()); }) : std::nullopt;
    if (!changes) return;
    for (const Format format : {Format::text, Format::stat, Format::tree, Format::html, Format::markdown}) {
        must("a diff can be shown", [&] { return changes->write(format); });
    }
    must("a JSON report is valid", [&] { return Snapshot::parse(changes->json(), "<text>", Syntax::json); });
    const std::string exact =
        must("an exact patch can be written", [&] { return changes->write(Format::patch, {.exact = true}); });
    const Patch patch = must("an exact patch is valid", [&] { return Patch::parse(exact); });
    require_equal(must("an exact patch applies", [&] { return apply(patch, *before); }).bytes(), new_text,
                  "an exact patch gives the very bytes");
}

void fuzz_scene_merge(std::string_view input) {
    const auto [base_text, our_text, their_text] = parts_of<3>(input);
    const std::optional<Snapshot> base = snapshot_of(base_text);
    const std::optional<Snapshot> ours = base ? snapshot_of(our_text, base->syntax()) : std::nullopt;
    const std::optional<Snapshot> theirs = ours ? snapshot_of(their_text, base->syntax()) : std::nullopt;
    if (!theirs) return;
    const ConflictOptions style{.show_base = input.size() % 2 == 0};
    const auto outcome = unless_refused([&] { return merge(*base, *ours, *theirs, with_shipped_presets(), style); });
    if (!outcome) return;
    require_valid(*outcome, base->syntax(), "a clean merge is valid");
    if (outcome->is_clean()) return;
    const auto marked = unless_refused([&] {
        return ConflictedFile::parse(outcome->bytes, "<text>", {with_shipped_presets(), base->syntax()},
                                     {base, ours, theirs});
    });
    if (marked) settle_in_several_ways(*marked, base->syntax());
}

void fuzz_markers(std::string_view input) {
    const auto [text, base_text] = parts_of<2>(input);
    const MergeVersions versions{.base = base_text.empty() ? std::nullopt : snapshot_of(base_text)};
    const auto file =
        unless_refused([&] { return ConflictedFile::parse(text, "<text>", {with_shipped_presets()}, versions); });
    if (file) settle_in_several_ways(*file, std::nullopt);
}

}  // namespace reflectdiff::fuzz
