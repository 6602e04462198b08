#pragma once

#include <filesystem>
#include <functional>

#include "ecs/access/manifest/declared.hpp"
#include "ecs/access/rust/features.hpp"

namespace reflectdiff::access {
class Vocabulary;
}

/// Finds a game's systems in its Rust source, with no compiler:
///
///     cargo/               which crates there are, their features, and where their dependencies' source is
///     lexer, item_reader   each file's tokens, and each crate's modules and items
///     names, types         what a path or a type means where it stands
///     evaluator            runs the code that builds each App, and tells the recorder what is added
///     declarer             reads the signatures, and names everything as a manifest would
namespace reflectdiff::access::rust {

/// Whether `path` is a folder, a Cargo.toml or a .rs file, and so is not a manifest.
[[nodiscard]] bool is_source_path(const std::filesystem::path& path);

/// What cannot be understood becomes a warning. Throws only if nothing can be read, a Cargo file is broken, or a limit
/// is passed. `define_aliases` gives the meanings of parameter types whose source is not at hand.
[[nodiscard]] DeclaredGame read_game(const std::filesystem::path& path, const Features& features,
                                     const std::function<void(Vocabulary&)>& define_aliases = {});

/// The same for one file in memory. No other file is opened.
[[nodiscard]] DeclaredGame read_game(const Source& source, const Features& features = {},
                                     Rules release = newest_release);

}  // namespace reflectdiff::access::rust
