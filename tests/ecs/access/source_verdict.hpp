#pragma once

#include <string>

#include "ecs/access/manifest/declared.hpp"
#include "verdict.hpp"

namespace reflectdiff::access {

/// A file of Rust given as text, and its analysis. Making one also checks that its extracted manifest agrees.
struct CheckedSource {
    explicit CheckedSource(const std::string& rust, Rules rules = newest_release, const rust::Features& features = {});
    CheckedSource(const CheckedSource&) = delete;
    CheckedSource& operator=(const CheckedSource&) = delete;

    /// Each as `line: message`, with `; ` between them.
    [[nodiscard]] std::string warnings() const;

    DeclaredGame game;
    Manifest manifest;
    Analysis analysis;
};

/// As `verdict`. Every system must be understood, with no warning.
[[nodiscard]] std::string source_verdict(const std::string& rust, Rules rules = newest_release);

/// `items`, and a `main` that runs `calls` on a new App.
[[nodiscard]] std::string game_with(const std::string& items, const std::string& calls);

}  // namespace reflectdiff::access
