#include <fmt/format.h>

#include "api/describe/object_text.hpp"
#include "api/reflect/handles.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "reflect/transcribe.hpp"
#include "schema/validate.hpp"
#include "syntax/edit/printer.hpp"

namespace reflectdiff::describe_detail {

using reflect::Handles;

Snapshot print_object(const WriteObject& object, const reflect::Schema& schema, Syntax syntax) {
    const Document json = document_of(object);
    const std::shared_ptr<const Reflector> reflector = Handles::of(schema).reflector();
    Style style{.dialect = &dialect_of(syntax), .inline_number_lists = true};
    style.dialect->set_default_habits(style);
    const Document values = value_in_data_model(json, reflector->root(json.root()), *style.dialect, reflector->types,
                                                reflector->root_type, nullptr)
                                .value_or(json);
    std::string text = Printer::for_style(style)->value({values.root()}, PrintContext::root(style));
    return Snapshot::parse(std::move(text) + '\n', json.source().name(), syntax);
}

Syntax syntax_for_saving(const std::filesystem::path& path) {
    return syntax_of_extension(path_text(path)).value_or(Syntax::json);
}

reflect::Value read_as_root(const reflect::Value& value, const reflect::Schema& schema) {
    const Handles::ValueState& given = Handles::of(value);
    const auto file = std::make_shared<const reflect::TypedFile>(
        reflect::TypedFile{given.file->document, Handles::of(schema).reflector(), given.file});
    const Type& type = *file->reflector->root_type;
    // The value may stand in a `Some(...)` or a newtype that is no part of the type which it is read as.
    const bool unwraps = given.wrappers > 0 && first_mismatch(given.written.node(), type, *file->reflector);
    const Node& node = unwraps ? given.node() : given.written.node();
    const reflect::Value typed = Handles::reread(value, file, file->reflector->typed(node, &type));
    if (const std::optional<Diagnostic> mismatch = first_mismatch(node, type, *file->reflector)) {
        const reflect::Value at_fault = typed.find_at(mismatch->path).value_or(typed);
        throw Handles::of(at_fault).error(mismatch->message, mismatch->hint);
    }
    return typed;
}

std::optional<reflect::Value> field_of(const reflect::Value& value, std::string_view name, std::size_t position) {
    const Handles::ValueState& state = Handles::of(value);
    const Node& node = state.node();
    if (node.is_map() && position < node.size() && node.key(position).text() == name) return value[position];
    const Type& type = *state.open.type();
    const Field* field = type.field(name);
    for (std::size_t i = 0; node.is_map() && i < node.size(); ++i) {
        if (type.field(node.key(i).text()) == field) return value[i];
    }
    const std::optional<Document>& fallback = field->type->attributes.default_value;
    if (!fallback) return std::nullopt;
    const std::shared_ptr<const Reflector>& reflector = state.file->reflector;
    return Handles::root(std::make_shared<const reflect::TypedFile>(reflect::TypedFile{*fallback, reflector}),
                         reflector->typed(fallback->root(), field->type));
}

std::uint64_t hash_text(std::string_view text) {
    return hash_bytes(text);
}

void refuse_unnamed_enumerator(std::string_view enumeration, std::int64_t value) {
    throw Error(fmt::format("the description of {} has no enumerator with the value {}", enumeration, value),
                "an enum with no description is saved as its number");
}

}  // namespace reflectdiff::describe_detail
