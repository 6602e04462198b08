#include "reflectdiff/history.hpp"

#include <algorithm>
#include <ctime>

#include <fmt/format.h>

#include "base/paths.hpp"
#include "base/platform/environment.hpp"
#include "base/text.hpp"
#include "cli/rpatch/commands.hpp"
#include "reflectdiff/patch.hpp"

namespace reflectdiff::cli {
namespace {

struct HistoryArguments {
    std::string file;
    std::string message;
    bool patches = false;
};

History history_of(const std::string& file) {
    if (file == "-" || is_device_or_pipe(path_from(file)))
        throw Error("a history needs a file, not a pipe or a device");
    return History(path_from(file));
}

std::string title_of(const History::Version& version) {
    return fmt::format("version {}{}", version.number,
                       version.message.empty() ? "" : ": " + printable(version.message));
}

std::string log_line(const History::Version& version, Palette palette) {
    std::array<char, 32> date{};
    if (const std::optional<std::tm> local = platform::local_time(version.time))
        std::strftime(date.data(), date.size(), "%Y-%m-%d %H:%M:%S", &*local);
    const std::string size = version.number == 1 ? "start" : count_of(version.changes, "change");
    const std::string line = fmt::format("{} {:>3}  {}  {:<12}  {}", version.is_current ? '*' : ' ', version.number,
                                         date.data(), size, version.message);
    return palette(version.is_current ? Ink::bold : Ink::plain, line.substr(0, line.find_last_not_of(' ') + 1)) + '\n';
}

Exit run_log(const HistoryArguments& arguments, Console& console) {
    std::vector<History::Version> versions = history_of(arguments.file).log();
    std::ranges::reverse(versions);
    if (versions.empty()) console.note("nothing is recorded for " + arguments.file);
    std::string out;
    for (const History::Version& version : versions) {
        out += log_line(version, console.palette());
        if (!arguments.patches || version.patch.empty()) continue;
        const Patch patch = Patch::parse(version.patch, arguments.file + ".rhistory");
        out += '\n' + patch.report({.color = console.palette().colored}) + '\n';
    }
    console.print(out);
    return Exit::clean;
}

}  // namespace

void add_history_commands(Command& program) {
    const auto arguments = std::make_shared<HistoryArguments>();
    const auto add = [&](const std::string& name, const std::string& summary) -> Command& {
        return program.subcommand(name, summary)
            .argument("FILE", arguments->file, "The file; its history is FILE.rhistory")
            .examples({"rpatch " + name + " save.json"});
    };
    add("record", "Add the file as it is now to its history")
        .option("-m,--message", "TEXT", arguments->message, "What this version is")
        .action([arguments](Console& console) {
            const std::optional<History::Version> version = history_of(arguments->file).record(arguments->message);
            console.confirm(version ? "recorded " + title_of(*version) + '\n'
                                    : "nothing to record: the file has not changed\n");
            return Exit::clean;
        });
    add("undo", "Put the file back to its previous version").action([arguments](Console& console) {
        console.confirm("now at " + title_of(history_of(arguments->file).undo()) + '\n');
        return Exit::clean;
    });
    add("redo", "Take back an undo").action([arguments](Console& console) {
        console.confirm("now at " + title_of(history_of(arguments->file).redo()) + '\n');
        return Exit::clean;
    });
    add("log", "List the file's versions, newest first")
        .flag("-p,--patch", arguments->patches, "Show what each version changed")
        .action([arguments](Console& console) { return run_log(*arguments, console); });
}

}  // namespace reflectdiff::cli
