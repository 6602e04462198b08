#include "ecs/access/rust/item_reader.hpp"

#include <fmt/format.h>

#include "base/limits.hpp"
#include "base/paths.hpp"

namespace reflectdiff::access::rust {
namespace {

/// `#[path]` can make one file many modules, and each of those many more.
constexpr std::size_t modules_per_file_limit = 32;

class ItemReader {
public:
    ItemReader(Crate& crate, Crates& crates) : crate_(crate), crates_(crates) {}

    void read_root(const RustFile& file) {
        Module& root = crate_.modules.emplace_back(Module{.crate = &crate_, .path = crate_.name});
        const std::filesystem::path folder = path_from(file.source.name()).parent_path();
        read_list(Tokens(file), {&root, folder, folder});
    }

private:
    /// Where items are being declared.
    struct Home {
        Module* module;
        std::filesystem::path folder;       ///< Of the files of `mod NAME;`.
        std::filesystem::path path_folder;  ///< To which `#[path]` is relative.
        Impl* impl = nullptr;
        std::size_t depth = 0;
    };

    void read_list(Tokens tokens, const Home& home) {
        while (!tokens.empty()) {
            if (!tokens.is("#") || !tokens.is("!", 1)) {
                read_item(tokens, home);
                continue;
            }
            tokens.take("#");
            tokens.take("!");
            Tokens inner = tokens.take_group();
            if (inner.take("cfg") && !is_compiled(inner.take_group().on_one_line(), crate_.features)) return;
        }
    }

    [[nodiscard]] Declaration visibility_from(Tokens& tokens, const Module& module) const {
        const std::optional<Tokens> restriction = take_visibility(tokens);
        const Module& own = module.named();
        if (!restriction || restriction->is("self")) return {.visible_within = &own};
        if (restriction->empty()) return {.is_public = true};
        const bool is_super = restriction->is("super") && own.parent;
        return {.visible_within = is_super ? &own.parent->named() : &crate_.modules.front(), .is_public = true};
    }

    void declare(Module& module, std::string_view name, Declaration declaration) {
        if (declaration.is_public || !module.parent) crates_.note_export(name, module);
        module.names[name].push_back(std::move(declaration));
    }

    Item& add(Item item, const Home& home, Declaration declaration) {
        Item& added = crate_.items.emplace_back(std::move(item));
        added.scope = home.module;
        added.owner = home.impl;
        declaration.item = &added;
        if (home.impl) {
            home.impl->members.emplace(added.name, &added);
        } else {
            declare(*home.module, added.name, std::move(declaration));
        }
        return added;
    }

    /// Takes a keyword, a name and generics.
    static Item start_item(Item::Kind kind, Tokens& tokens) {
        tokens.take_any();
        tokens.take("mut");
        const Tokens start = tokens;
        Item item{.kind = kind, .name = std::string(tokens.take_any())};
        item.name_token = tokens.since(start);
        item.generics = tokens.take_angles();
        return item;
    }

    void read_item(Tokens& tokens, const Home& home) {
        const Tokens start = tokens;
        const Attributes attributes = Attributes::take(tokens, crate_);
        const Declaration declaration = visibility_from(tokens, *home.module);
        while (tokens.is_any({"unsafe", "async", "default"}) || tokens.is_literal() ||
               (tokens.is("extern") && !tokens.is("crate", 1)) ||
               (tokens.is("const") && tokens.is_word(2) && !tokens.is(":", 2)))
            tokens.take_any();
        if (!attributes.is_compiled) return skip_item(tokens);
        if (tokens.is("fn")) return read_function(tokens, start, home, declaration);
        if (tokens.is_any({"struct", "enum"})) return read_struct(tokens, attributes, home, declaration);
        if (tokens.is_any({"impl", "trait"})) return read_impl(tokens, home, declaration);
        if (tokens.is("mod")) return read_module(tokens, attributes, home, declaration);
        Tokens item = tokens;
        skip_item(tokens);
        item = tokens.since(item);
        if (item.take("use") || (item.take("extern") && item.take("crate"))) {
            read_use(item.take_until({";"}), *home.module, declaration);
        } else if (item.is_any({"type", "const", "static"})) {
            Item defined = start_item(item.is("type") ? Item::Kind::alias : Item::Kind::constant, item);
            item.take_type({"="});
            item.take("=");
            (defined.kind == Item::Kind::alias ? defined.type : defined.body) = item.take_until({";", "where"});
            add(std::move(defined), home, declaration);
        } else {
            read_macro(item, home);
        }
    }

