// Every file is migrated in memory before any is written, so that one bad value leaves a folder as it was and not half
// way between two versions.
#include "reflectdiff/migrate.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <map>
#include <set>

#include <fmt/format.h>

#include "api/sources.hpp"
#include "base/parallel.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "cli/common/inputs.hpp"
#include "cli/common/progress.hpp"
#include "cli/common/schemas.hpp"
#include "cli/common/snapshots.hpp"
#include "cli/rpatch/commands.hpp"

namespace reflectdiff::cli {
namespace {

struct MigrateArguments {
    std::vector<std::string> inputs;
    std::string from;
    std::string to;
    std::string type;
    std::string syntax;
    std::string output;
    bool in_place = false;
    bool check = false;
};

/// One file on its way.
struct MigrationJob {
    std::filesystem::path input;
    std::filesystem::path output;  ///< Empty for standard output.
    bool is_in_output_folder = false;
    std::optional<FileStamp> as_read{};
    std::string bytes{};
    std::vector<MigrationStep> steps{};
    bool was_current = false;
    std::vector<Diagnostic> faults{};
    Exit status = Exit::clean;

    /// Whether the file would only be written over itself, unchanged.
    [[nodiscard]] bool stays_as_it_is() const { return as_read && steps.empty(); }
};

/// Adds the files below `folder` that are snapshots by their names or by `.rdiff.yaml`. Hidden ones are passed over,
/// and so are the two schemas.
void find_snapshots(const std::filesystem::path& folder, const MigrateArguments& arguments,
                    std::set<std::filesystem::path>& files) {
    for (const platform::FolderEntry& entry : platform::list_folder(folder)) {
        const std::filesystem::path& path = entry.path;
        if (path_text(path.filename()).starts_with('.') || is_same_file(path, path_from(arguments.output))) continue;
        if (entry.is_subfolder()) find_snapshots(path, arguments, files);
        if (entry.kind != platform::FileKind::regular || is_same_file(path, path_from(arguments.from)) ||
            is_same_file(path, path_from(arguments.to)))
            continue;
        Settings settings;
        if (syntax_of_extension(path_text(path)) || apply_project_settings(settings, path)) files.insert(path);
    }
}

std::set<std::filesystem::path> snapshots_in(const std::filesystem::path& folder, const MigrateArguments& arguments) {
    std::set<std::filesystem::path> files;
    find_snapshots(folder, arguments, files);
    if (files.empty()) {
        throw Error(Diagnostic{.message = "this folder has no JSON, YAML or RON file",
                               .place = {.file = path_text(folder)},
                               .hint = "name files with other extensions one by one, or in .rdiff.yaml"});
    }
    return files;
}

std::deque<MigrationJob> plan_migration(const MigrateArguments& arguments) {
    const bool has_many = arguments.inputs.size() > 1 || is_folder(path_from(arguments.inputs[0]));
    if (arguments.in_place && !arguments.output.empty()) throw Error("--in-place and -o exclude each other");
    if (has_many && !arguments.in_place && !arguments.check && is_standard_output(arguments.output))
        throw Error("several files cannot go to standard output", "give --in-place, -o FOLDER or --check");
    const bool goes_into_folder = !arguments.output.empty() && (has_many || is_folder(path_from(arguments.output)));
    std::deque<MigrationJob> jobs;
    std::map<std::filesystem::path, std::filesystem::path> writers;
    const auto add = [&](const std::filesystem::path& input, const std::filesystem::path& in_folder) {
        const std::filesystem::path output = arguments.in_place ? input
                                             : goes_into_folder ? path_from(arguments.output) / in_folder
                                                                : path_from(arguments.output);
        const auto [writer, is_new] = writers.try_emplace(real_path(output.empty() ? input : output), input);
        if (is_new) return void(jobs.push_back({input, output, goes_into_folder}));
        if (!is_same_file(writer->second, input))
            throw Error(fmt::format("{} and {} would both be written to {}", path_text(writer->second),
                                    path_text(input), path_text(output)));
    };
    for (const std::string& name : arguments.inputs) {
        const std::filesystem::path input = path_from(name);
        if (arguments.in_place && (input == "-" || is_device_or_pipe(input)))
            throw Error("--in-place needs a file, not standard input, a pipe or a device");
        if (!is_folder(input)) {
            add(input, input.filename());
            continue;
        }
        for (const std::filesystem::path& file : snapshots_in(input, arguments))
            add(file, file.lexically_relative(input));
    }
    return jobs;
}

void migrate_file(MigrationJob& job, const MigrateArguments& arguments, const reflect::Schema& from,
                  const reflect::Schema& to) {
    try {
        if (is_same_file(job.input, job.output)) job.as_read.emplace(job.output);
        Settings settings{.syntax = syntax_named(arguments.syntax)};
        apply_project_settings(settings, job.input);
        Migrated result = migrate(Snapshot::load(job.input, settings.syntax), from, to, arguments.type);
        job.steps = std::move(result.steps);
        job.was_current = result.was_current;
        if (!arguments.check && !job.stays_as_it_is()) job.bytes = result.snapshot.bytes();
    } catch (const Error& error) {
        job.faults = error.diagnostics();
        job.status = dynamic_cast<const Misfit*>(&error) ? Exit::different : Exit::trouble;
    }
}

std::string summary_of_migration(const std::deque<MigrationJob>& jobs, bool is_only_checked, Palette palette) {
    std::map<std::string, MigrationStep> totals;
    std::size_t changed = 0;
    std::size_t current = 0;
    for (const MigrationJob& job : jobs) {
        changed += job.steps.empty() ? 0 : 1;
        current += job.was_current ? 1 : 0;
        for (const MigrationStep& step : job.steps)
            totals.try_emplace(step.description, MigrationStep{{}, 0, step.drops_values}).first->second.count +=
                step.count;
    }
    std::string text;
    for (const auto& [description, step] : totals) {
        text += fmt::format("{}: {}\n", palette(step.drops_values ? Ink::red : Ink::plain, description),
                            count_of(step.count, "place"));
    }
    text += fmt::format("{} {}", count_of(changed, "file"), is_only_checked ? "would be migrated" : "migrated");
    if (current > 0) text += fmt::format(", {} already migrated", with_commas(current));
    if (const std::size_t rest = jobs.size() - changed - current; rest > 0)
        text += fmt::format(", {} with nothing to change", with_commas(rest));
    return text + '\n';
}

void write_migrated(const std::deque<MigrationJob>& jobs, Console& console) {
    if (jobs.size() == 1 && is_standard_output(path_text(jobs[0].output))) return console.write_data({}, jobs[0].bytes);
    std::vector<FileContent> outputs;
    for (const MigrationJob& job : jobs) {
        if (job.stays_as_it_is()) continue;
        if (job.is_in_output_folder) platform::make_folders(job.output.parent_path());
        outputs.push_back({job.output, job.bytes, job.input, job.as_read ? &*job.as_read : nullptr});
    }
    const Progress progress("writing " + count_of(outputs.size(), "file"));
    console.write(std::move(outputs));
}

Exit run_migrate(const MigrateArguments& arguments, Console& console) {
    std::vector<std::string> inputs = arguments.inputs;
    inputs.insert(inputs.end(), {arguments.from, arguments.to});
    check_inputs(inputs);
    if (arguments.from.empty() || arguments.to.empty()) throw Error("--from and --to are both required");
    const reflect::Schema from = open_schema(arguments.from);
    const reflect::Schema to = open_schema(arguments.to);
    std::deque<MigrationJob> jobs = plan_migration(arguments);
    for (const MigrationJob& job : jobs) {
        if (is_same_file(job.output, path_from(arguments.from)) || is_same_file(job.output, path_from(arguments.to)))
            throw Error(fmt::format("{} is one of the schemas, and would be overwritten", path_text(job.output)));
    }
    if (jobs.size() == 1 && !arguments.check)
        console.lock_if_input(path_text(jobs[0].output), {path_text(jobs[0].input)});
    {
        Progress progress("migrating");
        std::atomic<std::size_t> done = 0;
        run_in_parallel(jobs.size(), [&](std::size_t i) {
            migrate_file(jobs[i], arguments, from, to);
            progress.set_stage(fmt::format("migrating: {} of {}", with_commas(++done), count_of(jobs.size(), "file")));
        });
    }
    const Exit status = std::ranges::max_element(jobs, {}, &MigrationJob::status)->status;
    if (status != Exit::clean) {
        for (const MigrationJob& job : jobs) console.report(job.faults);
        const auto refused = static_cast<std::size_t>(
            std::ranges::count_if(jobs, [](const MigrationJob& job) { return job.status != Exit::clean; }));
        if (jobs.size() > 1)
            console.note(fmt::format("{} of {} cannot be migrated, so nothing was written", with_commas(refused),
                                     count_of(jobs.size(), "file")));
        return status;
    }
    const bool prints_file = !arguments.check && is_standard_output(path_text(jobs[0].output));
    if (!arguments.check) write_migrated(jobs, console);
    const std::string summary =
        summary_of_migration(jobs, arguments.check, prints_file ? Palette() : console.palette());
    prints_file ? print_message(summary) : console.confirm(summary);
    return Exit::clean;
}

}  // namespace

void add_migrate_command(Command& program) {
    const auto arguments = std::make_shared<MigrateArguments>();
    Command& command = program.subcommand("migrate", "Bring files from one version of their schema to the next");
    command.files("FILE", arguments->inputs, "Files, or folders of them; - is standard input")
        .option("--from", "FILE|PRESET", arguments->from, "The schema that the files fit now")
        .option("--to", "FILE|PRESET", arguments->to, "The schema that they are to fit")
        .option("--type", "NAME", arguments->type, "The type of each file, in place of the schemas' root")
        .option("-o,--output", "OUT", arguments->output,
                "Write here; a folder for several files (default: standard output)")
        .flag("-i,--in-place", arguments->in_place, "Replace the files: all of them, or none")
        .flag("--check", arguments->check, "Only say what would be done, and what cannot be")
        .examples({"rpatch migrate saves --from v1.yaml --to v2.yaml --check",
                   "rpatch migrate saves --from v1.yaml --to v2.yaml --in-place",
                   "rpatch migrate level.ron --from old-registry.json --to game.yaml -o new.ron"})
        .action([arguments](Console& console) { return run_migrate(*arguments, console); });
    declare_syntax(command, arguments->syntax, "the files");
}

}  // namespace reflectdiff::cli
