#pragma once

#include <filesystem>
#include <optional>

#include "schema/config.hpp"
#include "syntax/document.hpp"

/// A preset is a schema that says, under `recognize`, which files it is for. The built-in ones are the files in
/// schemas/; a user adds others by putting them in a preset folder or listing them in `.rdiff.yaml`.
namespace reflectdiff {

struct BuiltinPreset {
    std::string_view name;
    std::string_view text;
};
/// Defined in a source file that the build writes.
[[nodiscard]] std::span<const BuiltinPreset> builtin_presets();

/// The `*.yaml` files in the folders of $REFLECTDIFF_PRESETS and in the user's `reflectdiff/presets` configuration
/// folder.
[[nodiscard]] std::vector<std::filesystem::path> user_presets();

/// While it lives, says whether this thread sees the user's presets. It covers every way in which loading a schema
/// comes to a preset: by recognition, by name, through an `include`, and as the base of an imported registry.
class ScopedUserPresets {
public:
    explicit ScopedUserPresets(bool are_read);
    ScopedUserPresets(const ScopedUserPresets&) = delete;
    ScopedUserPresets& operator=(const ScopedUserPresets&) = delete;
    ~ScopedUserPresets();

private:
    bool were_read_;
};

[[nodiscard]] std::vector<std::string> preset_names();
/// A user's preset hides a built-in one of its name.
[[nodiscard]] std::optional<Config> read_preset(const std::string& name);

/// Refuses a `recognize` that is not well formed.
void check_signs(const Config& schema);

/// If the schema recognises one of the documents, the root type that it asks for there; empty for its usual one.
[[nodiscard]] std::optional<std::string> recognized_root(const Config& schema, std::span<const Document> documents);

struct Recognition {
    Config schema;
    std::string root_type;  ///< Empty for the schema's own.
};

/// The first preset that recognises one of the documents: of `extra`, then the user's, then the built-in ones.
[[nodiscard]] std::optional<Recognition> recognize(std::span<const Document> documents,
                                                   std::vector<std::filesystem::path> extra = {});

}  // namespace reflectdiff
