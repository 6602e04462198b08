#include "cli/common/program.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/common/completion.hpp"
#include "cli/common/inputs.hpp"
#include "cli/common/trouble.hpp"

namespace reflectdiff::cli {
namespace {

// CLI11 takes a word such as `[id=3]` for a list, and splits it. So while it parses, such a word ends in a character
// that no argument can hold.
constexpr char shield = '\0';

std::string shielded(const std::string& word) {
    return word.ends_with(']') ? word + shield : word;
}

std::string unshielded(std::string word) {
    if (word.ends_with(shield)) word.pop_back();
    return word;
}

CLI::Option* taking_words_whole(CLI::Option* option) {
    return option->transform(unshielded);
}

CLI::App& chosen_app(CLI::App& app) {
    return app.get_subcommands().empty() ? app : *app.get_subcommands().front();
}

/// An error for the first word that CLI11 had no use for, if there is one.
void refuse_leftovers(CLI::App& root, const std::string& help_hint) {
    std::vector<std::string> words = root.remaining(true);
    std::erase(words, "--");
    if (words.empty()) return;
    const std::string word = unshielded(words.front().substr(0, words.front().find('=')));
    CLI::App& app = chosen_app(root);
    std::vector<std::string> known;
    for (const CLI::Option* option : app.get_options()) {
        for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
    }
    for (const CLI::App* sub : app.get_subcommands({})) known.push_back(sub->get_name());
    const std::string hint = did_you_mean(word, known);
    const bool is_option = word.size() > 1 && word[0] == '-';
    throw Error(fmt::format("{} '{}'", is_option ? "unknown option" : "unexpected argument", word),
                hint.empty() ? help_hint : hint);
}

Usage usage_of(const CLI::App& app) {
    Usage usage{.name = app.get_name(), .summary = app.get_description()};
    for (const CLI::Option* option : app.get_options()) {
        Parameter parameter{.help = option->get_description(), .repeats = option->get_expected_max() > 1};
        for (const std::string& name : option->get_snames()) parameter.names.push_back('-' + name);
        for (const std::string& name : option->get_lnames()) parameter.names.push_back("--" + name);
        parameter.placeholder = option->get_positional() ? option->get_name() : option->get_type_name();
        (option->get_positional() ? usage.arguments : usage.options).push_back(std::move(parameter));
    }
    for (const CLI::App* sub : app.get_subcommands({})) usage.subcommands.push_back(usage_of(*sub));
    return usage;
}

}  // namespace

std::string_view version() {
    return REFLECTDIFF_VERSION;
}

Command::Command(CLI::App& app, std::string& color) : app_(app), color_(color) {
    app.allow_windows_style_options(false);  // They would take `/saves/a.json` for an option.
    choice("--color", {"auto", "always", "never"}, color, "When to colour the output; auto honours NO_COLOR");
}

Command& Command::flag(const std::string& names, bool& target, const std::string& help) {
    app_.add_flag(names, target, help);
    return *this;
}

Command& Command::option(const std::string& names, const std::string& placeholder, std::string& target,
                         const std::string& help) {
    taking_words_whole(app_.add_option(names, target, help))->type_name(placeholder)->take_last();
    return *this;
}

Command& Command::option(const std::string& names, const std::string& placeholder, std::vector<std::string>& target,
                         const std::string& help) {
    taking_words_whole(app_.add_option(names, target, help))->type_name(placeholder)->allow_extra_args(false);
    return *this;
}

Command& Command::list(const std::string& names, const std::string& placeholder, std::vector<std::string>& target,
                       const std::string& help) {
    taking_words_whole(app_.add_option(names, target, help))->type_name(placeholder);
    return *this;
}

Command& Command::choice(const std::string& names, const std::vector<std::string>& choices, std::string& target,
                         const std::string& help) {
    const auto choose = [&target, choices, names](const std::string& word) {
        if (std::ranges::find(choices, word) == choices.end()) {
            throw Error(fmt::format("{}: expected one of {}, found '{}'", names, join(choices, ", "), word),
                        did_you_mean(word, choices));
        }
        target = word;
    };
    taking_words_whole(app_.add_option_function<std::string>(names, choose, help))
        ->type_name(join(choices, "|"))
        ->take_last();
    return *this;
}

Command& Command::argument(const std::string& name, std::string& target, const std::string& help, Need need) {
    taking_words_whole(app_.add_option(name, target, help))->type_name("")->required(need == Need::required);
    return *this;
}

Command& Command::argument(const std::string& name, std::vector<std::string>& target, const std::string& help,
                           Need need) {
    taking_words_whole(app_.add_option(name, target, help))->type_name("")->required(need == Need::required);
    return *this;
}

Command& Command::files(const std::string& name, std::vector<std::string>& target, const std::string& help) {
    const auto expand = [&target](const std::vector<std::string>& arguments) {
        for (const std::string& argument : arguments)
            std::ranges::move(platform::expand_wildcards(argument), std::back_inserter(target));
    };
    taking_words_whole(app_.add_option_function<std::vector<std::string>>(name, expand, help))
        ->type_name("")
        ->required();
    return *this;
}

Command& Command::examples(const std::vector<std::string>& lines) {
    app_.footer("Examples:\n  " + join(lines, "\n  "));
    return *this;
}

Command& Command::action(Action run) {
    action_ = std::move(run);
    return *this;
}

Command& Command::subcommand(const std::string& name, const std::string& summary) {
    app_.require_subcommand(0, 1);
    CLI::App& app = *app_.add_subcommand(name, summary);
    app.footer("");
    subcommands_.push_back(std::make_unique<Command>(Command(app, color_)));
    return *subcommands_.back();
}

Program::Program(const std::string& name, const std::string& summary)
    : app_(std::make_unique<CLI::App>(summary, name)), command_(*app_, color_) {
    app_->set_version_flag("--version", name + " (reflectdiff) " REFLECTDIFF_VERSION, "Show the release");
    app_->get_help_ptr()->description("Show this help");
    app_->get_formatter()->column_width(32);
}

Program::~Program() = default;

Exit Program::dispatch(Console& console, std::span<const std::string> words) {
    if (words.size() == 3 && words[1] == "--completion-script") {
        console.print(completion_script(usage_of(*app_), words[2]));
        return Exit::clean;
    }
    const auto help_hint = [&] {
        const CLI::App& app = chosen_app(*app_);
        return fmt::format("see '{}{} --help'", app_->get_name(), &app == app_.get() ? "" : " " + app.get_name());
    };
    try {
        // CLI11 takes them last first, without the program's name.
        std::vector<std::string> reversed;
        for (std::size_t count = words.size(); count > 1; --count) reversed.push_back(shielded(words[count - 1]));
        app_->parse(std::move(reversed));
    } catch (const CLI::CallForVersion& request) {
        console.print(fmt::format("{}\n", request.what()));
        return Exit::clean;
    } catch (const CLI::CallForHelp&) {
        console.print(app_->help());
        return Exit::clean;
    } catch (const CLI::ArgumentMismatch& failure) {
        // CLI11 says `--format: 1 required text|json missing`.
        const std::string complaint = replace_all(failure.what(), ": 1 required ", ": expected ");
        throw Error(replace_all(complaint, " missing", " after it"), help_hint());
    } catch (const CLI::ParseError& failure) {
        refuse_leftovers(*app_, help_hint());
        throw Error(failure.what(), help_hint());
    }
    console.set_color(color_);
    std::vector<std::string> names;
    for (const auto& sub : command_.subcommands_) {
        if (sub->app_.parsed()) return sub->action_(console);
        names.push_back(sub->app_.get_name());
    }
    if (!command_.action_) throw Error("expected a command: " + join(names, ", "), help_hint());
    return command_.action_(console);
}

int Program::run(std::span<const std::string> words) {
    handle_signals();
    Console console(app_->get_name());
    try {
        return static_cast<int>(dispatch(console, words));
    } catch (const Misfit&) {
        console.report(explain_current_exception());
        return static_cast<int>(changed_input() ? Exit::trouble : Exit::different);
    } catch (...) {
        console.report(explain_current_exception());
        return static_cast<int>(Exit::trouble);
    }
}

}  // namespace reflectdiff::cli
