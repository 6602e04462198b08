#include "reflect/transcribe.hpp"

#include <unordered_map>

#include <fmt/format.h>

#include "base/json_writer.hpp"
#include "base/number.hpp"
#include "base/text.hpp"
#include "syntax/keys.hpp"
#include "syntax/ron/scalars.hpp"
#include "syntax/to_json.hpp"

namespace reflectdiff {
namespace {

/// Finds the guide for each entry of a container. The elements of a list, and entries numbered by id, are taken to be
/// of one type, so any of them will do.
class Guides {
public:
    explicit Guides(const Node* guide) : guide_(guide && guide->is_container() && guide->size() > 0 ? guide : nullptr) {
        for (std::size_t i = 0; guide_ && guide_->is_map() && i < guide_->size(); ++i)
            by_key_.emplace(key_name(guide_->key(i)), i);
    }

    [[nodiscard]] const Node* operator()(const Node& container, std::size_t index) const {
        if (!guide_ || guide_->shape() != container.shape()) return nullptr;
        if (guide_->is_list()) return &guide_->value(std::min(index, guide_->size() - 1));
        const std::string name = key_name(container.key(index));
        if (const auto found = by_key_.find(name); found != by_key_.end()) return &guide_->value(found->second);
        return is_integer_text(name) ? &guide_->value(0) : nullptr;
    }

private:
    const Node* guide_;
    std::unordered_map<std::string, std::size_t> by_key_;
};

Error needs_schema(const Document& document, const Node& node, std::string_view doubt) {
    return document.error(node, fmt::format("comparing RON with another syntax takes a schema here: {}", doubt),
                          "name one with --schema; 'rschema infer' writes one from the RON file");
}

bool looks_like_variant(const Node& node) {
    const std::string_view name = variant_name(node);
    return !name.empty() && is_capital(name[0]);
}

/// How many lists start at `node`, one inside the other, leaving out those that only wrap.
std::size_t list_depth(const Node& node) {
    const Node& open = unwrapped(node);
    return !open.is_list() ? 0 : open.size() == 0 ? 1 : 1 + list_depth(open.value(0));
}

/// Whether `json` is the one-element list that the RON wrapper `ron` would be as a tuple, rather than as a newtype.
bool is_written_as_tuple(const Node& ron, const Node& json) {
    return json.is_list() && json.size() == 1 && list_depth(json) > list_depth(ron.value(0));
}

/// Writes a RON value as serde would write the same value in JSON.
class JsonFromRon {
public:
    JsonFromRon(const Document& document, JsonWriter& json) : document_(document), json_(json) {}

    void write(const Value& value, const Node* guide) {
        const Node& node = value.node();
        if (!node.is_container()) return write_scalar(value, guide);
        if (node.tag() == "Some" && node.size() == 1) return write(value.child(0), guide);
        if (node.tag().empty() || !is_variant(value, guide)) return write_untagged(value, guide);
        const Node* payload = guide ? guide->find(node.tag()) : nullptr;
        json_.begin_object().key(node.tag());
        if (is_wrapper(node)) {
            write(value.child(0), payload);
        } else {
            write_entries(value, payload);
        }
        json_.end_object();
    }

private:
    /// serde writes no Option as a key, so `None` there is a variant of that name.
    static std::string key(const Node& name) { return name.shape() == Shape::null ? "None" : key_name(name); }

    void write_scalar(const Value& value, const Node* guide) {
        const Node& node = value.node();
        const bool guide_is_null = guide && guide->shape() == Shape::null;
        if (node.shape() == Shape::number) {
            json_.raw(!is_finite_number(node.text()) && guide_is_null ? "null" : node.text());
        } else if (node.form() == Form::range) {
            write_range(ron::bounds_of(node));
        } else if (value.is(TypeKind::structure)) {
            json_.raw(guide_is_null ? "null" : "{}");
        } else if (node.shape() == Shape::null && value.reading().variant) {
            json_.string("None");
        } else if (node.form() == Form::bytes) {
            write_bytes(node.text());
        } else {
            write_json(json_, node);
        }
    }

    void write_range(const ron::RangeBounds& bounds) {
        json_.begin_object();
        if (!bounds.start.empty()) json_.key("start").raw(bounds.start);
        if (!bounds.end.empty()) json_.key("end").raw(bounds.end);
        json_.end_object();
    }

    void write_bytes(std::string_view text) {
        json_.begin_array();
        for (CodePoint byte; (byte = first_code_point(text)).bytes > 0; text.remove_prefix(byte.bytes))
            json_.integer(byte.value);
        json_.end_array();
    }

    [[nodiscard]] bool is_variant(const Value& value, const Node* guide) const {
        if (value.type() && !value.is(TypeKind::any)) return value.reading().variant != nullptr;
        if (!guide || guide->shape() == Shape::null)
            throw needs_schema(document_, value.node(), "this name may be a struct's or a variant's");
        return looks_like_variant(*guide);
    }

