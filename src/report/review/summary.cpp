#include "report/review/summary.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "report/outline/phrases.hpp"
#include "report/reports.hpp"

namespace reflectdiff {
namespace {

struct ObjectCounts {
    std::size_t added = 0;
    std::size_t deleted = 0;
    std::size_t changed = 0;
    std::size_t other_changes = 0;  ///< Outside any object.

    explicit ObjectCounts(const ReportOutline& outline) { add(outline.entries, false); }

private:
    void add(std::span<const OutlineEntry> entries, bool is_in_object) {
        const auto is_object = [](const OutlineEntry& entry) { return entry.kind == OutlineEntry::Kind::object; };
        const auto is_own_change = [&](const OutlineEntry& below) { return !is_object(below) && !below.is_derived; };
        for (const OutlineEntry& entry : entries) {
            if (entry.is_derived) continue;
            if (!is_object(entry)) {
                if (!is_in_object && entry.entries.empty()) ++other_changes;
            } else if (comes_or_goes(entry.mark)) {
                ++(entry.mark == Mark::inserted ? added : deleted);
            } else if (entry.mark != Mark::none || std::ranges::any_of(entry.entries, is_own_change)) {
                ++changed;
            }
            add(entry.entries, is_in_object || is_object(entry));
        }
    }
};

}  // namespace

std::string sum_up_file(const Comparison& comparison, const ReportOutline& outline) {
    const ObjectCounts counts(outline);
    std::vector<std::string> fates;
    for (const auto& [count, fate] :
         {std::pair(counts.added, "added"), {counts.deleted, "deleted"}, {counts.changed, "changed"}}) {
        if (count > 0)
            fates.push_back(fmt::format("{} {}", fates.empty() ? count_of(count, "object") : with_commas(count), fate));
    }
    std::vector<std::string> facts;
    if (comparison.renumbered > 0)
        facts.push_back(count_of(comparison.renumbered, "entity", "entities") + " renumbered");
    facts.push_back(fates.empty() ? summary_of(comparison.changes()) : join(fates, ", "));
    if (!fates.empty() && counts.other_changes > 0) facts.push_back(count_of(counts.other_changes, "other change"));
    return join(facts, "; ");
}

std::string sum_up_whole_file(const ReportOutline& outline) {
    const ObjectCounts counts(outline);
    return counts.added + counts.deleted == 0 ? "" : count_of(counts.added + counts.deleted, "object");
}

}  // namespace reflectdiff
