#include "syntax/folds.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "base/platform/machine.hpp"
#include <utility>

namespace reflectdiff {
namespace {

/// The stretches of `text` that `known` leaves out and that are worth a scout, cut into portions.
std::vector<std::string_view> portions_to_scout(std::string_view text, std::span<const CheckedSpan> known) {
    constexpr std::size_t portion_bytes = std::size_t{128} << 10;
    std::vector<std::string_view> portions;
    std::size_t covered = 0;
    const auto add_up_to = [&](std::size_t end) {
        for (std::size_t at = covered; end >= covered + portion_bytes && at < end; at += portion_bytes)
            portions.push_back(text.substr(at, std::min(portion_bytes, end - at)));
    };
    for (const CheckedSpan& span : known) {
        add_up_to(span.begin);
        covered = span.end;
    }
    add_up_to(text.size());
    return portions;
}

}  // namespace

CheckedSpans CheckedSpans::carried_along(std::span<const SharedStretch> shared) const {
    CheckedSpans carried{dialect};
    carried.spans.reserve(spans.size());
    auto stretch = shared.begin();
    for (const CheckedSpan& span : spans) {
        while (stretch != shared.end() && stretch->old_end() < span.reach) ++stretch;
        if (stretch == shared.end()) break;
        if (span.begin < stretch->old_begin) continue;
        const auto shift = static_cast<std::uint32_t>(stretch->new_begin - stretch->old_begin);
        carried.spans.push_back({span.begin + shift, span.end + shift, span.reach + shift, span.column});
    }
    return carried;
}

void Folds::start(DialectId dialect, Scout scout) {
    scout_ = std::move(scout);
    known_ = inherited_.dialect == dialect ? std::span(inherited_.spans) : std::span<CheckedSpan>();
    next_ = 0;
    folded_ = {dialect};
}

void Folds::send_scouts() {
    const Scout scout = std::exchange(scout_, nullptr);
    const std::vector<std::string_view> portions = portions_to_scout(text_, known_);
    constexpr std::size_t fewest_portions = 4;
    if (portions.size() >= fewest_portions && platform::usable_cores() > 1) {
        std::vector<std::vector<CheckedSpan>> found(portions.size());
        run_in_parallel(portions.size(), [&](std::size_t k) { scout(*this, portions[k], found[k]); });
        std::size_t count = known_.size();
        for (const std::vector<CheckedSpan>& spans : found) count += spans.size();
        scouted_.clear();
        scouted_.reserve(count);
        for (const std::vector<CheckedSpan>& spans : found) scouted_.insert(scouted_.end(), spans.begin(), spans.end());
        const auto middle = scouted_.insert(scouted_.end(), known_.begin(), known_.end());
        std::ranges::inplace_merge(scouted_, middle, {}, &CheckedSpan::begin);
        known_ = scouted_;
    }
    folded_.spans.reserve(known_.size() + (known_.size() / 8));
}

Folds::Scout bracket_scout(std::string_view openings, std::function<const char*(const char*, const char*)> check) {
    return [openings, check = std::move(check)](const Folds& folds, std::string_view part,
                                                std::vector<CheckedSpan>& found) {
        // A failed check may have read `fold_below` bytes, so a text full of brackets is soon left to the reader.
        std::size_t failures_left = 2 * part.size() / fold_below;
        for (std::size_t at = 0; failures_left > 0 && (at = part.find_first_of(openings, at)) < part.size();) {
            const char* const begin = part.data() + at;
            const char* const end = check(begin, folds.limit_for(begin));
            if (end) found.push_back(folds.span(begin, end, end));
            failures_left -= end ? 0 : 1;
            at += end ? static_cast<std::size_t>(end - begin) : 1;
        }
    };
}

}  // namespace reflectdiff