    /// `if #[cfg(a)] { ITEMS } else if #[cfg(b)] { ITEMS } else { ITEMS }`.
    void read_cfg_if(Tokens tokens, Home home) {
        do {
            const bool is_compiled = !tokens.take("if") || Attributes::take(tokens, crate_).is_compiled;
            const Tokens items = tokens.take_group();
            if (is_compiled && ++home.depth < limits::nesting) return read_list(items, home);
        } while (tokens.take("else"));
    }

    void read_macro(Tokens tokens, const Home& home) {
        const Tokens name = tokens.take_until({"!"});
        if (name.mentions("cfg_if") && tokens.take("!")) return read_cfg_if(tokens.take_group(), home);
        if (tokens.mentions("add_systems") || tokens.mentions("add_observer"))
            crate_.macros_with_systems.push_back(name);
        if (!name.mentions("plugin_group") || !tokens.take("!")) return;
        Tokens inside = tokens.take_group();
        Attributes attributes = Attributes::take(inside, crate_);
        attributes.derives = Item::Derives::plugin_group;
        const Declaration declaration = visibility_from(inside, *home.module);
        if (inside.is("struct")) read_struct(inside, attributes, home, declaration);
    }

    void read_use(Tokens tokens, Module& module, Declaration declaration) {
        if (tokens.take("::") && declaration.path.empty()) declaration.path.emplace_back();
        while (tokens.is_word() && !tokens.is("as")) {
            const std::string_view segment = tokens.take_any();
            if (segment != "self" || declaration.path.empty()) declaration.path.push_back(segment);
            tokens.take("::");
        }
        if (declaration.path.size() > limits::nesting) return;
        if (tokens.is("{")) {
            for (const Tokens& branch : tokens.take_group().split_types()) read_use(branch, module, declaration);
        } else if (tokens.is("*") && !declaration.path.empty()) {
            module.globs.push_back(std::move(declaration));
        } else if (!declaration.path.empty()) {
            const std::string_view name = tokens.take("as") ? tokens.peek() : declaration.path.back();
            declare(module, name, std::move(declaration));
        }
    }

    void read_struct(Tokens& tokens, const Attributes& attributes, const Home& home, const Declaration& declaration) {
        Item item = start_item(tokens.is("enum") ? Item::Kind::enumeration : Item::Kind::structure, tokens);
        item.derives = attributes.derives;
        if (tokens.is("(")) item.parameters = tokens.take_group();
        tokens.take_until({"{", ";"});
        item.has_named_fields = tokens.is("{");
        if (item.has_named_fields) item.parameters = tokens.take_group();
        tokens.take(";");
        add(item, home, declaration);
        if (item.derives != Item::Derives::query_terms) return;
        item.name += "ReadOnly";
        item.derives = Item::Derives::read_only_query_data;
        add(std::move(item), home, declaration);
    }

    void read_impl(Tokens& tokens, Home home, const Declaration& declaration) {
        Impl& impl = crate_.impls.emplace_back(Impl{.scope = home.module});
        if (tokens.is("trait")) {
            Item& trait = add(start_item(Item::Kind::trait, tokens), home, declaration);
            trait.defaults = &impl;
        } else {
            tokens.take("impl");
            impl.generics = tokens.take_angles();
            impl.self_type = tokens.take_type({"for", "where", "{"});
            if (tokens.take("for")) impl.trait = std::exchange(impl.self_type, tokens.take_type({"where", "{"}));
            for (Tokens path = impl.trait; !path.empty() && !path.is("<");) impl.trait_name = path.take_any();
        }
        tokens.take_until({"{", ";"});
        home.impl = &impl;
        if (++home.depth < limits::nesting) read_list(tokens.take_group(), home);
    }

