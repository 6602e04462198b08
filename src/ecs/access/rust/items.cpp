#include "ecs/access/rust/items.hpp"

#include <unordered_set>

#include "ecs/access/rust/build_options.hpp"

namespace reflectdiff::access::rust {
namespace {

Item::Derives derived_kind(const Tokens& traits) {
    if (traits.mentions("SystemParam")) return Item::Derives::system_param;
    if (traits.mentions("QueryData") || traits.mentions("QueryFilter") || traits.mentions("WorldQuery"))
        return Item::Derives::query_terms;
    return traits.mentions("Bundle") ? Item::Derives::bundle : Item::Derives::nothing;
}

void read_attribute(Tokens tokens, const Crate& crate, Attributes& attributes) {
    const std::string_view name = tokens.take_any();
    if (name == "path" && tokens.take("=") && tokens.peek().starts_with('"'))
        attributes.path = tokens.peek().substr(1, tokens.peek().size() - 2);
    if (name == "test" || name == "bench") attributes.is_compiled = false;
    if (name == "default") attributes.is_default = true;
    Tokens arguments = tokens.take_group();
    if (name == "cfg" && !is_compiled(arguments.on_one_line(), crate.features)) attributes.is_compiled = false;
    if (name == "derive" && attributes.derives == Item::Derives::nothing) attributes.derives = derived_kind(arguments);
    if (name == "custom") read_attribute(arguments, crate, attributes);  // How `plugin_group!` wraps an attribute.
    if (name != "cfg_attr" || !is_compiled(arguments.take_until({","}).on_one_line(), crate.features)) return;
    while (arguments.take(",")) read_attribute(arguments.take_until({","}), crate, attributes);
}

}  // namespace

Attributes Attributes::take(Tokens& tokens, const Crate& crate) {
    Attributes attributes;
    while (tokens.is("#") && tokens.is("[", 1)) {
        tokens.take("#");
        read_attribute(tokens.take_group(), crate, attributes);
    }
    return attributes;
}

std::optional<Tokens> take_visibility(Tokens& tokens) {
    if (!tokens.take("pub")) return std::nullopt;
    Tokens after = tokens;
    const bool is_restricted = after.is("(") && after.take_group().is_any({"crate", "super", "self", "in"});
    return is_restricted ? tokens.take_group() : Tokens();
}

std::vector<Field> fields_of(Tokens list, const Crate& crate, bool has_patterns) {
    std::vector<Field> fields;
    for (Tokens part : list.split_types()) {
        if (!Attributes::take(part, crate).is_compiled) continue;
        take_visibility(part);
        const Tokens pattern = has_patterns ? part.take_until({":"}) : Tokens();
        part.take(":");
        fields.push_back({pattern, part});
    }
    return fields;
}

std::vector<std::string_view> variants_of(const Item& enumeration) {
    std::vector<std::string_view> names;
    for (Tokens rest = enumeration.parameters; !rest.empty(); rest.take(",")) {
        const bool is_default = Attributes::take(rest, *enumeration.scope->crate).is_default;
        names.insert(is_default ? names.begin() : names.end(), rest.take_until({","}).peek());
    }
    return names;
}

bool starts_item(Tokens tokens) {
    take_visibility(tokens);
    if (tokens.is_any({"use", "impl", "extern", "macro_rules"})) return true;
    if (tokens.is_any({"unsafe", "async"})) return tokens.is("fn", 1) || tokens.is("impl", 1);
    return tokens.is_any({"fn", "struct", "enum", "type", "const", "static", "mod", "trait"}) && tokens.is_word(1);
}

void skip_item(Tokens& tokens) {
    take_visibility(tokens);
    const bool ends_at_semicolon = tokens.is_any({"use", "type", "const", "static"}) && !tokens.is("fn", 1);
    ends_at_semicolon ? tokens.take_until({";"}) : tokens.take_until({";", "{"});
    tokens.take_any();
}

bool starts_registration(const Tokens& tokens) {
    static const std::unordered_set<std::string_view> calls{"add_systems",
                                                            "configure_sets",
                                                            "add_plugins",
                                                            "add_observer",
                                                            "observe",
                                                            "on",
                                                            "register_system",
                                                            "run_system_once",
                                                            "run_system_cached",
                                                            "run_system_once_with",
                                                            "run_system_cached_with",
                                                            "register_system_cached"};
    if (tokens.is("(", 1)) return calls.contains(tokens.peek());
    return tokens.is("::", 1) && tokens.is_any({"App", "Observer"});
}

bool has_registration(Tokens tokens) {
    while (!tokens.empty() && !starts_registration(tokens)) tokens.step();
    return !tokens.empty();
}

std::string path_of(const Item& item) {
    std::string path = item.scope->path + "::";
    if (item.owner) {
        std::string_view last_word;
        for (Tokens type = item.owner->self_type; !type.empty() && !type.is("<"); type.take_any()) {
            if (type.is_word()) last_word = type.peek();
        }
        if (!last_word.empty()) path += std::string(last_word) + "::";
    }
    return path + item.name;
}

}  // namespace reflectdiff::access::rust
