#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "reflect/path.hpp"
#include "reflectdiff/options.hpp"
#include "syntax/document.hpp"

namespace reflectdiff {

/// Finds the patterns of `--key`, `--unordered`, `--ignore` and `--only` that match nothing, which are mostly typing
/// mistakes: `--only unit` calls two files equal whatever happened to their `units`.
class UnmatchedPatterns {
public:
    /// At first, all the patterns of `options`. Throws if one is malformed.
    explicit UnmatchedPatterns(const Options& options);

    /// Drops those that match in one of `documents`, which are versions of one file. The search for a pattern ends at
    /// its first match; only one that has none costs a walk over all that it could reach.
    void look_in(std::span<const Document> documents);

    [[nodiscard]] std::size_t size() const { return patterns_.size(); }
    /// One for each pattern that is left. `where` ends the message, as in "either file".
    [[nodiscard]] std::vector<Diagnostic> warnings(std::string_view where) const;

private:
    struct Pattern {
        std::string option;
        std::string text;  ///< As the user wrote it.
        Path path;
        /// For a key's field: the elements that should have it. Until one is met, the field cannot be missed.
        std::optional<Path> needs{};
        std::string hint{};
    };

    std::vector<Pattern> patterns_;
};

}  // namespace reflectdiff
