#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ecs/access/logic/filter.hpp"

namespace reflectdiff::access {

/// The predicate of Rust's `#[cfg(...)]`, such as `all(unix, not(feature = "vr"))`.
struct Cfg {
    enum class Kind { option, all, any, negation };

    Kind kind = Kind::option;
    std::string key{};
    std::string value{};  ///< Empty for an option such as `unix`.
    std::vector<Cfg> parts{};

    /// Nothing if `text` is not a predicate.
    [[nodiscard]] static std::optional<Cfg> parse(std::string_view text);

    [[nodiscard]] bool holds(const std::function<bool(const Cfg& option)>& is_set) const;
};

/// Turns predicates into Filters whose components stand for options, so that the solver can tell whether one build
/// has two parameters.
class CfgOptions {
public:
    [[nodiscard]] Filter as_filter(const Cfg& cfg, bool is_negated = false);

private:
    std::map<std::string, std::map<std::string, ComponentId>> ids_;  ///< By key, then by value.
    std::uint32_t count_ = 0;
};

}  // namespace reflectdiff::access
