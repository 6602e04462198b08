#pragma once

#include "ecs/access/manifest/rust_type.hpp"
#include "ecs/access/rules.hpp"
#include "ecs/access/rust/names.hpp"

/// Types with their names resolved, their aliases expanded and their generics filled in. The `module` of such a type
/// says which it is:
///
///     game::player::     declared in source that is read; a generic that nothing fills is named after its owner
///     ::bevy_rapier2d::  imported by name from a crate that is not read
///     (empty)            Bevy's, the standard library's, or from a glob of a crate that is not read
namespace reflectdiff::access::rust {

/// Where a type or expression stands: its scope, and what the generics and `Self` are there.
struct Context {
    const Module* scope = nullptr;
    std::vector<std::pair<std::string_view, RustType>> generics{};

    [[nodiscard]] const RustType* generic(std::string_view name) const;
};

/// A function, constant or type of an `impl` block or a trait, for one type.
struct Member {
    const Item* item = nullptr;
    Context context{};
};

/// The name of a type, function, set or schedule.
struct Label {
    std::string id{};     ///< With whole paths, so it is unique.
    std::string brief{};  ///< Without them.

    Label& operator+=(const Label& other);
    Label& operator+=(std::string_view text);
};

[[nodiscard]] bool is_declared_in_source(const RustType& type);
/// Whether it stands for a type that could not be read.
[[nodiscard]] bool is_unreadable(const RustType& type);
[[nodiscard]] Label label_of(const RustType& type);
/// `<A, B>`, or nothing for no arguments.
[[nodiscard]] Label label_of_arguments(std::span<const RustType> arguments);

/// The names of the type and const parameters in `<...>`.
[[nodiscard]] std::vector<std::string_view> generic_names(const Tokens& generics);

class TypeResolver {
public:
    TypeResolver(Crates& crates, Rules release) : crates_(crates), names_(crates), release_(release) {}

    [[nodiscard]] NameResolver& names() { return names_; }

    [[nodiscard]] RustType resolve(const Tokens& type, const Context& context);
    /// The type that a struct, enum or alias is with these arguments.
    [[nodiscard]] RustType type_of(const Item& item, std::vector<RustType> arguments);
    [[nodiscard]] static RustType external_type(const std::string& crate, std::string_view name);
    /// The struct or enum that a resolved type is, or null.
    [[nodiscard]] const Item* item_of(const RustType& type) const;

    /// `outer` with the item's own generics added. One with no argument gets its default, or stays a name.
    [[nodiscard]] Context context_of(const Item& item, std::span<const RustType> arguments, Context outer = {});
    /// The context of an `impl` block whose generics nothing fills.
    [[nodiscard]] Context context_of(const Impl& impl);
    /// With `trait`, only an implementation of the trait of that name counts.
    [[nodiscard]] std::optional<Member> member(const RustType& type, std::string_view name,
                                               std::string_view trait = {});

private:
    struct IndexedImpl {
        const Impl* impl;
        Context open_context;
    };

    RustType resolve(const RustType& written, const Context& context);
    RustType resolve_path(const RustType& written, std::vector<RustType> arguments, const Context& context);
    RustType project(RustType owner, std::string_view name);
    RustType copy_of(const RustType& type, std::size_t depth);
    void index_new_impls();

    Crates& crates_;
    NameResolver names_;
    Rules release_;
    std::unordered_map<std::string, const Item*> items_;
    std::unordered_map<std::string, std::deque<IndexedImpl>> impls_;
    std::size_t indexed_crates_ = 0;
    std::size_t depth_ = 0;
    std::size_t terms_ = 0;
};

}  // namespace reflectdiff::access::rust