    /// A container that is no variant. Only its type, or the guide, tells what `()` and `(x)` are in JSON.
    void write_untagged(const Value& value, const Node* guide) {
        const Node& node = value.node();
        if (node.form() != Form::parenthesized || !node.is_list() || node.size() > 1)
            return write_entries(value, guide);
        const bool typed = value.type() && !value.is(TypeKind::any);
        if (!typed && !guide)
            throw needs_schema(
                document_, node,
                node.size() == 0 ? "() may be {}, [] or null" : "this may be a newtype or a tuple of one");
        if (node.size() == 0) {
            const bool is_struct = typed ? value.is(TypeKind::structure) : guide->is_map();
            json_.raw(guide && guide->shape() == Shape::null ? "null" : is_struct ? "{}" : "[]");
        } else if ((typed && !value.type()->is_transparent()) || (guide && is_written_as_tuple(node, *guide))) {
            write_entries(value, guide);
        } else {
            write(value.child(0), guide);
        }
    }

    void write_entries(const Value& value, const Node* guide) {
        const Node& node = value.node();
        const Guides guides(guide);
        node.is_map() ? json_.begin_object() : json_.begin_array();
        for (std::size_t i = 0; i < node.size(); ++i) {
            if (node.is_map()) json_.key(key(unwrapped(node.key(i))));
            write(value.child(i), guides(node, i));
        }
        node.is_map() ? json_.end_object() : json_.end_array();
    }

    const Document& document_;
    JsonWriter& json_;
};

class RonFromJson {
public:
    RonFromJson(const Document& document, const TypeRegistry& types) : document_(document), types_(types) {}

    std::string write(const Node& node, const Type* declared, const Node* guide) const {
        const Type* type = declared && declared->resolved().kind != TypeKind::any ? &declared->resolved() : nullptr;
        if (type && type->kind == TypeKind::one_of) type = read_as(node, *type).type;
        if (node.shape() == Shape::null)
            return guide && guide->is_list() && guide->size() == 0 ? std::string(guide->source()) : "None";

        const bool guide_is_some = guide && is_wrapper(*guide) && guide->tag() == "Some";
        const bool guide_is_none = guide && guide->shape() == Shape::null;
        if (type ? type->kind == TypeKind::option : guide_is_some || guide_is_none) {
            const Type* inner = type ? type->parts[0] : nullptr;
            if (guide && !guide_is_some && !guide_is_none) return write(node, inner, guide);
            return "Some(" + write(node, inner, guide_is_some ? &guide->value(0) : nullptr) + ')';
        }
        const bool guide_is_named =
            guide && (!guide->tag().empty() || (guide->shape() == Shape::string && guide->form() == Form::plain));
        if (type ? type->kind == TypeKind::enumeration : guide_is_named && looks_like_variant(node))
            return variant(node, type, guide);

        const bool guide_wraps = guide && is_wrapper(*guide);
        const std::string name = guide ? ron::spell_identifier(guide->tag()).value_or("") : "";
        if (type ? type->is_transparent() : guide_wraps && !is_written_as_tuple(*guide, node)) {
            const Type* inner = type ? type->parts[0] : nullptr;
            if (guide && !guide_wraps) return write(node, inner, guide);
            return name + '(' + write(node, inner, guide ? &guide->value(0) : nullptr) + ')';
        }
        if (!node.is_container())
            return scalar(node,
                          type ? type->kind == TypeKind::character : guide && guide->form() == Form::single_quoted);
        if (guide && guide->form() == Form::range) return range(node, *guide);
        if (!type && !guide && node.is_map())
            throw needs_schema(document_, node, "this may be a struct, a map or a variant");
        const bool parenthesized = type ? type->kind == TypeKind::structure || type->kind == TypeKind::array ||
                                              type->kind == TypeKind::tuple || type->kind == TypeKind::tuple_struct
                                        : guide && guide->form() == Form::parenthesized;
        return (parenthesized ? name : "") + contents(node, type, guide, parenthesized);
    }

private:
    static std::string scalar(const Node& node, bool is_character) {
        if (node.shape() == Shape::string)
            return ron::quote(node.text(), is_character && count_characters(node.text()) == 1 ? '\'' : '"');
        return replace_all(node.text(), "Infinity", "inf");
    }

    /// `{"start": 1, "end": 5}` with the dots that the guide has. Any other container is written as a struct.
    std::string range(const Node& node, const Node& guide) const {
        const auto bound = [&](std::string_view name) {
            const Node* value = node.find(name);
            return value && value->shape() == Shape::number ? scalar(*value, false) : "";
        };
        const std::string start = bound("start");
        const std::string end = bound("end");
        if (!node.is_map() || node.size() != (start.empty() ? 0U : 1U) + (end.empty() ? 0U : 1U))
            return contents(node, nullptr, nullptr, node.is_map());
        return start + (ron::bounds_of(guide).is_inclusive && !end.empty() ? "..=" : "..") + end;
    }

