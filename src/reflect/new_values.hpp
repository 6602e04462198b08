#pragma once

#include <vector>

#include "reflect/value.hpp"
#include "syntax/edit/revision.hpp"

namespace reflectdiff {

/// Makes the nodes for values and keys that are to be written into one file, and keeps them alive. Between JSON and
/// YAML a node can be written as it is. RON has more forms than they, so there the type chooses one: for an
/// `Option<Vec2>`, `{"x": 1, "y": 2}` becomes `Some((x: 1, y: 2))`.
class NewValues {
public:
    /// Both must outlive this.
    NewValues(const Document& file, const Reflector& reflector) : file_(file), reflector_(reflector) {}

    /// `given` is a value of `origin`, which must outlive the result. `type` is what it is to be in the file, and
    /// `guide` a value there that is like it; either may be null.
    [[nodiscard]] Node value(const Document& origin, const Value& given, const Type* type, const Node* guide);
    /// The name of a field, or a key of a map whose keys have `key_type`.
    [[nodiscard]] const Node& key(std::string_view name, const Type* key_type = nullptr);
    /// The value that this text spells in the file's own syntax, with that text.
    [[nodiscard]] SpelledValue spelled(std::string_view text, std::size_t indent);
    [[nodiscard]] std::string_view keep(std::string_view text) { return arena_.copy(text); }

private:
    const Document& file_;
    const Reflector& reflector_;
    Arena arena_;
    std::vector<Document> documents_;
};

}  // namespace reflectdiff
