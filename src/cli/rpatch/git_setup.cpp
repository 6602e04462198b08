// Git needs two things to use a driver: its command in the clone's configuration, and attributes that say which files
// it is for. The attributes stand in a marked block, so that they can be found again and the rest of the file is safe.
#include <algorithm>

#include <fmt/core.h>

#include "base/files.hpp"
#include "base/source.hpp"
#include "base/text.hpp"
#include "cli/common/git.hpp"
#include "cli/rpatch/commands.hpp"

namespace reflectdiff::cli {
namespace {

namespace fs = std::filesystem;

struct SetupArguments {
    std::vector<std::string> globs;
    bool undo = false;
    bool local = false;
};

constexpr std::string_view block_start = "# reflectdiff: each clone turns these on with 'rpatch git-setup'";
constexpr std::string_view block_end = "# end of reflectdiff";
constexpr std::string_view our_attributes = " diff=reflectdiff merge=reflectdiff";
constexpr std::string_view usual_globs =
    "*.json *.jsonc *.jsonl *.yaml *.yml *.ron *.unity *.prefab *.asset *.mat *.ldtk *.ldtkl *.tmj *.tsj *.gltf "
    "*.scene";

/// An attributes file, as our block and the text around it.
class AttributesFile {
public:
    explicit AttributesFile(fs::path path) : path_(std::move(path)) {
        if (fs::exists(path_)) original_ = Source::open(path_).bytes();
        const std::size_t start = original_.find(block_start);
        head_ = original_.substr(0, start);
        if (start == std::string::npos) return;
        const std::size_t end = original_.find(block_end, start);
        if (end == std::string::npos) {
            throw Source(path_.string(), original_)
                .error({start, start + block_start.size()},
                       fmt::format("expected a line '{}' after this one", block_end));
        }
        const std::size_t inside = start + block_start.size();
        for (const std::string_view line : split(std::string_view(original_).substr(inside, end - inside), '\n')) {
            if (!trim(line).empty()) lines_.emplace_back(trim(line));
        }
        if (const std::size_t last = original_.find('\n', end); last != std::string::npos)
            tail_ = original_.substr(last + 1);
    }

    [[nodiscard]] bool has_block() const { return !lines_.empty(); }
    void add(const std::string& line) {
        if (std::ranges::find(lines_, line) == lines_.end()) lines_.push_back(line);
    }
    bool remove(const std::string& line) { return std::erase(lines_, line) > 0; }
    void clear() { lines_.clear(); }

    void save() const {
        const std::string newline = contains(original_, "\r\n") ? "\r\n" : "\n";
        std::string text = head_;
        if (has_block()) {
            if (!text.empty() && !text.ends_with('\n')) text += newline;
            text += fmt::format("{1}{0}{2}{0}{3}{0}", newline, block_start, join(lines_, newline), block_end);
        }
        text += tail_;
        if (text == original_) return;
        if (text.empty()) {
            fs::remove(path_);
        } else {
            fs::create_directories(path_.parent_path());
            write_atomically(path_, text);
        }
    }

private:
    fs::path path_;
    std::string original_;
    std::string head_;
    std::vector<std::string> lines_;
    std::string tail_;
};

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
    return fs::absolute(output.substr(0, output.size() - 1));
}

/// The program beside this one, as a word for the shell. It is named by its whole path, because librsync has an
/// `rdiff` too, and because editors run git with another PATH.
std::string sibling_program(const std::string& name) {
    const fs::path path = fs::read_symlink("/proc/self/exe").replace_filename(name);
    if (!fs::exists(path)) throw Error("cannot find " + path.string(), "keep rdiff and rpatch in one folder");
    return '\'' + replace_all(path.string(), "'", "'\\''") + '\'';
}

void register_drivers() {
    const std::string diff = sibling_program("rdiff") + " --git --";
    const std::string merge = replace_all(sibling_program("rpatch"), "%", "%%") +
                              " merge %O %A %B -o %A --name=%P --marker-size %L --or-text";
    run_git({"config", "--local", "--replace-all", "diff.reflectdiff.command", diff});
    run_git({"config", "--local", "--replace-all", "merge.reflectdiff.driver", merge});
    run_git({"config", "--local", "--replace-all", "merge.reflectdiff.name", "merge of JSON, YAML and RON by value"});
}

void unregister_drivers() {
    for (const std::string section : {"diff.reflectdiff", "merge.reflectdiff"}) {
        if (run_git({"config", "--local", "--get-regexp", '^' + section + "\\."}, 1).status == 0)
            run_git({"config", "--local", "--remove-section", section});
    }
}

/// Asks git itself, so that a glob that matches nothing, or an attribute that overrides ours, shows at once.
std::string coverage(const fs::path& top) {
    const std::string names = run_git({"-C", top, "ls-files", "-z", "--", ":(attr:merge=reflectdiff)"}).output;
    const auto count = static_cast<std::size_t>(std::ranges::count(names, '\0'));
    return fmt::format("git diff and git merge use reflectdiff for {}\n", count_of(count, "tracked file"));
}

Exit run_setup(const SetupArguments& arguments, Console& console) {
    const fs::path top = ask_git_for_path({"--show-toplevel"});
    AttributesFile shared(top / ".gitattributes");
    AttributesFile local(ask_git_for_path({"--git-path", "info/attributes"}));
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
    if (!arguments.undo) register_drivers();
    if (!is_on) unregister_drivers();
    shared.save();
    local.save();
    console.print(is_on ? coverage(top) : "git diff and git merge no longer use reflectdiff\n");
    if (!arguments.undo && !arguments.local && shared.has_block())
        console.note("commit .gitattributes, and run 'rpatch git-setup' once in every other clone");
    return Exit::clean;
}

}  // namespace

void add_git_setup_command(Command& program) {
    const auto arguments = std::make_shared<SetupArguments>();
    program.subcommand("git-setup", "Make git diff and git merge in this clone work by value")
        .argument("GLOB", arguments->globs, "The files, as in .gitattributes (default: the usual extensions)",
                  Command::Need::optional)
        .flag("--undo", arguments->undo, "Take the setup back, or only these globs")
        .flag("--local", arguments->local, "Use .git/info/attributes, and leave .gitattributes alone")
        .examples({"rpatch git-setup", "rpatch git-setup '*.unity' '*.prefab'", "rpatch git-setup --undo"})
        .action([arguments](Console& console) { return run_setup(*arguments, console); });
}

}  // namespace reflectdiff::cli
