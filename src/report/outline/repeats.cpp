#include "report/outline/repeats.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"

namespace reflectdiff {
namespace {

/// `[id=7] (Goblin)` as `Goblin`, and `[path=a,id=7]` without what it shares with the other steps.
std::vector<std::string> names_of_elements(const Entries& entries, std::span<const std::size_t> members) {
    const Step& first = entries[members[0]].path[0];
    const auto is_shared = [&](const Condition& condition) {
        return std::ranges::count(first.where, condition) > 0 && std::ranges::all_of(members, [&](std::size_t other) {
                   return std::ranges::count(entries[other].path[0].where, condition) > 0;
               });
    };
    std::vector<Condition> shared;
    std::ranges::copy_if(first.where, std::back_inserter(shared), is_shared);
    std::vector<std::string> names;
    for (const std::size_t member : members) {
        Step step = entries[member].path[0];
        if (shared.size() < first.where.size())
            std::erase_if(step.where,
                          [&](const Condition& condition) { return std::ranges::count(shared, condition) > 0; });
        names.push_back(entries[member].name.empty() ? to_string({step}) : entries[member].name);
    }
    return names;
}

/// Whether the step to an element is an index, coordinates or ids, and not a name.
bool is_only_a_place(const Step& step) {
    const auto is_no_name = [](const Condition& condition) { return !condition.value.starts_with('"'); };
    return std::ranges::all_of(step.where, is_no_name);
}

/// Long texts are shown whatever their number.
bool can_be_counted(const OutlineEntry& entry) {
    return entry.changed_lines.empty() && entry.name.empty() && std::ranges::all_of(entry.entries, can_be_counted);
}

Path below_element(const OutlineEntry& entry) {
    return {entry.path.begin() + 1, entry.path.end()};
}

}  // namespace

std::string signature_of(const OutlineEntry& entry) {
    const auto is_value = [](const Phrase& phrase) { return phrase.ink == Ink::red || phrase.ink == Ink::green; };
    const bool shows_values = !entry.changed_lines.empty() || std::ranges::any_of(entry.phrases, is_value);
    if (entry.kind == OutlineEntry::Kind::change && entry.mark != Mark::none && !shows_values) return {};
    std::string signature = {static_cast<char>(entry.mark), entry.is_derived ? 'd' : 'r'};
    const auto add = [&](std::string_view text) {
        signature.append(std::to_string(text.size())).append(":").append(text);
    };
    add(entry.title);
    add(std::to_string(entry.times));
    for (const Phrase& phrase : entry.phrases) {
        if (entry.mark == Mark::modified && contains(phrase.text, "...")) return {};
        add(phrase.text);
    }
    for (const ChangedLine& line : entry.changed_lines) add(static_cast<char>(line.mark) + line.text);
    for (const OutlineEntry& below : entry.entries) {
        const std::string inner = signature_of(below);
        if (inner.empty()) return {};
        add(below.title.empty() ? to_string(below.path) : "");
        add(inner);
    }
    return signature;
}

void fold_repeats(Entries& entries) {
    if (entries.size() < fewest_to_sum_up) return;
    std::unordered_map<std::string, std::vector<std::size_t>> alike;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const OutlineEntry& entry = entries[i];
        const bool is_inside_element = entry.path.size() > (entry.kind == OutlineEntry::Kind::section ? 0 : 1);
        const std::string signature = is_inside_element ? signature_of(entry) : "";
        if (!signature.empty()) alike[signature + to_string(below_element(entry))].push_back(i);
    }
    std::vector<bool> is_folded(entries.size());
    for (const auto& [signature, members] : alike) {
        if (members.size() < fewest_to_sum_up) continue;
        const std::string names = list_names(names_of_elements(entries, members));
        OutlineEntry& first = entries[members[0]];
        for (const std::size_t member : members) {
            first.members.push_back(to_string({entries[member].path[0]}));
            is_folded[member] = member != members[0];
        }
        if (first.entries.size() == 1 && first.entries[0].kind == OutlineEntry::Kind::change) {
            OutlineEntry change = std::move(first.entries[0]);
            change.path.insert(change.path.begin(), first.path.begin(), first.path.end());
            change.members = std::move(first.members);
            first = std::move(change);
        }
        first.path[0] = {Step::Kind::any_index};
        first.name.clear();
        first.times *= members.size();
        first.phrases.push_back(
            {Ink::faint, fmt::format("  (in {} elements: {})", with_commas(members.size()), names)});
    }
    Entries kept;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (!is_folded[i]) kept.push_back(std::move(entries[i]));
    }
    entries = std::move(kept);
}

void cut_bare_run(Entries& entries) {
    constexpr std::size_t most_bare_lines = 200;
    const auto is_bare = [](const OutlineEntry& entry) {
        return entry.kind == OutlineEntry::Kind::change && entry.name.empty() && entry.path.size() <= 1;
    };
    if (entries.size() <= most_bare_lines || !std::ranges::all_of(entries, is_bare)) return;
    const bool is_derived = std::ranges::all_of(entries, &OutlineEntry::is_derived);
    const std::string more = with_commas(entries.size() - fewest_to_sum_up);
    entries.resize(fewest_to_sum_up);
    entries.push_back(
        {.mark = Mark::modified,
         .phrases = {{Ink::faint, fmt::format("and {} more changes to its elements (--all lists them)", more)}},
         .is_derived = is_derived});
}

void count_by_field(Entries& entries) {
    constexpr std::size_t most_lines = 12;
    if (entries.size() <= most_lines) return;
    using ChangedField = std::tuple<Mark, Path, bool>;
    const auto is_counted = [](const OutlineEntry& entry) {
        return !entry.path.empty() && is_only_a_place(entry.path[0]) && entry.members.empty() && can_be_counted(entry);
    };
    std::map<ChangedField, std::size_t> counts;
    const std::function<void(const OutlineEntry&, Path, std::size_t)> count = [&](const OutlineEntry& entry, Path path,
                                                                                  std::size_t times) {
        for (Step& step : path) {
            if (step.kind == Step::Kind::index || (step.kind == Step::Kind::where && is_only_a_place(step)))
                step = {Step::Kind::any_index};
        }
        if (entry.entries.empty()) counts[{entry.mark, path, entry.is_derived}] += times * entry.times;
        for (const OutlineEntry& below : entry.entries) {
            Path longer = path;
            longer.insert(longer.end(), below.path.begin(), below.path.end());
            count(below, std::move(longer), times * entry.times);
        }
    };
    for (const OutlineEntry& entry : entries) {
        if (is_counted(entry)) count(entry, entry.path, 1);
    }
    if (std::cmp_less_equal(std::ranges::count_if(entries, is_counted), std::max(most_lines, counts.size()))) return;
    std::erase_if(entries, is_counted);
    for (const auto& [field, times] : counts) {
        const auto& [mark, path, is_derived] = field;
        const std::string_view done = mark == Mark::inserted  ? "inserted"
                                      : mark == Mark::deleted ? "deleted"
                                      : mark == Mark::moved   ? "moved"
                                                              : "changed";
        entries.push_back({.mark = mark,
                           .path = path,
                           .phrases = {{Ink::plain, fmt::format("{} {}", with_commas(times), done)}},
                           .is_derived = is_derived,
                           .times = times});
    }
}

}  // namespace reflectdiff
