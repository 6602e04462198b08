// One comparison cannot serve every format. There are three kinds:
//
//     for a report      if only the old file is RON, it is turned into JSON, which seldom needs a schema
//     for our patch     the new file is turned into RON instead, since the patch must fit the old one
//     for an RFC patch  the same, with entities paired by id, since those formats cannot renumber
//
// For most pairs of files the three are the same. A Diff holds the one that it was made for, and compares again only
// when it is asked for a patch that this one cannot give.
#include "reflectdiff/diff.hpp"

#include <array>

#include <fmt/format.h>

#include "api/diff_tree.hpp"
#include "api/internals.hpp"
#include "diff/entity_views.hpp"
#include "patch/format.hpp"
#include "patch/from_diff.hpp"
#include "patch/standard.hpp"
#include "report/page/page.hpp"
#include "report/reports.hpp"
#include "report/review/passages.hpp"
#include "schema/settings.hpp"
#include "schema/validate.hpp"
#include "syntax/leniency.hpp"

namespace reflectdiff {
namespace {

bool is_rfc_patch(Format format) {
    return format == Format::json_patch || format == Format::merge_patch;
}

/// Our own patches and the short reports can take a million changed numbers as one change.
Runs runs_for(Format format, const WriteOptions& options = {}) {
    const bool sums_up = (format == Format::text || format == Format::markdown) && !options.all;
    const bool joins = format == Format::patch || format == Format::binary || sums_up;
    return joins ? Runs::joined : Runs::apart;
}

std::string write_comparison(const Comparison& comparison, std::span<const Document> files, Format format,
                             const WriteOptions& options) {
    const Palette palette{options.color};
    const auto script = [&] {
        PatchScript whole = make_script(comparison);
        if (options.exact) make_exact(whole, files[0], files[1]);
        return options.one_way ? one_way(std::move(whole)) : std::move(whole);
    };
    switch (format) {
        case Format::text: return text_report(comparison, palette, options.all);
        case Format::stat: return stat_report(comparison, palette);
        case Format::tree: return tree_report(comparison, palette);
        case Format::json: return json_report(comparison);
        case Format::html: return html_report(comparison);
        case Format::patch: return write_patch(script());
        case Format::binary: return write_binary_patch(script());
        case Format::json_patch: return write_json_patch(comparison);
        case Format::merge_patch: return write_merge_patch(comparison);
        case Format::markdown: return markdown_report(comparison, options.all);
    }
    throw Error(fmt::format("there is no format number {}", static_cast<int>(format)));
}

std::string report_whole_file(const Snapshot& snapshot, Fate fate, const Options& options,
                              const WriteOptions& write_options) {
    const Palette palette{write_options.color};
    const Document& document = Internals::of(snapshot);
    const std::shared_ptr<const Reflector> reflector = make_reflector({options}, {&document, 1});
    enforce(document, *reflector);
    const Document nothing = Document::parse(Source());
    const CommentChanges comments =
        fate == Fate::added ? diff_comments(nothing, document) : diff_comments(document, nothing);
    return whole_file_report(document, *reflector, fate, palette, write_options.all) +
           comments_report(comments, palette);
}

}  // namespace

struct Diff::State {
    /// Reads the schema. Nothing is compared yet.
    State(const Snapshot& before, const Snapshot& after, const Options& options)
        : documents{Internals::of(before), Internals::of(after)},
          reflector(make_reflector({options}, documents)),
          views(as_entity_views(documents, *reflector, {options})),
          match(options.match.value_or(Match::automatic)) {}

    [[nodiscard]] Comparison compare_for(Format format, Runs runs = Runs::apart) const {
        if (views && !is_patch_format(format))
            return compare(views->documents[0], views->documents[1], views->reflector, match, Purpose::report, runs);
        return compare(documents[0], documents[1], reflector, is_rfc_patch(format) ? Match::id : match,
                       is_patch_format(format) ? Purpose::patch : Purpose::report, runs);
    }

    /// Whether `comparison` is fit to be written in this format.
    [[nodiscard]] bool can_write(Format format) const {
        if (!is_patch_format(format)) return true;
        if (comparison->reflector != reflector || comparison->before.syntax() != documents[0].syntax()) return false;
        return !is_rfc_patch(format) || match == Match::id || !comparison->old_root().may_hold_definitions();
    }

