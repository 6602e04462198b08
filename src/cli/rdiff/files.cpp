#include "cli/rdiff/files.hpp"

#include "cli/common/progress.hpp"
#include "reflectdiff/diff.hpp"
#include "reflectdiff/pattern_check.hpp"

namespace reflectdiff::cli {
namespace {

/// A pattern in `.rdiff.yaml` is written for many files and need not match in each. Only when its `only` patterns all
/// miss is that worth a warning, since nothing is compared then.
std::vector<Diagnostic> pattern_warnings(const Options& typed, const Options& completed,
                                         std::span<const Snapshot> snapshots) {
    PatternCheck typed_patterns(typed);
    typed_patterns.look_in(snapshots);
    std::vector<Diagnostic> warnings = typed_patterns.warnings("either file");
    if (!typed.only.empty() || completed.only.empty()) return warnings;
    PatternCheck selection(Options{.only = completed.only});
    selection.look_in(snapshots);
    if (selection.unmatched() == completed.only.size()) {
        warnings.push_back({.message = "'only' in .rdiff.yaml matches nothing in either file, so nothing is compared",
                            .hint = selection.warnings({}).front().hint,
                            .severity = Severity::warning});
    }
    return warnings;
}

}  // namespace

FileDiff diff_snapshots(const DiffArguments& arguments, const Settings& settings, std::span<const Snapshot> snapshots,
                        Palette palette) {
    const Diff changes = diff(snapshots[0], snapshots[1], settings.options, arguments.format);
    FileDiff result{.differs = arguments.exact ? snapshots[0].bytes() != snapshots[1].bytes() : !changes.empty()};
    if (arguments.wants_output()) {
        result.output = changes.write(arguments.format,
                                      {.color = palette.colored, .all = arguments.all, .one_way = arguments.one_way, .exact = arguments.exact});
    }
    if (!arguments.quiet) result.warnings = changes.warnings();
    return result;
}

Exit diff_files(const DiffArguments& arguments, Console& console) {
    const Settings settings = arguments.snapshots.settings_for(std::array{arguments.new_path, arguments.old_path});
    FileDiff result;
    {
        Progress progress("reading");
        const std::vector<Snapshot> snapshots =
            load_snapshots(std::array{arguments.old_path, arguments.new_path}, settings.syntax);
        progress.set_stage("comparing");
        result = diff_snapshots(arguments, settings, snapshots, console.palette(arguments.output));
        if (!arguments.quiet) {
            for (Diagnostic& warning : pattern_warnings(arguments.snapshots.options, settings.options, snapshots))
                result.warnings.push_back(std::move(warning));
        }
    }
    console.report(result.warnings);
    if (is_patch_format(arguments.format)) {
        console.write_data(arguments.output, result.output);
    } else {
        console.write(arguments.output, result.output);
    }
    return result.differs ? Exit::different : Exit::clean;
}

}  // namespace reflectdiff::cli
