#include "diff/entities/id_map.hpp"

#include <algorithm>
#include <tuple>

#include "base/text.hpp"

namespace reflectdiff {
namespace {

std::optional<std::uint64_t> id_number(std::string_view id) {
    return id.size() > 1 && id[0] == '0' ? std::nullopt : parse_unsigned(id);
}

}  // namespace

void IdMap::add(std::string_view from, std::string_view to) {
    const auto old_number = id_number(from);
    const auto new_number = id_number(to);
    if (old_number && new_number) {
        runs_.push_back({*old_number, *new_number});
    } else {
        is_function_ &= names_.emplace(from, to).second;
    }
}

bool IdMap::finish() {
    std::ranges::sort(runs_, {}, &Run::from);
    std::vector<Run> joined;
    for (const Run& run : runs_) {
        Run* const last = joined.empty() ? nullptr : &joined.back();
        if (last && run.from - last->from < last->count) return false;
        if (last && run.from - last->from == last->count && run.to > last->to && run.to - last->to == last->count) {
            last->count += run.count;
        } else {
            joined.push_back(run);
        }
    }
    runs_ = std::move(joined);
    return is_function_;
}

std::optional<std::string> IdMap::find(std::string_view id) const {
    if (const auto number = id_number(id)) {
        const auto next = std::ranges::upper_bound(runs_, *number, {}, &Run::from);
        if (next != runs_.begin() && *number - next[-1].from < next[-1].count)
            return std::to_string(next[-1].to + (*number - next[-1].from));
    }
    const auto found = names_.find(id);
    return found == names_.end() ? std::nullopt : std::optional(found->second);
}

IdMap IdMap::inverse() const {
    IdMap inverse;
    for (const Run& run : runs_) inverse.add({run.to, run.from, run.count});
    for (const auto& [from, to] : names_) inverse.add(to, from);
    inverse.is_function_ = inverse.finish();
    return inverse;
}

bool operator==(const IdMap& a, const IdMap& b) {
    const auto fields = [](const IdMap::Run& run) { return std::tuple(run.from, run.to, run.count); };
    return a.names_ == b.names_ && std::ranges::equal(a.runs_, b.runs_, {}, fields, fields);
}

}  // namespace reflectdiff
