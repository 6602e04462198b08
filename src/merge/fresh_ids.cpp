#include "merge/fresh_ids.hpp"

#include <algorithm>

namespace reflectdiff {
namespace {

std::uint64_t step_along(IdRun run, std::uint64_t id) {
    return run.first <= run.last ? id + 1 : id - 1;
}

bool is_within(IdRun run, std::uint64_t id) {
    return std::min(run.first, run.last) <= id && id <= std::max(run.first, run.last);
}

}  // namespace

std::optional<std::uint64_t> FreshIds::past_all_used(IdRun run) const {
    const auto begin = used_.lower_bound(std::min(run.first, run.last));
    const auto end = used_.upper_bound(std::max(run.first, run.last));
    if (begin == end) return run.first;
    const std::uint64_t furthest = run.first <= run.last ? *std::prev(end) : *begin;
    return furthest == run.last ? std::nullopt : std::optional(step_along(run, furthest));
}

std::optional<std::uint64_t> FreshIds::first_free(IdRun run) {
    std::vector<std::uint64_t> passed;
    std::uint64_t id = run.first;
    while (used_.contains(id)) {
        passed.push_back(id);
        if (const auto known = taken_through_.find(id); known != taken_through_.end()) id = known->second;
        if (id == run.last) return std::nullopt;
        id = step_along(run, id);
    }
    for (const std::uint64_t start : passed) taken_through_[start] = id;
    return id;
}

std::optional<std::uint64_t> FreshIds::take_in_place_of(std::uint64_t contested) {
    if (runs_.empty()) return std::nullopt;
    const std::uint64_t own = contested & mask_;
    const auto around = std::ranges::find_if(runs_, [&](IdRun run) { return is_within(run, own); });
    const IdRun run = around != runs_.end() ? *around : runs_.front();
    std::optional<std::uint64_t> id = past_all_used(run);
    if (!id && is_within(run, own)) id = first_free({own, run.last});
    if (!id) id = first_free(run);
    if (!id) return std::nullopt;
    used_.insert(*id);
    return *id | (contested & ~mask_);
}

}  // namespace reflectdiff
