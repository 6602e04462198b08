#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "reflectdiff/error.hpp"
#include "reflectdiff/options.hpp"
#include "reflectdiff/snapshot.hpp"

namespace reflectdiff {

/// Finds the patterns in `keys`, `unordered`, `ignore` and `only` that match nothing. Those are mostly typing mistakes:
/// with `only = {"unit"}`, two files are equal whatever happened to their `units`. It keeps no snapshot.
class PatternCheck {
public:
    /// At first every pattern counts as unmatched. Throws an Error if one is malformed.
    explicit PatternCheck(const Options& options);
    PatternCheck(PatternCheck&& other) noexcept;
    PatternCheck& operator=(PatternCheck&& other) noexcept;
    ~PatternCheck();

    /// Looks in the versions of one file; call it again for each further file. The search for a pattern ends at its
    /// first match, so only one that has none costs a walk over all that it could reach.
    void look_in(std::span<const Snapshot> versions);

    /// How many patterns have not matched yet.
    [[nodiscard]] std::size_t unmatched() const;
    /// Warnings about them, each with a guess at what was meant. `where` ends each message, as in
    /// "--only 'unit' matches nothing in either file".
    [[nodiscard]] std::vector<Diagnostic> warnings(std::string_view where = "either file") const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace reflectdiff
