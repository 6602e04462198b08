#include "reflectdiff/resolve.hpp"

#include <fmt/format.h>

#include "api/internals.hpp"
#include "base/text.hpp"
#include "merge/resolve/marked_text.hpp"
#include "merge/resolve/resolver.hpp"
#include "report/outline/conflict_names.hpp"
#include "schema/settings.hpp"
#include "syntax/equality.hpp"

namespace reflectdiff {
namespace {

Document read_marked_side(const Source& source, const resolve::MarkedText& marked, Side side,
                          std::optional<Syntax> syntax) {
    try {
        return Document::parse(source.with_text(marked.sides[side]), syntax);
    } catch (const Error& error) {
        if (marked.conflicts == 0) throw;
        Diagnostic cause = error.diagnostics().front();
        cause.message.insert(0, fmt::format("with {} kept in every conflict, the file is invalid: ", name_of(side)));
        cause.hint = "lines are counted without the markers and the other side; mend or settle this place by hand";
        throw Error(cause);
    }
}

/// Takes out the line breaks that were put in for the markers. `model` is the file that the merge wrote into.
Document without_breaks_for_markers(const Document& file, const resolve::MarkedText& marked, Side side,
                                    const std::optional<Snapshot>& model) {
    if (marked.conflicts == 0) return file;
    const bool has_free_layout = !file.dialect().indentation_matters;
    std::string text = has_free_layout ? resolve::with_long_lines_rejoined(marked, side) : marked.sides[side];
    const bool ends_at_marker = marked.seams[side].back() == marked.sides[side].size();
    if (ends_at_marker && model && !model->text().ends_with('\n') && text.ends_with('\n'))
        text.resize(text.size() - (text.ends_with("\r\n") ? 2 : 1));
    if (text == file.source().text()) return file;
    try {
        const Document joined = file.with_text(std::move(text));
        return same_value(joined.root(), file.root()) ? joined : file;
    } catch (const Error&) {
        return file;  // The line ended in a comment.
    }
}

struct MarkedReading {
    resolve::MarkedFile file;
    bool was_merged_by_line;
};

MarkedReading read_marked_file(const Source& source, std::optional<Syntax> syntax, const MergeVersions& versions) {
    const std::size_t marker_size = resolve::find_marker_size(source.text()).value_or(ConflictOptions().marker_size);
    const resolve::MarkedText marked = resolve::MarkedText::read(source, marker_size);
    if (!syntax && versions.ours) syntax = versions.ours->syntax();
    const auto read = [&](Side side) {
        return without_breaks_for_markers(read_marked_side(source, marked, side, syntax), marked, side, versions.ours);
    };
    Document ours = read(Side::ours);
    if (!syntax && ours.root().shape() == Shape::absent) {
        syntax = read(Side::theirs).syntax();  // An empty file passes for any.
        ours = read(Side::ours);
    }
    syntax = ours.syntax();
    resolve::MarkedFile file{
        .ours = ours, .theirs = marked.conflicts > 0 ? read(Side::theirs) : ours, .marker_size = marker_size};
    try {
        if (marked.conflicts > 0 && marked.shows_base) file.base_between_markers = read(Side::base);
    } catch (const Error&) {
        file.base_between_markers.reset();  // It is only shown, and need not fit what was settled by hand.
    }
    file.base = versions.base ? Internals::of(*versions.base) : file.base_between_markers;
    if (versions.ours && versions.theirs)
        file.merged_sides = {Internals::of(*versions.ours), Internals::of(*versions.theirs)};
    return {std::move(file), !marked.has_own_labels};
}

}  // namespace

struct ConflictedFile::State {
    State(resolve::MarkedFile file, std::shared_ptr<const Reflector> reflector, const resolve::PartNamer& namer)
        : resolver(std::move(file), std::move(reflector), namer) {}

    resolve::Resolver resolver;
};

std::string ConflictPart::name() const {
    std::vector<std::string> parts{object, component, property};
    std::erase(parts, "");
    return parts.empty() ? "the whole file" : join(parts, " > ");
}

ConflictedFile::ConflictedFile(std::shared_ptr<const State> state) : state_(std::move(state)) {}

ConflictedFile ConflictedFile::parse(std::string bytes, std::string name, const Settings& settings,
                                     const MergeVersions& versions) {
    const Source source(std::move(name), std::move(bytes));
    MarkedReading reading = read_marked_file(source, settings.syntax, versions);
    resolve::MarkedFile& file = reading.file;
    const std::shared_ptr<const Reflector> reflector = make_reflector(settings, std::array{file.ours, file.theirs});
    if (reading.was_merged_by_line && file.base) {
        // What was settled by hand is the same on both sides, so this merge keeps it.
        const MergeOptions how{
            .match = settings.options.match.value_or(Match::automatic),
            .marker_size = file.marker_size,
            .conflict_style = file.base_between_markers ? ConflictStyle::diff3 : ConflictStyle::merge};
        const Source merged(source.name(), merge({*file.base, file.ours, file.theirs}, reflector, how).bytes);
        const MergeVersions known{Internals::wrap(*file.base), versions.ours, versions.theirs};
        file = read_marked_file(merged, file.ours.syntax(), known).file;
    }
    const Document named = file.ours.root().shape() == Shape::absent ? file.theirs : file.ours;
    ConflictNamer namer(*reflector, reflector->root(named.root()), source.name());
    return ConflictedFile(std::make_shared<const State>(std::move(file), reflector, std::ref(namer)));
}

const std::vector<MarkedConflict>& ConflictedFile::conflicts() const {
    return state_->resolver.conflicts();
}

bool ConflictedFile::knows_base() const {
    return state_->resolver.knows_base();
}

std::vector<std::size_t> ConflictedFile::find(std::string_view place) const {
    return state_->resolver.find(place);
}

MergeOutcome ConflictedFile::settle(std::span<const ConflictChoice> choices) const {
    return state_->resolver.settle(choices);
}

}  // namespace reflectdiff
