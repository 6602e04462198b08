#pragma once

#include <array>
#include <random>
#include <string>
#include <string_view>
#include <vector>

/// Random queries and invariants, and what they mean by brute force. Nothing here uses the code under test.
namespace reflectdiff::access::oracle {

/// A set of components, one bit each. The last is never named, and stands for all the others.
using Bits = unsigned;
inline constexpr std::array<std::string_view, 7> component_names{
    "A", "B", "C", "D", "E", "Disabled", "(any component)"};
inline constexpr Bits disabled_bit = 1U << 5;
inline constexpr Bits unnamed_bit = 1U << 6;
inline constexpr Bits archetype_count = 1U << 7;

struct Use {
    Bits reads = 0;
    Bits writes = 0;
};

[[nodiscard]] constexpr Bits clash_of(Use a, Use b) {
    return (a.writes & b.reads) | (b.writes & a.reads);
}

struct Clause {
    Bits with = 0;
    Bits without = 0;
};

struct RandomQuery {
    explicit RandomQuery(std::mt19937& random);

    /// With `extra` as one more filter.
    [[nodiscard]] std::string text(const std::string& extra = "()") const {
        return "Query<" + data + ", (" + filter + ", " + extra + ")>";
    }

    std::string data;
    std::string filter;
    std::array<Use, archetype_count> use_on{};  ///< The definition: what it touches of each possible entity.
    Use declared;                               ///< As Bevy sees it, with the filter multiplied out.
    std::vector<Clause> clauses;
};

/// What Bevy finds between two queries.
[[nodiscard]] Bits bevy_conflict(const RandomQuery& a, const RandomQuery& b);

struct RandomInvariants {
    RandomInvariants(std::mt19937& random, int count);

    std::string yaml;
    std::array<bool, archetype_count> is_legal{};
};

}  // namespace reflectdiff::access::oracle
