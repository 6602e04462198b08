#include "diff/entities/renumbering.hpp"

#include <algorithm>

#include "base/number.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "syntax/edit/revise.hpp"

namespace reflectdiff {
namespace {

/// For each space, the ids at its sites.
using Tokens = std::vector<std::vector<std::string_view>>;

class SiteFinder {
public:
    explicit SiteFinder(std::span<const RenumberedSpace> spaces) : space_count_(spaces.size()) {
        for (std::size_t space = 0; space < spaces.size(); ++space) {
            for (const IdPattern& site : spaces[space].sites) {
                // The rule only has to say which site it is.
                rules_.add({site.pattern, {.refers = std::to_string(sites_.size())}});
                sites_.emplace_back(space, site.part);
            }
        }
    }

    [[nodiscard]] Tokens find(const Node& root) const {
        Tokens tokens(space_count_);
        if (const RuleState* start = rules_.start()) visit(root, *start, tokens);
        return tokens;
    }

private:
    void visit(const Node& node, const RuleState& state, Tokens& tokens) const {
        if (node.is_alias()) return;
        const ScopedUnfold open(node);
        if (state.attributes.refers) {
            const auto& site = sites_[parse_unsigned(*state.attributes.refers).value()];
            const IdPattern::Part part = site.second;
            const auto add = [&](std::string_view token) {
                if (!token.empty()) tokens[site.first].push_back(token);
            };
            if (part == IdPattern::Part::value) add(id_token(node));
            if (part == IdPattern::Part::anchor && is_integer_text(node.identity())) add(node.identity());
            for (std::size_t i = 0; part == IdPattern::Part::keys && node.is_map() && i < open->size(); ++i)
                add(id_token(unwrapped(open->key(i))));
        }
        constexpr std::size_t worth_sharing = 20'000;
        if (open->size() < worth_sharing) return visit_entries(*open, state, 0, open->size(), tokens);
        Tokens second_half(space_count_);
        run_both(
            node.source().size(), [&] { visit_entries(node, state, 0, node.size() / 2, tokens); },
            [&] { visit_entries(node, state, node.size() / 2, node.size(), second_half); });
        for (std::size_t space = 0; space < space_count_; ++space)
            tokens[space].insert(tokens[space].end(), second_half[space].begin(), second_half[space].end());
    }

    void visit_entries(const Node& node, const RuleState& state, std::size_t begin, std::size_t end,
                       Tokens& tokens) const {
        for (std::size_t i = begin; i < end; ++i) {
            if (const RuleState* next = rules_.next(state, node, i, i)) visit(node.value(i), *next, tokens);
        }
    }

    std::size_t space_count_;
    RuleSet rules_;
    std::vector<std::pair<std::size_t, IdPattern::Part>> sites_;
};

HashIndex index_of(std::span<const std::string_view> ids) {
    std::vector<Hash> hashes(ids.size());
    std::ranges::transform(ids, hashes.begin(), hash_bytes);
    return HashIndex(std::move(hashes));
}

Hash hash_of_set(std::span<const std::string_view> ids) {
    const HashIndex index = index_of(ids);
    Hash sum = 0;
    for (Index i = 0; i < ids.size(); ++i) sum += index.nth(i) == 0 ? index.hashes()[i] : 0;
    return sum;
}

Document replace_tokens(const Document& document, const Tokens& tokens, std::span<const RenumberedSpace> spaces) {
    std::vector<TextEdit> edits;
    for (std::size_t space = 0; space < spaces.size(); ++space) {
        for (const std::string_view token : tokens[space]) {
            if (std::optional<std::string> id = spaces[space].ids.find(token))
                edits.push_back({document.source().span_of(token), std::move(*id)});
        }
    }
    return with_edits(document, std::move(edits));
}

/// Fills in the map of one space, for the ids that the file has at its sites.
void map_ids(RenumberedSpace& space, const SpaceMatch& match, std::span<const std::string_view> tokens,
             StandIns& stand_ins) {
    std::vector<std::string_view> sources;
    std::vector<std::string_view> targets;
    for (const auto& [from, to] : match.pairs) {
        sources.emplace_back(from);
        targets.emplace_back(to);
    }
    targets.insert(targets.end(), match.spawned.begin(), match.spawned.end());
    const HashIndex by_source = index_of(sources);
    const HashIndex by_target = index_of(targets);
    const HashIndex present = index_of(tokens);
    for (Index i = 0; i < tokens.size(); ++i) {
        if (present.nth(i) > 0) continue;
        const Hash hash = present.hashes()[i];
        const Index pair = by_source.first(hash);
        std::string id(tokens[i]);
        if (pair != no_index && by_target.nth(pair) == 0) {
            id = targets[pair];
        } else if (by_target.first(hash) != no_index) {
            id = stand_ins.add(tokens[i]);
        }
        if (id != tokens[i]) space.ids.add(tokens[i], id);
        space.old_ids += hash;
        space.new_ids += hash_bytes(id);
    }
    space.ids.finish();
}

Tokens find_tokens(const Document& document, bool as_stream, const Renumbering& renumbering) {
    return SiteFinder(renumbering.spaces).find(document.root(as_stream));
}

}  // namespace

Renumbering Renumbering::inverse() const {
    Renumbering inverse;
    for (const RenumberedSpace& space : spaces)
        inverse.spaces.push_back({space.name, space.sites, space.ids.inverse(), space.new_ids, space.old_ids});
    return inverse;
}

Renumbered plan_renumbering(const Document& document, bool as_stream, const EntityMatch& match, const Source& other) {
    Renumbering renumbering{.stand_ins = StandIns(document.source().text(), other.text())};
    for (const SpaceMatch& space : match.spaces) renumbering.spaces.push_back({space.space, space.sites});
    const Tokens tokens = find_tokens(document, as_stream, renumbering);
    for (std::size_t space = 0; space < tokens.size(); ++space)
        map_ids(renumbering.spaces[space], match.spaces[space], tokens[space], renumbering.stand_ins);
    Document renumbered = replace_tokens(document, tokens, renumbering.spaces);
    std::erase_if(renumbering.spaces, [](const RenumberedSpace& space) { return space.ids.empty(); });
    return {std::move(renumbering), std::move(renumbered)};
}

std::optional<Document> renumber(const Document& document, bool as_stream, const Renumbering& renumbering) {
    const Tokens tokens = find_tokens(document, as_stream, renumbering);
    for (std::size_t space = 0; space < tokens.size(); ++space) {
        if (hash_of_set(tokens[space]) != renumbering.spaces[space].old_ids) return std::nullopt;
    }
    return replace_tokens(document, tokens, renumbering.spaces);
}

}  // namespace reflectdiff
