#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace reflectdiff {

/// One key field of an element, as in `[id=7]`.
struct Condition {
    std::string field;  ///< A path into the element, as text.
    std::string value;  ///< Canonical JSON; `null` also for a field that is absent.

    friend auto operator<=>(const Condition&, const Condition&) = default;
};

/// One step of a path or pattern.
struct Step {
    enum class Kind : std::uint8_t {
        key,          ///< `.name` or `["a b"]`
        complex_key,  ///< `[{"x":1}]`; `name` is canonical JSON
        index,        ///< `[3]`
        where,        ///< `[id=7]`
        anchor,       ///< `&`, the anchor that identifies a YAML document
        first_key,    ///< `@` as a key field: a map's field of that name, or else the name of its first key
        glob,         ///< `*` or `prefix_*`: any key that matches `name`
        any_index,    ///< `[*]`
        any_depth,    ///< `**`
    };

    Kind kind = Kind::key;
    std::string name{};
    std::size_t index = 0;
    std::vector<Condition> where{};
    std::size_t nth = 0;  ///< `#1` after a key or condition that repeats: how many equal ones come before.

    friend auto operator<=>(const Step&, const Step&) = default;
};

using Path = std::vector<Step>;

/// Throws an Error with a caret in `text`. `origin` stands in for a file name there.
[[nodiscard]] Path parse_path(std::string_view text, const std::string& origin = "path");

inline constexpr std::string_view first_key_field = "@";

/// The way from an element to a field that identifies it: any path, or `first_key_field`.
[[nodiscard]] Path parse_key_field(std::string_view text, const std::string& origin = "path");

/// `entities.42.components["game::Health"].current`; the empty path is `.`. The result parses back to `path`.
[[nodiscard]] std::string to_string(const Path& path);
void append_step(std::string& text, const Step& step);

/// Whether `text` matches `glob`, in which `*` stands for any run of characters.
[[nodiscard]] bool matches_glob(std::string_view glob, std::string_view text);

}  // namespace reflectdiff
