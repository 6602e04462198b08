#include "reflectdiff/pattern_check.hpp"

#include "api/internals.hpp"
#include "schema/unmatched_patterns.hpp"

namespace reflectdiff {

struct PatternCheck::State : UnmatchedPatterns {
    using UnmatchedPatterns::UnmatchedPatterns;
};

PatternCheck::PatternCheck(const Options& options) : state_(std::make_unique<State>(options)) {}
PatternCheck::PatternCheck(PatternCheck&& other) noexcept = default;
PatternCheck& PatternCheck::operator=(PatternCheck&& other) noexcept = default;
PatternCheck::~PatternCheck() = default;

void PatternCheck::look_in(std::span<const Snapshot> versions) {
    state_->look_in(Internals::of(versions));
}

std::size_t PatternCheck::unmatched() const {
    return state_->size();
}

std::vector<Diagnostic> PatternCheck::warnings(std::string_view where) const {
    return state_->warnings(where);
}

}  // namespace reflectdiff
