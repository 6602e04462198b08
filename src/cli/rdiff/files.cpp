#include "cli/rdiff/files.hpp"

#include "cli/common/progress.hpp"
#include "patch/format.hpp"
#include "patch/from_diff.hpp"
#include "patch/standard.hpp"
#include "report/html.hpp"
#include "report/reports.hpp"
#include "schema/unmatched_patterns.hpp"
#include "schema/validate.hpp"

namespace reflectdiff::cli {
namespace {

std::string format_comparison(const DiffArguments& arguments, const Comparison& comparison, Palette palette) {
    const std::string& format = arguments.format;
    if (format == "text") return text_report(comparison, palette, arguments.all);
    if (format == "stat") return stat_report(comparison, palette);
    if (format == "tree") return tree_report(comparison, palette);
    if (format == "json") return json_report(comparison);
    if (format == "html") return html_report(comparison);
    if (format == "json-patch") return write_json_patch(comparison);
    if (format == "merge-patch") return write_merge_patch(comparison);
    const Script script = arguments.one_way ? one_way(make_script(comparison)) : make_script(comparison);
    return format == "binary" ? write_binary_patch(script) : write_patch(script);
}

/// A pattern in `.rdiff.yaml` is written for many files and need not match in each. Only when its `only` patterns all
/// miss is that worth a warning, since nothing is compared then.
std::vector<Diagnostic> pattern_warnings(const Options& typed, const Options& completed,
                                         std::span<const Document> documents) {
    UnmatchedPatterns unmatched(typed);
    unmatched.look_in(documents);
    std::vector<Diagnostic> warnings = unmatched.warnings("either file");
    if (!typed.only.empty() || completed.only.empty()) return warnings;
    UnmatchedPatterns selection(Options{.only = completed.only});
    selection.look_in(documents);
    if (selection.size() == completed.only.size()) {
        warnings.push_back({.message = "'only' in .rdiff.yaml matches nothing in either file, so nothing is compared",
                            .hint = selection.warnings({}).front().hint,
                            .severity = Severity::warning});
    }
    return warnings;
}

}  // namespace

FileDiff diff_documents(const DiffArguments& arguments, const Settings& settings, std::span<const Document> documents,
                        Palette palette) {
    const Match match = arguments.wants_rfc_patch() ? Match::id : settings.options.match.value_or(Match::automatic);
    const Comparison comparison = compare(documents[0], documents[1], make_reflector(settings, documents), match,
                                          arguments.wants_patch() ? Purpose::patch : Purpose::report);
    FileDiff result{.differs = comparison.differs()};
    if (arguments.wants_output()) result.output = format_comparison(arguments, comparison, palette);
    if (arguments.quiet) return result;
    for (const Document& document : documents) {
        // A large file is searched only if the diff has met a repeated key in it.
        constexpr std::size_t small_file = std::size_t{1} << 20;
        if (document.source().text().size() > small_file &&
            !(comparison.change && has_repeated_keys(*comparison.change)))
            continue;
        for (Diagnostic& warning : find_repeated_keys(document)) result.warnings.push_back(std::move(warning));
    }
    if (!comparison.shortest) {
        result.warnings.push_back(
            {.message = "a list reached the effort limit, so its changes are correct but may not be the fewest",
             .severity = Severity::note});
    }
    return result;
}

Exit diff_files(const DiffArguments& arguments, Console& console) {
    const Settings settings = arguments.snapshots.settings_for(std::array{arguments.new_path, arguments.old_path});
    FileDiff result;
    {
        Progress progress("reading");
        const std::vector<Document> documents =
            load_documents(std::array{arguments.old_path, arguments.new_path}, settings.syntax);
        progress.set_stage("comparing");
        result = diff_documents(arguments, settings, documents, console.palette(arguments.output));
        if (!arguments.quiet) {
            for (Diagnostic& warning : pattern_warnings(arguments.snapshots.options, settings.options, documents))
                result.warnings.push_back(std::move(warning));
        }
    }
    console.report(result.warnings);
    if (arguments.wants_patch()) {
        console.write_data(arguments.output, result.output);
    } else {
        console.write(arguments.output, result.output);
    }
    return result.differs ? Exit::different : Exit::clean;
}

}  // namespace reflectdiff::cli
