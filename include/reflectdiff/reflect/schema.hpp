#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "reflectdiff/options.hpp"
#include "reflectdiff/reflect/type.hpp"

namespace reflectdiff::reflect {

/// A schema that has been read and checked once, with all that it includes. It stands wherever Options do, and no file
/// is read again: `diff(before, after, schema)`. Like one that Options name, it refuses a file that does not fit it.
class Schema {
public:
    /// A schema file or a Bevy type registry. All three throw an Error with the place of a fault.
    [[nodiscard]] static Schema load(const std::filesystem::path& path);
    /// The files that it includes are found from the folder of `name`.
    [[nodiscard]] static Schema parse(std::string text, std::string name = "<schema>");
    /// A preset of the user's, or else a built-in one.
    [[nodiscard]] static Schema preset(const std::string& name);

    /// What reports and messages call it.
    [[nodiscard]] const std::string& name() const;
    /// The text of a schema file that says the same. What it includes is named there, not copied.
    [[nodiscard]] std::string text() const;
    /// Replaces the file atomically with that text.
    void save(const std::filesystem::path& path) const;

    /// The type of a whole file; nothing if the schema has no `root`.
    [[nodiscard]] std::optional<Type> root() const;
    /// The type that is defined under this name.
    [[nodiscard]] std::optional<Type> find_type(const std::string& name) const;
    /// The same for any expression, such as `Vec<Unit>`. Throws an Error if it names an unknown type.
    [[nodiscard]] Type type(const std::string& expression) const;
    /// All the defined names, sorted.
    [[nodiscard]] std::vector<std::string> type_names() const;

    /// `others` with this schema: `schema.options({.ignore = {"clock"}})`. A call with `keys`, `unordered`, `ignore`,
    /// `only` or `tolerance` builds the types anew, from memory.
    [[nodiscard]] Options options(Options others = {}) const;
    operator Options() const { return options(); }

private:
    friend struct Handles;
    explicit Schema(std::shared_ptr<const LoadedSchema> loaded) : loaded_(std::move(loaded)) {}

    std::shared_ptr<const LoadedSchema> loaded_;
};

}  // namespace reflectdiff::reflect
