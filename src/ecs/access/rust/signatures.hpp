#pragma once

#include "ecs/access/manifest/vocabulary.hpp"
#include "ecs/access/rust/values.hpp"

namespace reflectdiff::access::rust {

/// A function's parameters in the terms of a manifest: resolved, and with each derived type replaced by its fields.
struct Signature {
    /// Those that are understood. A query with an unknown term is left out whole, since that term may be what keeps
    /// it apart from another.
    std::vector<RustType> parameters{};
    std::vector<Diagnostic> warnings{};  ///< One for each that is left out.
    bool has_access = false;
    bool only_reads = true;
    std::size_t exclusive_count = 0;  ///< Of the parameters that are `&mut World`.
    bool has_ordinary = false;

    /// Whether a function that nothing adds can only be meant as a system. A callback may take two worlds.
    [[nodiscard]] bool is_of_a_system() const {
        return warnings.empty() && has_access && exclusive_count + (has_ordinary ? 1 : 0) <= 1;
    }
};

class SignatureReader {
public:
    /// `define_aliases` gives the meanings of types that the source does not explain.
    SignatureReader(TypeResolver& types, Rules release, const std::function<void(Vocabulary&)>& define_aliases);

    /// Each instance of a function is read once.
    [[nodiscard]] const Signature& read(const Value& function);

private:
    RustType with_fields(RustType type, std::size_t depth);
    RustType fields_of_derived(const Item& item, const RustType& type, std::size_t depth);
    RustType bundle_members(RustType type, std::size_t depth);
    /// The part of `type` that is understood.
    std::optional<RustType> known_part(RustType type, const Field& parameter, Signature& signature);

    TypeResolver& types_;
    Manifest scratch_;
    Vocabulary vocabulary_;
    std::unordered_map<std::string, Signature> signatures_;
    std::size_t terms_ = 0;
};

}  // namespace reflectdiff::access::rust