    std::string variant(const Node& node, const Type* type, const Node* guide) const {
        const std::string_view name = variant_name(node);
        const std::optional<std::string> identifier = ron::spell_identifier(name);
        if (!identifier) throw document_.error(node, "expected a variant");
        if (node.shape() == Shape::string && node.tag().empty()) return *identifier;
        const Node& payload = node.tag().empty() ? node.value(0) : node;
        const Field* field = type ? type->field(name) : nullptr;
        const Type* payload_type = field ? field->type : nullptr;
        if (guide && guide->tag() != name) guide = nullptr;
        if (!payload_type && !guide && payload.is_container())
            throw needs_schema(document_, node, "this variant may have fields or hold one value");
        if (!payload.is_container() || (payload_type ? payload_type->is_transparent() : !guide || is_wrapper(*guide))) {
            return *identifier + '(' +
                   write(payload, payload_type && payload_type->is_transparent() ? payload_type->parts[0] : nullptr,
                         guide && is_wrapper(*guide) ? &guide->value(0) : nullptr) +
                   ')';
        }
        return *identifier + contents(payload, payload_type, guide, true);
    }

    [[nodiscard]] const Type* entry_type(const Node& node, std::size_t index, const Type* type) const {
        if (!type) return nullptr;
        if (type->kind == TypeKind::type_map) return node.is_map() ? types_.find(node.key(index).text()) : nullptr;
        if (const Field* field = node.is_map() ? type->field(node.key(index).text()) : nullptr) return field->type;
        const bool by_position = type->kind == TypeKind::tuple || type->kind == TypeKind::tuple_struct;
        return type->parts.empty() || (type->partial && node.size() < type->parts.size())
                   ? nullptr
                   : type->parts[by_position ? std::min(index, type->parts.size() - 1) : type->parts.size() - 1];
    }

    std::string key(const Node& name, const Type* type, const Node* guide, bool is_field) const {
        if (is_field) {
            if (auto identifier = ron::spell_identifier(name.text())) return *identifier;
            throw document_.error(name, "expected a name that a RON field can have");
        }
        const Node* sample = guide && guide->is_map() && guide->size() > 0 ? &guide->key(0) : nullptr;
        const Type* key_type = type && type->kind == TypeKind::map ? type->parts[0] : nullptr;
        const bool is_text =
            key_type ? key_type->resolved().kind == TypeKind::string : !sample || sample->shape() == Shape::string;
        const bool is_number = !is_text && is_integer_text(name.text());
        const bool is_boolean = key_type && key_type->resolved().kind == TypeKind::boolean;
        const Shape shape = is_number ? Shape::number : Shape::boolean;
        return write(is_number || is_boolean
                         ? Node::scalar(name.syntax(), shape, Form::plain, name.source(), name.text())
                         : name,
                     key_type, sample);
    }

    std::string contents(const Node& node, const Type* type, const Node* guide, bool parenthesized) const {
        const Guides guides(guide);
        std::vector<std::string> entries;
        entries.reserve(node.size());
        for (std::size_t i = 0; i < node.size(); ++i) {
            entries.push_back((node.is_map() ? key(node.key(i), type, guide, parenthesized) + ": " : "") +
                              write(node.value(i), entry_type(node, i, type), guides(node, i)));
        }
        const std::string_view brackets = parenthesized ? "()" : node.is_map() ? "{}" : "[]";
        return brackets[0] + join(entries, ", ") + brackets[1];
    }

    const Document& document_;
    const TypeRegistry& types_;
};

}  // namespace

Document ron_to_json(const Document& ron, const Reflector& reflector, const Node& guide) {
    JsonWriter json(JsonLayout::compact);
    JsonFromRon(ron, json).write(reflector.root(ron.root()), &guide);
    return Document::parse(Source(ron.source().name(), json.take()), Syntax::json);
}

Document json_to_ron(const Document& json, const Reflector& reflector, const Node& guide) {
    const std::string text = RonFromJson(json, reflector.types).write(json.root(), reflector.root_type, &guide);
    return Document::parse(Source(json.source().name(), text), Syntax::ron);
}

Document in_data_model_of(const Document& document, const Document& model, const Reflector& reflector) {
    const bool has_absent = document.root().shape() == Shape::absent || model.root().shape() == Shape::absent;
    const bool needs_names = model.dialect().has_type_names;
    if (has_absent || document.dialect().has_type_names == needs_names) return document;
    return needs_names ? json_to_ron(document, reflector, model.root())
                       : ron_to_json(document, reflector, model.root());
}

std::optional<Document> value_in_data_model(const Document& document, const Value& value, const Dialect& dialect,
                                            const TypeRegistry& types, const Type* type, const Node* guide) {
    if (value.node().dialect().has_type_names == dialect.has_type_names) return std::nullopt;
    const std::string& name = document.source().name();
    if (dialect.has_type_names)
        return Document::parse(Source(name, RonFromJson(document, types).write(value.node(), type, guide)),
                               Syntax::ron);
    JsonWriter json(JsonLayout::compact);
    JsonFromRon(document, json).write(value, guide);
    return Document::parse(Source(name, json.take()), Syntax::json);
}

Document without_type_names(const Document& document, const Document& model, const Reflector& reflector) {
    return document.dialect().has_type_names ? in_data_model_of(document, model, reflector) : document;
}

}  // namespace reflectdiff