    void read_function(Tokens& tokens, const Tokens& start, const Home& home, const Declaration& declaration) {
        Item item = start_item(Item::Kind::function, tokens);
        item.parameters = tokens.take_group();
        if (tokens.take("->")) item.type = tokens.take_type({"{", "where"});
        tokens.take_until({"{", ";"});
        item.head = tokens.since(start);
        item.body = tokens.take_group();
        read_body(add(std::move(item), home, declaration), home);
    }

    /// Notes what the body calls, and declares its items. Those of its inner blocks share one scope.
    void read_body(Item& function, Home home) {
        home.impl = nullptr;
        ++home.depth;
        std::string_view previous = "{";
        for (Tokens rest = function.body; !rest.empty();) {
            if (previous == "{" || previous == "}" || previous == ";") {
                Tokens after = rest;
                std::ignore = Attributes::take(after, crate_);
                if (starts_item(after) && home.depth < limits::nesting) {
                    if (!function.inner) {
                        function.inner = home.module =
                            &crate_.modules.emplace_back(Module{&crate_, home.module, path_of(function), true});
                    }
                    // An item that lacks its end must not run past the block that it is in.
                    Tokens item = rest.to_end_of_block();
                    read_item(item, home);
                    rest.skip_to(item);
                    continue;
                }
            }
            function.registers = function.registers || starts_registration(rest);
            if (rest.is_word() && rest.is("(", 1) && previous != ".") crates_.note_call(rest.peek());
            previous = rest.peek();
            rest.step();
        }
    }

    void read_module(Tokens& tokens, const Attributes& attributes, const Home& home, const Declaration& declaration) {
        Item& item = add(start_item(Item::Kind::module, tokens), home, declaration);
        Module& module = crate_.modules.emplace_back(Module{&crate_, home.module, path_of(item)});
        item.inner = &module;
        const std::filesystem::path named = attributes.path.empty() ? home.folder / path_from(item.name)
                                                                    : home.path_folder / path_from(attributes.path);
        const bool is_inline = tokens.is("{");
        const Tokens inside = tokens.take_group();
        tokens.take(";");
        if (home.depth >= limits::nesting) return skip_module(item, "the nesting limit is reached");
        if (is_inline) return read_list(inside, {&module, named, named, nullptr, home.depth + 1});

        const std::filesystem::path beside = std::filesystem::path(named) += ".rs";
        const bool is_beside = attributes.path.empty() && crates_.has_file(beside);
        const std::filesystem::path path = is_beside ? beside : attributes.path.empty() ? named / "mod.rs" : named;
        if (!crates_.has_file(path)) {
            return skip_module(item,
                               "there is no file " + path_text(normal_path(attributes.path.empty() ? beside : path)));
        }
        const RustFile* file = crates_.open(path, crate_);
        if (!file) return;
        if (++uses_[file] > modules_per_file_limit) return skip_module(item, "its file is too many modules already");
        read_list(Tokens(*file),
                  {&module, is_beside ? named : path.parent_path(), path.parent_path(), nullptr, home.depth + 1});
    }

    void skip_module(const Item& module, const std::string& reason) {
        crates_.note_unread(
            module.name_token.site().warning(fmt::format("the module '{}' is not read: {}", module.name, reason)),
            crate_);
    }

    Crate& crate_;
    Crates& crates_;
    std::unordered_map<const RustFile*, std::size_t> uses_;
};

}  // namespace

void read_items(const RustFile& root, Crate& crate, Crates& crates) {
    ItemReader(crate, crates).read_root(root);
}

}  // namespace reflectdiff::access::rust
