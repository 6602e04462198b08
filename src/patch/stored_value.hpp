#pragma once

#include <optional>
#include <string>

#include "syntax/document.hpp"
#include "syntax/edit/revision.hpp"

namespace reflectdiff {

/// A value as a patch carries it: plain JSON, or source text where JSON would lose something.
struct StoredValue {
    enum class Kind : std::uint8_t {
        json,
        source,
        absent,    ///< An empty file.
        withheld,  ///< An old value in a one-way patch.
    };

    Kind kind = Kind::withheld;
    std::string text{};
    DialectId dialect = Syntax::json;
    std::size_t indent = 0;  ///< See SpelledValue.
    /// The value as its YAML file has it, where that text cannot stand alone: it has anchors or aliases, or starts with
    /// the line break after its key. It is only a spelling; `text` gives the value.
    std::string in_context{};
    std::size_t context_indent = 0;

    [[nodiscard]] static StoredValue json(std::string text) { return {Kind::json, std::move(text)}; }
    /// Stores `spelled.text`, which must not be empty.
    [[nodiscard]] static StoredValue source(const SpelledValue& spelled);
    /// A value with no regard to how it was written: plain JSON if that carries it, else printed in `dialect`.
    [[nodiscard]] static StoredValue of(const Node& node, DialectId dialect);

    /// Throws an Error if the text is not valid.
    [[nodiscard]] Document parse() const;
    /// The value within the result of `parse`.
    [[nodiscard]] Node value_in(const Document& parsed) const;

    friend bool operator==(const StoredValue&, const StoredValue&) = default;
};

[[nodiscard]] bool same_value(const StoredValue& a, const StoredValue& b);
[[nodiscard]] bool same_value(const StoredValue& stored, const Node& node);

}  // namespace reflectdiff
