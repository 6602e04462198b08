#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/platform/process.hpp"
#include "cli/common/console.hpp"

namespace CLI {
class App;
}

namespace reflectdiff::cli {

using platform::command_line;

/// The release, as `1.0.0`.
[[nodiscard]] std::string_view version();

enum class Exit { clean = 0, different = 1, trouble = 2 };

/// Declares the arguments of a program or subcommand. CLI11 does the parsing; it takes seconds to compile, so only
/// program.cpp includes it. Values arrive as text, because CLI11's own conversions wrap and accept octal.
class Command {
public:
    using Action = std::function<Exit(Console&)>;

    /// `names` is `-o,--output` for an option, or an upper-case word for a positional argument. Placeholders and
    /// those words also tell the shells what to offer; see completion.hpp.
    Command& flag(const std::string& names, bool& target, const std::string& help);
    Command& option(const std::string& names, const std::string& placeholder, std::string& target,
                    const std::string& help);
    /// An option that may be given many times, with one value each.
    Command& option(const std::string& names, const std::string& placeholder, std::vector<std::string>& target,
                    const std::string& help);
    /// An option that takes every word up to the next option.
    Command& list(const std::string& names, const std::string& placeholder, std::vector<std::string>& target,
                  const std::string& help);
    Command& choice(const std::string& names, const std::vector<std::string>& choices, std::string& target,
                    const std::string& help);

    enum class Need { required, optional };
    Command& argument(const std::string& name, std::string& target, const std::string& help,
                      Need need = Need::required);
    Command& argument(const std::string& name, std::vector<std::string>& target, const std::string& help,
                      Need need = Need::required);
    /// One or more files. On Windows, whose shells leave that to programs, `saves/*.json` is expanded.
    Command& files(const std::string& name, std::vector<std::string>& target, const std::string& help);

    /// Shown at the end of `--help`, one command line each.
    Command& examples(const std::vector<std::string>& lines);
    /// What to run when this command is chosen. A program with no action of its own requires a subcommand.
    Command& action(Action run);
    Command& subcommand(const std::string& name, const std::string& summary);

private:
    friend class Program;
    Command(CLI::App& app, std::string& color);

    CLI::App& app_;
    std::string& color_;
    Action action_;
    std::vector<std::unique_ptr<Command>> subcommands_;
};

/// A program's `main`: `--help`, `--version` and `--color`, signals, and turning errors into messages and exit codes.
/// The build runs `PROGRAM --completion-script SHELL` to make the completions; `--help` does not list that.
class Program {
public:
    Program(const std::string& name, const std::string& summary);
    ~Program();

    [[nodiscard]] Command& command() { return command_; }

    /// `words` are from `command_line`. An Error exits 2 and a Misfit 1, after their diagnostics.
    [[nodiscard]] int run(std::span<const std::string> words);

private:
    Exit dispatch(Console& console, std::span<const std::string> words);

    std::string color_ = "auto";
    std::unique_ptr<CLI::App> app_;
    Command command_;
};

}  // namespace reflectdiff::cli
