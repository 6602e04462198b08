#include "schema/validate.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "base/number.hpp"
#include "base/text.hpp"
#include "reflect/lazy_path.hpp"
#include "reflect/scalars.hpp"
#include "syntax/fields.hpp"
#include "syntax/keys.hpp"

namespace reflectdiff {
namespace {

std::vector<std::string> field_names(const Type& type) {
    std::vector<std::string> names;
    names.reserve(type.fields.size());
    for (const Field& field : type.fields) names.push_back(field.name);
    return names;
}

std::string shown_name(const Type& type) {
    const Type& resolved = type.resolved();
    const bool is_tuple = resolved.kind == TypeKind::tuple_struct && resolved.parts.size() != 1;
    std::vector<std::string> alternatives;
    for (const Type* part : resolved.parts) {
        if (resolved.kind == TypeKind::one_of) alternatives.push_back(shown_name(*part));
    }
    const std::string form = !alternatives.empty()                    ? join(alternatives, " or ")
                             : resolved.kind == TypeKind::structure   ? "a struct"
                             : resolved.kind == TypeKind::enumeration ? "an enum"
                             : is_tuple ? "a list of " + std::to_string(resolved.parts.size())
                             : resolved.is_transparent() && resolved.kind != TypeKind::option
                                 ? shown_name(*resolved.parts[0])
                                 : resolved.name;
    return type.name.empty() || type.name == form ? form
           : form.empty()                         ? type.name
                                                  : fmt::format("{} ({})", type.name, form);
}

class Validator {
public:
    /// With no document, the mismatches have no places.
    Validator(const Document* document, const Reflector& reflector, std::size_t most, bool warns)
        : document_(document), reflector_(reflector), most_(most), warns_(warns) {}

    std::vector<Diagnostic> run() { return run(reflector_.root(document_->root())); }

    std::vector<Diagnostic> run(const Value& value) {
        check(value, {});
        return std::move(found_);
    }

    std::vector<Diagnostic> run_on_key(const Node& key, const Type& map) {
        check_key(key, map, {});
        return std::move(found_);
    }

private:
    void report(const Node& node, const LazyPath& lazy_path, std::string message, std::string hint = {},
                Severity severity = Severity::error) {
        if (found_.size() == most_) return;
        if (document_ && !lines_) lines_.emplace(document_->source());
        found_.push_back({std::move(message), document_ ? lines_->place(document_->span_of(node)) : Place(),
                          to_string(lazy_path.path()), std::move(hint), severity});
    }

    void check(const Value& value, const LazyPath& lazy_path) {
        const bool may_hold_types =
            value.declared() || !reflector_.rules.rules().empty() || value.node().form() == Form::stream;
        if (found_.size() == most_ || !may_hold_types) return;
        if (value.declared() && !value.type())
            return report_mismatch(value.node(), *value.declared(), value.reading(), lazy_path);
        if (!value.node().is_container()) {
            if (value.type()) check_scalar(value.node(), *value.type(), lazy_path);
            return;
        }
        if (value.is_bare() && value.node().form() != Form::stream) return;
        const ScopedUnfold unfolded(value.node());
        const Value open = value.with_node(*unfolded);
        if (open.is(TypeKind::structure)) check_missing_fields(*unfolded, *open.type(), lazy_path);
        for (std::size_t i = 0; i < open.size(); ++i) {
            const LazyPath inner = lazy_path.into(open, i);
            if (unfolded->is_map() && open.type()) check_key(unfolded->key(i), *open.type(), inner);
            check(open.child(i), inner);
        }
    }

    void report_mismatch(const Node& node, const Type& declared, const Reading& reading, const LazyPath& lazy_path) {
        if (!reading.enumeration)
            return report(node, lazy_path, fmt::format("expected {}, found {}", shown_name(declared), describe(node)));
        const Type& enumeration = *reading.enumeration;
        const std::string_view name = variant_name(node);
        const std::string owner = enumeration.name.empty() ? "the enum" : enumeration.name;
        if (!reading.variant) {
            return report(node, lazy_path, fmt::format("unknown variant '{}' of {}", abbreviate(name, 60), owner),
                          suggest_one_of(name, field_names(enumeration)));
        }
        const Type* payload = reading.variant->type;
        const std::string holds = !payload                               ? "no value"
                                  : payload->kind == TypeKind::structure ? "fields"
                                                                         : count_of(payload->parts.size(), "value");
        report(node, lazy_path,
               fmt::format("expected the variant {} of {} to hold {}, found {}", name, owner, holds, describe(node)));
    }

