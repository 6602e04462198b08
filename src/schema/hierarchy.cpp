#include "schema/hierarchy.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"

namespace reflectdiff {

bool Hierarchy::Claims::lacks(const std::string& speaker, const std::string& other) const {
    const bool may_be_silent = speakers.empty() || (is_optional && !speakers.contains(speaker));
    return !may_be_silent && !made.contains({speaker, other});
}

void Hierarchy::add(const std::optional<std::string>& speaker, const Reference& reference, bool is_defined) {
    const Attributes& relation = *reference.value.relation();
    const std::string id = reference.id();
    const auto statement = [&] { return Statement{reference.scalar.source(), to_string(reference.lazy_path.path())}; };
    if (relation.roots && is_defined) roots_.try_emplace(id, statement());
    if (relation.roots || !speaker) return;
    Claims& claims = relation.parent ? parents_ : relation.children ? children_ : parts_;
    claims.speakers.insert(*speaker);
    claims.is_optional = relation.optional || relation.parts;
    if (is_defined) claims.made.emplace(std::pair(*speaker, id), statement());
}

void Hierarchy::add_owner(const std::string& part, const std::string& owner, Statement statement) {
    owners_.speakers.insert(part);
    owners_.is_optional = true;
    owners_.made.emplace(std::pair(part, owner), std::move(statement));
}

void Hierarchy::check_agreement(const Report& report) const {
    const auto check = [&](const Claims& claims, const Claims& answers, Defect::Kind kind, std::string_view wording) {
        const bool speaker_is_below = &claims == &parents_ || &claims == &owners_;
        for (const auto& [pair, statement] : claims.made) {
            const auto& [speaker, other] = pair;
            if (!answers.lacks(other, speaker)) continue;
            report(kind, speaker_is_below ? std::vector{speaker, other} : std::vector{other, speaker},
                   fmt::format(fmt::runtime(wording), speaker, other), statement);
        }
    };
    using enum Defect::Kind;
    check(parents_, children_, unlisted_child, "{} has the parent {}, which does not list it among its children");
    check(children_, parents_, false_child, "{} lists the child {}, which does not have it as its parent");
    check(owners_, parts_, unlisted_part, "{} belongs to {}, which does not list it");
    check(parts_, owners_, false_part, "{} lists the part {}, which belongs to another entity");
}

void Hierarchy::check_repeats(const Report& report) const {
    for (const Claims* claims : {&children_, &parts_}) {
        const std::pair<std::string, std::string>* previous = nullptr;
        for (const auto& [pair, statement] : claims->made) {
            if (previous && *previous == pair)
                report(Defect::Kind::listed_twice, {pair.second, pair.first},
                       fmt::format("{} lists {} twice", pair.first, pair.second), statement);
            previous = &pair;
        }
    }
}

std::map<std::string, Hierarchy::Parent> Hierarchy::find_parents(const Report& report) const {
    std::map<std::string, Parent> parents;
    for (const auto& [pair, statement] : parents_.made)
        parents.try_emplace(pair.first, Parent{pair.second, &statement});
    for (const auto& [pair, statement] : children_.made) {
        const auto& [lister, child] = pair;
        const Parent& first = parents.try_emplace(child, Parent{lister, &statement}).first->second;
        // Where the child names a parent, check_agreement has said which of the two is wrong.
        if (first.id != lister && !parents_.speakers.contains(child))
            report(Defect::Kind::second_parent, {child},
                   fmt::format("{} has two parents: {} and {}", child, first.id, lister), statement);
    }
    for (const auto& [root, statement] : roots_) {
        if (const auto parent = parents.find(root); parent != parents.end())
            report(Defect::Kind::second_parent, {root},
                   fmt::format("{} is listed as a root, but has the parent {}", root, parent->second.id), statement);
    }
    return parents;
}

/// Climbs from each entity until it meets one that an earlier climb has passed, so each is visited once.
void Hierarchy::check_cycles(const std::map<std::string, Parent>& parents, const Report& report) {
    std::set<std::string_view> passed;
    for (auto start = parents.begin(); start != parents.end(); ++start) {
        std::vector<std::string> climb;
        auto at = start;
        for (; at != parents.end() && passed.insert(at->first).second; at = parents.find(at->second.id))
            climb.push_back(at->first);
        if (at == parents.end()) continue;
        climb.erase(climb.begin(), std::ranges::find(climb, at->first));
        if (climb.empty()) continue;
        constexpr std::size_t longest_chain_shown = 80;
        std::string message =
            fmt::format("cycle: {} is its own ancestor ({})", at->first,
                        abbreviate(join(climb, " under ") + " under " + at->first, longest_chain_shown));
        report(Defect::Kind::cycle, std::move(climb), std::move(message), *at->second.statement);
    }
}

void Hierarchy::check(const Report& report) const {
    check_agreement(report);
    check_repeats(report);
    check_cycles(find_parents(report), report);
}

}  // namespace reflectdiff
