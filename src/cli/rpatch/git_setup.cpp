// Git needs two things to use a driver: its command in the clone's configuration, and attributes that say which files
// it is for.
#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/paths.hpp"
#include "base/platform/process.hpp"
#include "base/text.hpp"
#include "cli/common/git.hpp"
#include "cli/rpatch/attributes_file.hpp"
#include "cli/rpatch/commands.hpp"
#include "cli/rpatch/lfs_rules.hpp"

namespace reflectdiff::cli {
namespace {

namespace fs = std::filesystem;

struct SetupArguments {
    std::vector<std::string> globs;
    bool undo = false;
    bool local = false;
    std::string started_as;  ///< The first word of the command line.
};

constexpr std::string_view our_attributes = " diff=reflectdiff merge=reflectdiff";

std::string attribute_line(const std::string& glob) {
    if (glob.empty() || glob.starts_with('!') || printable(glob) != glob) {
        throw Error(fmt::format("expected a glob such as '*.unity', found '{}'", glob),
                    "git allows no negative pattern in attributes");
    }
    // Git never matches a pattern that starts with `./`, which is how shells complete names.
    const std::string pattern = glob.starts_with("./") ? glob.substr(1) : glob;
    const bool needs_quotes = pattern.find_first_of(" \"#") != std::string::npos;
    return (needs_quotes ? json_string(pattern) : pattern) + std::string(our_attributes);
}

fs::path ask_git_for_path(std::vector<std::string> question) {
    question.insert(question.begin(), "rev-parse");
    constexpr int fatal = 128;
    const auto [status, output] = run_git(std::move(question), fatal);
    if (status != 0) throw Error("expected to be run inside a git working tree");
    return whole_path(path_from(output.substr(0, output.size() - 1)));
}

/// The program beside this one, as a word for the shell. It is named by its whole path, because librsync has an
/// `rdiff` too, and because editors run git with another PATH. Git for Windows has a POSIX shell too, which takes
/// `C:/Program Files/...`.
std::string sibling_program(const fs::path& rpatch, const std::string& name) {
    fs::path path = rpatch.parent_path() / path_from(name);
    if (lower_case(path_text(rpatch.extension())) == ".exe") path += ".exe";
    if (is_absent(path)) throw Error("cannot find " + path_text(path), "keep rdiff and rpatch in one folder");
    return '\'' + replace_all(path_text(path), "'", "'\\''") + '\'';
}

void register_drivers(const fs::path& rpatch) {
    const std::string diff = sibling_program(rpatch, "rdiff") + " --git --";
    const std::string merge = replace_all(sibling_program(rpatch, "rpatch"), "%", "%%") +
                              " merge %O %A %B -o %A --name=%P --marker-size %L --or-text";
    run_git({"config", "--local", "--replace-all", "diff.reflectdiff.command", diff});
    run_git({"config", "--local", "--replace-all", "merge.reflectdiff.driver", merge});
    run_git({"config", "--local", "--replace-all", "merge.reflectdiff.name", "merge of JSON, YAML and RON by value"});
    // Where branches have several common ancestors, git first merges those, with the driver that `recursive` names.
    run_git({"config", "--local", "--replace-all", "merge.reflectdiff-base.driver", merge + " --virtual-base"});
    run_git(
        {"config", "--local", "--replace-all", "merge.reflectdiff-base.name", "merge of common ancestors by value"});
    run_git({"config", "--local", "--replace-all", "merge.reflectdiff.recursive", "reflectdiff-base"});
    // When a tool fails, git puts its backup in the file's place. That would drop the conflicts that were settled.
    const std::string resolve =
        sibling_program(rpatch, "rpatch") +
        R"( resolve -- "$MERGED" || { test -z "$BACKUP" || cp -- "$MERGED" "$BACKUP"; false; })";
    run_git({"config", "--local", "--replace-all", "mergetool.reflectdiff.cmd", resolve});
    run_git({"config", "--local", "--replace-all", "mergetool.reflectdiff.trustExitCode", "true"});
    // With this on, git would first write its own merge of lines over the file.
    run_git({"config", "--local", "--replace-all", "mergetool.reflectdiff.hideResolved", "false"});
}

void unregister_drivers() {
    for (const std::string section :
         {"diff.reflectdiff", "merge.reflectdiff", "merge.reflectdiff-base", "mergetool.reflectdiff"}) {
        if (run_git({"config", "--local", "--get-regexp", '^' + section + "\\."}, 1).status == 0)
            run_git({"config", "--local", "--remove-section", section});
    }
}

/// Asks git itself, so that a glob that matches nothing, or an attribute that overrides ours, shows at once.
std::string coverage(const fs::path& top) {
    const std::string names =
        run_git({"-C", path_text(top), "ls-files", "-z", "--", ":(attr:merge=reflectdiff)"}).output;
    const auto count = static_cast<std::size_t>(std::ranges::count(names, '\0'));
    return fmt::format("git diff and git merge use reflectdiff for {}\n", count_of(count, "tracked file"));
}

/// The rules that may share a file with one of the globs in `file`.
std::vector<LfsRule> overlapping_rules(std::vector<LfsRule> rules, const AttributesFile& file) {
    std::erase_if(rules, [&](const LfsRule& rule) {
        return std::ranges::none_of(file.lines(), [&](std::string_view line) {
            return line.ends_with(our_attributes) &&
                   rule.may_overlap(line.substr(0, line.size() - our_attributes.size()));
        });
    });
    return rules;
}

/// A later line overrides an earlier one, so each block ends by repeating the LFS rules that it would override. The
/// local file overrides all others. Returns the patterns that are left to Git LFS, quoted for a message.
std::vector<std::string> leave_lfs_alone(const std::vector<LfsRule>& rules, AttributesFile& file, bool is_local) {
    std::vector<std::string> lines;
    std::vector<std::string> patterns;
    for (const LfsRule& rule : overlapping_rules(rules, file)) {
        if (is_local || rule.is_at_top) lines.push_back(rule.pattern + ' ' + rule.drivers);
        patterns.push_back(rule.pattern.starts_with('"') ? rule.pattern : '\'' + rule.pattern + '\'');
    }
    file.set_lfs_lines(std::move(lines));
    return patterns;
}

Exit run_setup(const SetupArguments& arguments, Console& console) {
    const fs::path top = ask_git_for_path({"--show-toplevel"});
    const fs::path shared_path = top / ".gitattributes";
    const fs::path local_path = ask_git_for_path({"--git-path", "info/attributes"});
    const FileLock shared_lock(shared_path);
    std::optional<FileLock> local_lock;  // One file may be a link to the other, and cannot be locked twice.
    if (!is_same_file(shared_path, local_path)) local_lock.emplace(local_path);
    AttributesFile shared(shared_path);
    AttributesFile local(local_path);
    if (arguments.undo) {
        for (const std::string& glob : arguments.globs) {
            const bool was_shared = !arguments.local && shared.remove(attribute_line(glob));
            if (!local.remove(attribute_line(glob)) && !was_shared)
                throw Error(fmt::format("'{}' is not among the globs that were set up", glob));
        }
        if (arguments.globs.empty()) local.clear();
        if (arguments.globs.empty() && !arguments.local) shared.clear();
    } else {
        AttributesFile& file = arguments.local ? local : shared;
        for (const std::string& glob : arguments.globs) file.add(attribute_line(glob));
        // In a fresh clone the globs are there already, and only the drivers are missing.
        if (!local.has_block() && !shared.has_block()) {
            for (const std::string_view glob : split(usual_globs, ' ')) file.add(attribute_line(std::string(glob)));
        }
    }
    const bool is_on = !arguments.undo || (!arguments.globs.empty() && (shared.has_block() || local.has_block()));
    const std::vector<LfsRule> lfs_rules = is_on ? find_lfs_rules(top, local_path) : std::vector<LfsRule>();
    std::set<std::string> left_to_lfs;
    for (AttributesFile* file : {&shared, &local}) {
        if (arguments.local && file == &shared) continue;
        for (std::string& pattern : leave_lfs_alone(lfs_rules, *file, file == &local))
            left_to_lfs.insert(std::move(pattern));
    }
    shared.check_writable();
    local.check_writable();
    // Drivers do nothing without attributes. So they come first and go last, and a failure changes nothing for git.
    if (!arguments.undo) register_drivers(platform::own_program(arguments.started_as));
    AttributesFile::save({&shared, &local});
    if (!is_on) unregister_drivers();
    console.confirm(is_on ? coverage(top) : "git diff and git merge no longer use reflectdiff\n");
    if (!left_to_lfs.empty())
        console.note("files in Git LFS are left alone: " +
                     join(std::vector(left_to_lfs.begin(), left_to_lfs.end()), ", "));
    if (!arguments.undo && !arguments.local && shared.has_block())
        console.note("commit .gitattributes, and run 'rpatch git-setup' once in every other clone");
    return Exit::clean;
}

}  // namespace

void add_git_setup_command(Command& program, const std::string& started_as) {
    const auto arguments = std::make_shared<SetupArguments>(SetupArguments{.started_as = started_as});
    program.subcommand("git-setup", "Make git diff and git merge in this clone work by value")
        .argument("GLOB", arguments->globs, "The files, as in .gitattributes (default: the usual extensions)",
                  Command::Need::optional)
        .flag("--undo", arguments->undo, "Take the setup back, or only these globs")
        .flag("--local", arguments->local, "Use .git/info/attributes, and leave .gitattributes alone")
        .examples({"rpatch git-setup", "rpatch git-setup '*.unity' '*.prefab'", "rpatch git-setup --undo"})
        .action([arguments](Console& console) { return run_setup(*arguments, console); });
}

}  // namespace reflectdiff::cli