    void check_scalar(const Node& node, const Type& type, const LazyPath& lazy_path) {
        const auto refuse = [&](std::string_view why) {
            report(node, lazy_path, fmt::format("expected {}, found {}{}", type.name, describe(node), why));
        };
        if (type.kind == TypeKind::character &&
            count_characters(node.shape() == Shape::string ? node.text() : node.content()) != 1)
            refuse("");
        if (type.kind == TypeKind::entity && node.shape() == Shape::number && !is_whole_number(node.text())) refuse("");
        if (type.kind != TypeKind::integer && type.kind != TypeKind::real) return;
        const std::string number = number_in(node).value();
        if (type.kind == TypeKind::integer && !fits_integer(number, type.bits, type.is_signed)) {
            refuse(is_whole_number(number) ? ", which is out of range" : "");
        } else if (type.kind == TypeKind::real && is_finite_number(number)) {
            if (std::isinf(type.bits == 32 ? to_float(number) : to_double(number))) refuse(", which is out of range");
        }
    }

    void check_missing_fields(const Node& node, const Type& type, const LazyPath& lazy_path) {
        for (const Field& field : type.fields) {
            if (type.partial || node.find(field.name) || field.type->may_be_absent()) continue;
            // A misspelt field is reported once, as unknown, with this one as the hint.
            const auto is_misspelling = [&](std::size_t i) {
                return !type.open && !type.field(node.key(i).text()) &&
                       !did_you_mean(node.key(i).text(), std::span(&field.name, 1)).empty();
            };
            bool misspelt = false;
            for (std::size_t i = 0; node.is_map() && i < node.size(); ++i) misspelt |= is_misspelling(i);
            if (!misspelt)
                report(node, lazy_path,
                       fmt::format("expected the field '{}' of {}, found none", field.name, shown_name(type)));
        }
    }

    void check_key(const Node& key, const Type& type, const LazyPath& lazy_path) {
        const std::string name = key_name(key);
        if (type.kind == TypeKind::structure && !type.open && !type.field(name)) {
            report(key, lazy_path,
                   fmt::format("unknown field '{}' of {}", abbreviate(name, 60),
                               type.name.empty() ? "the struct" : type.name),
                   suggest_one_of(name, field_names(type)));
        } else if (type.kind == TypeKind::type_map && warns_ && !reflector_.types.find(name) &&
                   unknown_types_.insert(name).second) {
            report(key, lazy_path, fmt::format("the schema has no type '{}', so its values are not checked", name),
                   did_you_mean(name, reflector_.types.names()), Severity::warning);
        } else if (type.kind == TypeKind::map) {
            check_map_key(key, *type.parts[0], lazy_path);
        }
    }

    /// JSON writes numbers and booleans as strings when they are keys.
    void check_map_key(const Node& key, const Type& type, const LazyPath& lazy_path) {
        Node node = key;
        Reading reading = read_as(node, type);
        if (!reading.type && key.shape() == Shape::string) {
            const bool is_boolean = key.text() == "true" || key.text() == "false";
            if (is_boolean || respell_decimal(key.text()) == key.text()) {
                node = Node::scalar(key.syntax(), is_boolean ? Shape::boolean : Shape::number, Form::plain,
                                    key.source(), key.text());
                reading = read_as(node, type);
            }
        }
        if (!reading.type) return report_mismatch(key, type, reading, lazy_path);
        if (!node.is_container()) check_scalar(node, *reading.type, lazy_path);
    }

    const Document* document_;
    const Reflector& reflector_;
    std::size_t most_;
    bool warns_;
    std::optional<LineIndex> lines_;
    std::set<std::string> unknown_types_;
    std::vector<Diagnostic> found_;
};

}  // namespace

std::vector<Diagnostic> validate(const Document& document, const Reflector& reflector, std::size_t most) {
    return Validator(&document, reflector, most, reflector.enforced).run();
}

std::optional<Diagnostic> first_mismatch(const Node& node, const Type& type, const Reflector& reflector) {
    std::vector<Diagnostic> found = Validator(nullptr, reflector, 1, false).run(reflector.typed(node, &type));
    return found.empty() ? std::nullopt : std::optional(std::move(found[0]));
}

std::optional<Diagnostic> key_mismatch(const Node& key, const Type& map, const Reflector& reflector) {
    std::vector<Diagnostic> found = Validator(nullptr, reflector, 1, false).run_on_key(key, map);
    return found.empty() ? std::nullopt : std::optional(std::move(found[0]));
}

Error missing_root(const Reflector& reflector) {
    return Error(Diagnostic{.message = "the schema has no 'root', so it does not say what a file holds",
                            .place = {.file = reflector.name},
                            .hint = "add one, or name a type with --type"});
}

void enforce(const Document& document, const Reflector& reflector) {
    constexpr std::size_t most_shown = 5;
    if (!reflector.enforced) return;
    std::vector<Diagnostic> mismatches = Validator(&document, reflector, most_shown + 1, false).run();
    if (mismatches.empty()) return;
    if (mismatches.size() > most_shown) {
        mismatches.back() = {.message = "there are more; 'rschema validate' lists them all",
                             .severity = Severity::note};
    }
    throw Error(std::move(mismatches));
}

}  // namespace reflectdiff