    std::array<Document, 2> documents;  ///< The old and the new file, as they were given.
    std::shared_ptr<const Reflector> reflector;
    std::optional<EntityViews> views;  ///< What reports compare, if one file holds only entities.
    Match match;
    std::optional<Comparison> comparison;  ///< Always there in a Diff.
};

Diff Internals::wrap(DiffState state) {
    return Diff(std::move(state));
}

Diff Internals::wrap(Comparison comparison) {
    DiffState state(wrap(comparison.before), wrap(comparison.after), {.schema = "none"});
    state.reflector = comparison.reflector;
    state.comparison = std::move(comparison);
    return wrap(std::move(state));
}

std::shared_ptr<const Comparison> Internals::comparison_of(const Diff& diff) {
    const DiffState& state = *diff.state_;
    if (state.comparison->has_runs) return std::make_shared<const Comparison>(state.compare_for(Format::tree));
    return {diff.state_, &*state.comparison};
}

Diff::Diff(State state) : state_(std::make_shared<const State>(std::move(state))) {}

bool Diff::empty() const {
    return !state_->comparison->differs();
}

std::size_t Diff::size() const {
    return state_->comparison->changes().total();
}

std::size_t Diff::renumbered() const {
    return state_->comparison->renumbered;
}

void Internals::with_comparison(const Diff& changes, Format format, const WriteOptions& options,
                                const std::function<void(const Comparison&)>& use) {
    const Diff::State& state = *changes.state_;
    const Runs runs = runs_for(format, options);
    if (state.can_write(format) && (runs == Runs::joined || !state.comparison->has_runs)) return use(*state.comparison);
    use(state.compare_for(format, runs));
}

std::string Diff::write(Format format, const WriteOptions& options) const {
    std::string written;
    Internals::with_comparison(*this, format, options, [&](const Comparison& comparison) {
        written = write_comparison(comparison, state_->documents, format, options);
    });
    return written;
}

std::string Diff::text() const {
    return write(Format::text);
}

std::string Diff::json() const {
    return write(Format::json);
}

DiffTree Diff::tree() const {
    return state_->comparison->has_runs ? diff_tree_of(state_->compare_for(Format::tree))
                                        : diff_tree_of(*state_->comparison);
}

Patch Diff::patch() const {
    if (state_->can_write(Format::patch)) return Internals::wrap(make_script(*state_->comparison));
    return Internals::wrap(make_script(state_->compare_for(Format::patch)));
}

std::vector<Diagnostic> Diff::warnings() const {
    const Comparison& comparison = *state_->comparison;
    std::vector<Diagnostic> warnings;
    if (std::optional<Diagnostic> note = leniency_note(state_->documents)) warnings.push_back(std::move(*note));
    for (const Document& document : state_->documents) {
        // A large file is searched only if the diff has met a repeated key in it.
        constexpr std::size_t small_file = std::size_t{1} << 20;
        const bool is_large = document.source().text().size() > small_file;
        if (is_large && !(comparison.change && has_repeated_keys(*comparison.change))) continue;
        for (Diagnostic& warning : find_repeated_keys(document)) warnings.push_back(std::move(warning));
    }
    if (!comparison.shortest) {
        warnings.push_back(
            {.message = "a list reached the effort limit, so its changes are correct but may not be the fewest",
             .severity = Severity::note});
    }
    return warnings;
}

Diff diff(const Snapshot& before, const Snapshot& after, const Options& options) {
    Internals::DiffState state(before, after, options);
    try {
        state.comparison = state.compare_for(Format::text);
    } catch (const Error& for_report) {
        if (before.syntax() == after.syntax()) throw;
        // The old file may have no JSON form although the new one has a RON form, and the caller may want just a patch.
        try {
            state.comparison = state.compare_for(Format::patch);
        } catch (const Error&) {
            throw Error(for_report.diagnostics());
        }
    }
    return Internals::wrap(std::move(state));
}

Diff diff(const Snapshot& before, const Snapshot& after, const Options& options, Format format) {
    Internals::DiffState state(before, after, options);
    if (is_rfc_patch(format)) state.match = Match::id;
    state.comparison = state.compare_for(format, runs_for(format));
    return Internals::wrap(std::move(state));
}

std::string comments_report(const Snapshot& before, const Snapshot& after, const WriteOptions& write_options) {
    return comments_report(diff_comments(Internals::of(before), Internals::of(after)), Palette{write_options.color});
}

std::string added_file_report(const Snapshot& snapshot, const Options& options, const WriteOptions& write_options) {
    return report_whole_file(snapshot, Fate::added, options, write_options);
}

std::string deleted_file_report(const Snapshot& snapshot, const Options& options, const WriteOptions& write_options) {
    return report_whole_file(snapshot, Fate::deleted, options, write_options);
}

}  // namespace reflectdiff
