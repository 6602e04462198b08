#pragma once

#include <functional>
#include <optional>
#include <string>

#include "syntax/node.hpp"

namespace reflectdiff {

inline constexpr std::size_t whole_value = std::string::npos;

/// `()`, `{}` or `[]`.
[[nodiscard]] std::string_view brackets_of(const Node& container);

/// Gives what to show in place of a container, if anything.
using ReferenceNamer = std::function<std::optional<std::string>(const Node&)>;

/// A value on one line, for people: keys lose their quotes and, if it is cut, their Rust module paths. It is cut
/// after about `width` characters, and takes no longer than that to make.
[[nodiscard]] std::string preview(const Node& node, std::size_t width, const ReferenceNamer& namer = {});

/// Two strings, each cut to the part that differs and a little on either side.
struct StringContrast {
    std::string head;  ///< With the opening quote.
    std::string before;
    std::string after;
    std::string tail;
};
[[nodiscard]] StringContrast contrast(std::string_view before, std::string_view after, std::size_t width);

}  // namespace reflectdiff
