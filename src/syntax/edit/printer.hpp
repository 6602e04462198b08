#pragma once

#include <string>

#include "syntax/edit/layout.hpp"
#include "syntax/edit/style.hpp"

namespace reflectdiff {

/// The place that a value is printed for.
struct Spot {
    enum class Role {
        in_brackets,  ///< Anywhere in JSON and RON, and inside YAML's brackets.
        document,     ///< A whole YAML document.
        after_key,    ///< In a block mapping: the text starts with the space or line break that follows the colon.
        after_dash,   ///< The same in a block sequence.
    };

    Role role = Role::in_brackets;
    std::string indent{};  ///< Of the line, or in a YAML block, up to the key or dash.
    bool one_line = false;
    std::optional<Form> string_form{};  ///< How the neighbouring string is quoted.

    /// The place of the value of entry `index`, or of a new entry beside it. `index` may be one past the end.
    [[nodiscard]] static Spot in(const Layout& layout, std::size_t index, const Style& style);
    [[nodiscard]] static Spot root(const Style& style);
};

struct NewEntry {
    Piece key;
    Piece value;
};

/// Prints values in a file's style. Lines end in LF; the splicer turns that into the file's line end.
class Printer {
public:
    /// A cautious printer ignores a Piece's own text and keeps YAML on one line, which is valid in every place.
    explicit Printer(const Style& style, bool cautious = false) : style_(style), cautious_(cautious) {}

    [[nodiscard]] std::string value(const Piece& piece, const Spot& spot) const;
    /// A container like `model` that holds `entries`.
    [[nodiscard]] std::string container(const Node& model, std::span<const NewEntry> entries, const Spot& spot) const;
    /// A whole entry of `parent`: its dash or key, and its value. A key from another syntax is only a name, and is
    /// written as `neighbour` is.
    [[nodiscard]] std::string entry(const Node& parent, const NewEntry& entry, const Node* neighbour,
                                    const Spot& spot) const;
    [[nodiscard]] std::string key(const Node& parent, const Piece& key, const Node* neighbour) const;

private:
    [[nodiscard]] std::optional<std::string> verbatim(const Piece& piece, const Spot& spot) const;
    [[nodiscard]] std::string scalar(const Node& node, const Spot& spot) const;
    [[nodiscard]] std::string properties(const Node& node) const;
    [[nodiscard]] bool fits_one_line(const Node& model, std::span<const NewEntry> entries, const Spot& spot) const;
    [[nodiscard]] std::string bracketed(const Node& model, std::span<const NewEntry> entries, const Spot& spot) const;
    [[nodiscard]] std::string block(const Node& model, std::span<const NewEntry> entries, const Spot& spot) const;
    [[nodiscard]] std::string stream(std::span<const NewEntry> entries) const;
    [[nodiscard]] std::string block_indent(const Node& model, const Spot& spot) const;

    const Style& style_;
    bool cautious_;
};

/// Whether this is YAML such as `no` or `010`, to which quotes would give another meaning for a YAML 1.1 reader.
[[nodiscard]] bool must_stay_plain(const Node& node);

/// What goes before a YAML document that is not the first.
[[nodiscard]] std::string_view document_separator(std::string_view document);

}  // namespace reflectdiff
