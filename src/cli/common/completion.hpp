#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Writes a shell's completion script from a program's declared arguments, so that the two cannot drift apart.
namespace reflectdiff::cli {

/// An option or a positional argument.
struct Parameter {
    std::vector<std::string> names;  ///< `-o` and `--output`; none for a positional argument.
    /// Empty for a flag. It says what to offer, in parts joined by `|`: a lower-case part stands for itself, `PRESET`
    /// for the built-in presets, and `FILE`, `OUT` and the like for files.
    std::string placeholder;
    std::string help;
    bool repeats = false;
};

struct Usage {
    std::string name;
    std::string summary;
    std::vector<Parameter> options{};
    std::vector<Parameter> arguments{};
    std::vector<Usage> subcommands{};
};

/// `shell` is `bash`, `zsh` or `powershell`.
[[nodiscard]] std::string completion_script(const Usage& program, std::string_view shell);

}  // namespace reflectdiff::cli
