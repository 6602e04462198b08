#include "cli/common/completion.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "schema/presets.hpp"

namespace reflectdiff::cli {
namespace {

/// What may be typed at one place of a command line.
struct Offer {
    std::vector<std::string> words{};
    bool has_files = false;
};

enum class Role { option, argument };

/// An argument is a file unless it is a type's name; an option's value is one only where its placeholder says so.
Offer offer_for(const Parameter& parameter, Role role) {
    constexpr std::array<std::string_view, 3> file_placeholders{"FILE", "OUT", "SNAPSHOT"};
    Offer offer{.has_files = role == Role::argument && parameter.placeholder != "TYPE"};
    for (const std::string_view part : split(parameter.placeholder, '|')) {
        if (part == "PRESET" || part == "SCHEMA") {
            for (const BuiltinPreset& preset : builtin_presets()) offer.words.emplace_back(preset.name);
        } else if (part == lower_case(part)) {
            offer.words.emplace_back(part);
        } else if (std::ranges::count(file_placeholders, part) > 0) {
            offer.has_files = true;
        }
    }
    return offer;
}

std::string subcommand_pattern(const Usage& program) {
    std::vector<std::string> names;
    names.reserve(program.subcommands.size());
    for (const Usage& subcommand : program.subcommands) names.push_back(subcommand.name);
    return join(names, "|");
}

std::string bash_case(const std::string& pattern, const Offer& offer) {
    return fmt::format("        {}) words='{}' files={:d} ;;\n", pattern, join(offer.words, " "), offer.has_files);
}

/// The cases of `$command:$previous:$current` for one command, which is empty for the program itself.
std::string bash_cases(const Usage& usage, const std::string& command) {
    std::string cases;
    Offer options;
    for (const Parameter& option : usage.options) {
        std::vector<std::string> patterns;
        for (const std::string& name : option.names) {
            options.words.push_back(name);
            patterns.push_back(fmt::format("{}:{}:*", command, name));
        }
        if (!option.placeholder.empty()) cases += bash_case(join(patterns, " | "), offer_for(option, Role::option));
    }
    Offer arguments = usage.arguments.empty() ? Offer{} : offer_for(usage.arguments.front(), Role::argument);
    for (const Usage& subcommand : usage.subcommands) arguments.words.push_back(subcommand.name);
    return cases + bash_case(command + ":*:-*", options) + bash_case(command + ":*", arguments);
}

std::string bash_script(const Usage& program) {
    std::string cases = bash_cases(program, "");
    for (const Usage& subcommand : program.subcommands) cases += bash_cases(subcommand, subcommand.name);
    return fmt::format(R"script(# bash completion for {0}
_reflectdiff_{0}() {{
    local current=$2 previous=$3 command='' word words files
    # bash splits --format=json into three words.
    if [[ $previous == = ]]; then previous=${{COMP_WORDS[COMP_CWORD - 2]}}; fi
    for word in "${{COMP_WORDS[@]:1:COMP_CWORD - 1}}"; do
        if [[ -z $command && $word =~ ^({1})$ ]]; then command=$word; fi
    done
    case $command:$previous:$current in
{2}    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
    if ((files && ${{#COMPREPLY[@]}} == 0)); then
        compopt -o bashdefault -o default
    elif ((files)); then
        compopt -o filenames
        mapfile -t -O "${{#COMPREPLY[@]}}" COMPREPLY < <(compgen -f -- "$current")
    fi
}}
complete -F _reflectdiff_{0} {0}
)script",
                       program.name, subcommand_pattern(program), cases);
}

/// `text` with a backslash before each of the `special` characters.
std::string backslashed(std::string_view text, std::string_view special) {
    std::string result;
    for (const char c : text) {
        if (contains(special, c)) result += '\\';
        result += c;
    }
    return result;
}

std::string zsh_word(std::string_view text) {
    return "'" + replace_all(text, "'", "'\\''") + "'";
}

/// The `:message:action` that ends a specification for `_arguments`.
std::string zsh_value(const Parameter& parameter, Role role) {
    const Offer offer = offer_for(parameter, role);
    const std::string words = "(" + join(offer.words, " ") + ")";
    std::string action = offer.has_files ? "_files" : " ";
    if (!offer.words.empty())
        action = offer.has_files ? fmt::format(R"( _alternative "names\:name\:{}" files\:file\:_files)", words) : words;
    return fmt::format(":{}:{}", backslashed(parameter.placeholder, ":"), action);
}

std::string zsh_case(const Usage& usage, const std::string& command) {
    std::vector<std::string> specifications;
    for (const Parameter& option : usage.options) {
        const bool is_flag = option.placeholder.empty();
        for (const std::string& name : option.names) {
            const std::string_view joint = name.starts_with("--") ? "=" : "+";
            specifications.push_back(zsh_word(fmt::format(
                "{}{}{}[{}]{}", option.repeats ? "*" : "(" + join(option.names, " ") + ")", name, is_flag ? "" : joint,
                backslashed(option.help, "\\[]"), is_flag ? "" : zsh_value(option, Role::option))));
        }
    }
    for (const Parameter& argument : usage.arguments)
        specifications.push_back(zsh_word((argument.repeats ? "*" : "") + zsh_value(argument, Role::argument)));
    return fmt::format("    '{}')\n        _arguments -s -S \\\n            {} && result=0 ;;\n", command,
                       join(specifications, " \\\n            "));
}

std::string zsh_script(const Usage& program) {
    std::string commands;
    std::string cases = zsh_case(program, "");
    for (const Usage& subcommand : program.subcommands) {
        commands += fmt::format("    {}\n", zsh_word(subcommand.name + ':' + subcommand.summary));
        cases += zsh_case(subcommand, subcommand.name);
    }
    return fmt::format(R"script(#compdef {0}
local -a commands=(
{1})
local command= result=1 at=${{words[(i)({2})]}}
if ((at < CURRENT)); then
    command=$words[at]
    shift $((at - 1)) words
    ((CURRENT -= at - 1))
elif [[ $PREFIX != -* && $words[CURRENT-1] != -* ]]; then
    _describe command commands && result=0
fi
case $command in
{3}esac
return result
)script",
                       program.name, commands, subcommand_pattern(program), cases);
}

std::string powershell_word(std::string_view text) {
    return "'" + replace_all(text, "'", "''") + "'";
}

/// A table with `Files`, and with `Words`, which leads from each word to its help.
std::string powershell_offer(const Offer& offer, std::vector<std::string> words = {}) {
    for (const std::string& word : offer.words) words.push_back(fmt::format("{0} = {0}", powershell_word(word)));
    return fmt::format("@{{ Files = ${}; Words = [ordered]@{{ {} }} }}", offer.has_files, join(words, "; "));
}

/// Entries of the table of offers: `COMMAND:` for arguments, `COMMAND:-` for options, and `COMMAND:OPTION` for values.
std::string powershell_offers(const Usage& usage, const std::string& command) {
    const auto entry = [&](const std::string& place, const std::string& offer) {
        return fmt::format("        '{}:{}' = {}\n", command, place, offer);
    };
    const auto with_help = [](const std::string& word, const std::string& help) {
        return fmt::format("{} = {}", powershell_word(word), powershell_word(help));
    };
    std::string entries;
    std::vector<std::string> options;
    for (const Parameter& option : usage.options) {
        for (const std::string& name : option.names) {
            options.push_back(with_help(name, option.help));
            if (!option.placeholder.empty()) entries += entry(name, powershell_offer(offer_for(option, Role::option)));
        }
    }
    std::vector<std::string> commands;
    commands.reserve(usage.subcommands.size());
    for (const Usage& subcommand : usage.subcommands)
        commands.push_back(with_help(subcommand.name, subcommand.summary));
    const Offer arguments = usage.arguments.empty() ? Offer{} : offer_for(usage.arguments.front(), Role::argument);
    return entries + entry("-", powershell_offer({}, options)) + entry("", powershell_offer(arguments, commands));
}

std::string powershell_script(const Usage& program) {
    std::string offers = powershell_offers(program, "");
    for (const Usage& subcommand : program.subcommands) offers += powershell_offers(subcommand, subcommand.name);
    return fmt::format(R"script(# PowerShell completion for {0}
Register-ArgumentCompleter -Native -CommandName {0}, {0}.exe -ScriptBlock {{
    param($typed, $line, $cursor)
    $offers = @{{
{2}    }}
    $before = @($line.CommandElements | Where-Object {{ $_.Extent.EndOffset -lt $cursor }} | ForEach-Object {{ $_.Extent.Text }})
    $command = $before | Select-Object -Skip 1 | Where-Object {{ $_ -cmatch '^({1})$' }} | Select-Object -First 1
    $previous, $prefix = $before[-1], ''
    if ($typed -match '^(--[^=]+)=(.*)$') {{ $previous, $prefix, $typed = $Matches[1], "$($Matches[1])=", $Matches[2] }}
    $offer = $offers["${{command}}:$previous"]
    if (-not $offer -or $previous -eq '-') {{ $offer = $offers["${{command}}:" + $(if ($typed -like '-*') {{ '-' }})] }}
    $found = @(foreach ($word in $offer.Words.GetEnumerator()) {{
        if ($word.Key.StartsWith($typed, [StringComparison]::Ordinal)) {{
            [Management.Automation.CompletionResult]::new($prefix + $word.Key, $word.Key, 'ParameterValue', $word.Value)
        }}
    }})
    # Given nothing, PowerShell offers files by itself. Where none belongs, it is given what was typed.
    if ($offer.Files -and $found -and -not $prefix) {{
        $found += [Management.Automation.CompletionCompleters]::CompleteFilename($typed)
    }}
    if ($found) {{ $found }} elseif (-not $offer.Files) {{ if ("$prefix$typed") {{ "$prefix$typed" }} else {{ ' ' }} }}
}}
)script",
                       program.name, subcommand_pattern(program), offers);
}

}  // namespace

std::string completion_script(const Usage& program, std::string_view shell) {
    if (shell == "bash") return bash_script(program);
    if (shell == "zsh") return zsh_script(program);
    if (shell == "powershell") return powershell_script(program);
    throw Error(fmt::format("expected bash, zsh or powershell, found '{}'", shell));
}

}  // namespace reflectdiff::cli
