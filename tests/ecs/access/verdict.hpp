#pragma once

#include <string>
#include <vector>

#include "ecs/access/check.hpp"

namespace reflectdiff::access {

/// A manifest given as text, and its analysis.
struct Checked {
    explicit Checked(const std::string& yaml, Rules rules = newest_release);
    Checked(const Checked&) = delete;
    Checked& operator=(const Checked&) = delete;

    Manifest manifest;
    Analysis analysis;
};

/// The findings in brief, with `; ` between them: `ambiguity a b [A]`, or `B0001 s [A] harmless`.
[[nodiscard]] std::string verdict_of(const Analysis& analysis);
[[nodiscard]] std::string verdict(const std::string& yaml, Rules rules = newest_release);
/// The warnings' messages, with `; ` between them.
[[nodiscard]] std::string warnings_of(const std::string& yaml, Rules rules = newest_release);
/// What a program would print for a manifest that it refuses.
[[nodiscard]] std::string refusal_of(const std::string& yaml);

/// A manifest of the system `s` with these parameters, and one of the unordered systems `a` and `b`.
[[nodiscard]] std::string one_system(const std::string& parameters);
[[nodiscard]] std::string two_systems(const std::string& first, const std::string& second);

}  // namespace reflectdiff::access
