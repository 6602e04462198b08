#include "reflect/new_values.hpp"

#include "base/number.hpp"
#include "base/unicode.hpp"
#include "reflect/transcribe.hpp"
#include "syntax/edit/fragment.hpp"

namespace reflectdiff {

Node NewValues::value(const Document& origin, const Value& given, const Type* type, const Node* guide) {
    const Node& node = given.node();
    std::optional<Document> written =
        value_in_data_model(origin, given, file_.dialect(), reflector_.types, type, guide);
    if (written) return documents_.emplace_back(std::move(*written)).root();
    const bool needs_some = node.dialect().has_type_names && type && type->resolved().kind == TypeKind::option &&
                            node.shape() != Shape::null && node.tag() != "Some";
    return needs_some ? spelled("Some(" + std::string(node.source()) + ')', 0).node : node;
}

const Node& NewValues::key(std::string_view name, const Type* key_type) {
    if (find_invalid_utf8(name)) throw Error("expected a key in UTF-8, found other bytes");
    const std::string_view text = arena_.copy(name);
    const Node string = Node::scalar(Syntax::json, Shape::string, Form::double_quoted, {}, text);
    if (!key_type || file_.dialect().values_are_json) return arena_.make<Node>(string);
    // Where a key need not be a string, it is written as its type asks.
    const Shape shape = is_integer_text(name)               ? Shape::number
                        : name == "true" || name == "false" ? Shape::boolean
                                                            : Shape::string;
    const Node typed = Node::scalar(Syntax::json, shape, Form::plain, text, text);
    const Node& fitting = shape != Shape::string && read_as(typed, *key_type).type ? typed : string;
    if (!read_as(fitting, *key_type).type) return arena_.make<Node>(string);
    return arena_.make<Node>(value(file_, reflector_.typed(fitting, nullptr), key_type, nullptr));
}

SpelledValue NewValues::spelled(std::string_view text, std::size_t indent) {
    const Document& parsed = documents_.emplace_back(parse_fragment(text, file_.dialect().id, indent));
    return {fragment_value(parsed, text), arena_.copy(text), indent};
}

}  // namespace reflectdiff
