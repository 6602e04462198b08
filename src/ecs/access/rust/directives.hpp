#pragma once

#include "ecs/access/manifest/manifest.hpp"
#include "ecs/access/rust/values.hpp"

namespace reflectdiff::access::rust {

/// Reads the comments that accept a finding:
///
///     // rcheck: allow(ambiguity, regenerate) either may come first
///     fn poison(mut health: Query<&mut Health>) { ... }
class Directives {
public:
    /// Those above the function, inside its signature, or above its name where `added` adds it.
    [[nodiscard]] std::vector<Acceptance> acceptances_of(const Value& function, const Tokens& added);

    /// Warns of each comment in the game's own files that is malformed or belongs to no system.
    void warn_of_unused(const Crates& crates, std::vector<Diagnostic>& warnings) const;

private:
    void collect(const Tokens& code, std::uint32_t last, std::vector<Acceptance>& acceptances);

    std::set<const Directive*> used_;
};

}  // namespace reflectdiff::access::rust
