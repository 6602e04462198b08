#pragma once

#include "ecs/access/manifest/manifest.hpp"
#include "ecs/access/manifest/rust_type.hpp"

/// What the reader of Rust source finds. It holds just what a manifest can say, and the places in the source. It is
/// either loaded (declared_loader.hpp) or written as a manifest (declared_writer.hpp), with the same findings.
namespace reflectdiff::access {

/// A system's function, a later stage of its pipe, or a run condition.
struct DeclaredFunction {
    std::string name;
    std::vector<RustType> parameters{};
};

struct DeclaredLink {
    const LinkKey* key = nullptr;
    std::string other;
    DeclarationSite site{};
};

/// A set, and what a system has in common with one.
struct DeclaredNode {
    std::string name{};
    DeclarationSite site{};
    std::vector<DeclaredLink> links{};  ///< In the order of `link_keys`.
    std::vector<DeclaredFunction> conditions{};
    bool is_external = false;
};

struct DeclaredSystem : DeclaredNode {
    std::string function{};
    std::vector<DeclaredFunction> stages{};  ///< One, or more for a pipe. None if the function was not found.
    bool is_sync_point = false;
    bool is_ambiguous_with_all = false;
    Branches branches{};
    std::vector<Acceptance> acceptances{};
    RustSpelling spelling{};
};

struct DeclaredSchedule {
    std::string name;
    std::vector<DeclaredNode> sets{};
    std::vector<DeclaredSystem> systems{};
    bool has_automatic_sync_points = true;
};

struct DeclaredApp {
    std::string name;
    std::vector<DeclaredSchedule> schedules{};
    std::vector<RustType> allowed_ambiguous{};
};

struct DeclaredGame {
    Rules release = newest_release;
    std::vector<DeclaredApp> apps{};
    std::vector<DeclaredSystem> standalone{};
    std::vector<RustType> disabling{};
    Coverage coverage{};
    std::vector<Diagnostic> warnings{};
    std::vector<RustText> files{};  ///< All that the sites point into.
};

}  // namespace reflectdiff::access
