#pragma once

#include <deque>
#include <optional>
#include <set>
#include <unordered_map>

#include "ecs/access/rust/tokens.hpp"

/// The declarations of a crate. Each keeps its parts as tokens, which are read only if a system leads to them.
namespace reflectdiff::access::rust {

struct Crate;
struct Impl;
struct Module;
struct Package;

struct Item {
    enum class Kind { function, structure, enumeration, alias, constant, trait, module };
    /// What a struct is made of, where that matters here.
    enum class Derives { nothing, system_param, query_terms, read_only_query_data, bundle, plugin_group };

    Kind kind = Kind::function;
    std::string name{};
    const Module* scope = nullptr;  ///< Where it is declared.
    const Module* inner = nullptr;  ///< A module's own scope, or that of a function's body if it declares anything.
    const Impl* owner = nullptr;
    const Impl* defaults = nullptr;  ///< A trait's own members.
    Derives derives = Derives::nothing;

    Tokens head{};  ///< From its first attribute to the end of its signature.
    Tokens name_token{};
    Tokens generics{};
    Tokens parameters{};  ///< Or a struct's fields, or an enum's variants.
    Tokens type{};        ///< A function's result, or what an alias stands for.
    Tokens body{};        ///< Or a constant's value.
    bool has_named_fields = false;
    bool registers = false;  ///< Whether its body makes an App, or adds systems, sets, plugins or observers.
};

/// An `impl` block, or the body of a trait.
struct Impl {
    const Module* scope = nullptr;
    Tokens generics{};
    Tokens self_type{};
    Tokens trait{};
    std::string_view trait_name{};
    std::unordered_map<std::string_view, const Item*> members{};
};

/// A name that a module has: one of its items, or what a `use` brings in.
struct Declaration {
    const Item* item = nullptr;
    std::vector<std::string_view> path{};    ///< Of a `use`. A leading `::` is an empty first segment.
    const Module* visible_within = nullptr;  ///< Null if it is visible everywhere.
    bool is_public = false;                  ///< Whether it has any form of `pub`.
};

struct Module {
    Crate* crate = nullptr;
    const Module* parent = nullptr;
    std::string path{};     ///< Starting with the crate's name.
    bool is_block = false;  ///< A function's body, which also sees the names around it.
    std::unordered_map<std::string_view, std::vector<Declaration>> names{};
    std::vector<Declaration> globs{};

    /// The module that `self` means here.
    [[nodiscard]] const Module& named() const { return is_block ? parent->named() : *this; }
    [[nodiscard]] bool is_within(const Module& outer) const {
        return this == &outer || (parent && parent->is_within(outer));
    }
};

struct Crate {
    std::string name;  ///< Unique in the project.
    const Package* package = nullptr;
    std::set<std::string> features{};
    bool is_engine = false;

    std::deque<Module> modules{};  ///< The root comes first.
    std::deque<Item> items{};
    std::deque<Impl> impls{};
    std::vector<Tokens> macros_with_systems{};
};

/// The attributes before an item, a field, a parameter, a statement or an element of a list.
struct Attributes {
    bool is_compiled = true;
    std::string_view path{};
    Item::Derives derives = Item::Derives::nothing;
    bool is_default = false;  ///< On an enum's variant.

    [[nodiscard]] static Attributes take(Tokens& tokens, const Crate& crate);
};

/// A parameter or a field that is compiled.
struct Field {
    Tokens pattern;  ///< Empty in a tuple struct.
    Tokens type;     ///< Empty for `self`, and for a closure's parameter that gives none.
};

[[nodiscard]] std::vector<Field> fields_of(Tokens list, const Crate& crate, bool has_patterns = true);

/// The names of an enum's variants, the `#[default]` one first.
[[nodiscard]] std::vector<std::string_view> variants_of(const Item& enumeration);

/// Takes `pub` or `pub(...)`, and gives what is in the parentheses. Nothing if there is no `pub`.
std::optional<Tokens> take_visibility(Tokens& tokens);

/// Whether an item, less its attributes, comes next among a block's statements.
[[nodiscard]] bool starts_item(Tokens tokens);
void skip_item(Tokens& tokens);

/// Whether the next tokens call one of Bevy's functions that make an App or add something to one.
[[nodiscard]] bool starts_registration(const Tokens& tokens);
[[nodiscard]] bool has_registration(Tokens tokens);

/// `game::player::Health`, or `game::player::Health::regenerate` for a member.
[[nodiscard]] std::string path_of(const Item& item);

}  // namespace reflectdiff::access::rust
