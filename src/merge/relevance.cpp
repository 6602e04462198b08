#include "merge/relevance.hpp"

#include <algorithm>
#include <set>

#include "base/number.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "merge/ranks.hpp"
#include "reflect/entities.hpp"
#include "syntax/keys.hpp"

namespace reflectdiff {
namespace {

/// Where an object stands among the others.
struct Standing {
    std::set<std::pair<std::string, std::string>> links{};  ///< Each child that it speaks of, with its parent.
    const Formula* rank_formula = nullptr;
    std::string rank{};
    std::string rank_parent{};
};

Standing standing_of(const Value& object) {
    Standing standing;
    const std::string own_id(object.node().identity());
    for_each_reference(object, {}, [&](const Reference& reference) {
        const Attributes* relation = reference.is_key ? nullptr : reference.value.relation();
        if (relation && relation->parent) standing.links.emplace(own_id, reference.id());
        if (relation && relation->children) standing.links.emplace(reference.id(), own_id);
    });
    if (const std::optional<Value> rank = rank_of(object)) {
        standing.rank_formula = rank->formula();
        standing.rank = rank->node().text();
        standing.rank_parent = parent_for_rank(object.node(), *rank->formula()).value_or("");
    }
    return standing;
}

class RelevanceFinder {
public:
    RelevanceFinder(const ObjectStreams& streams, const Triple& roots)
        : streams_(streams), roots_(roots), found_{std::vector(streams.objects(Side::base).size(), Relevance::none)} {}

    RelevantObjects run() {
        // The style of a file is taken from its first objects, and its last one may lack a line break.
        constexpr Index first_objects = 16;
        for (Index i = 0; i < std::min(first_objects, base_size()); ++i) need(i, Relevance::whole);
        for (const Side side : all_files) need(streams_.source(side, size_of(side) - 1), Relevance::whole);
        for (const Side side : ours_and_theirs) {
            look_at_changes(side);
            keep_order_visible(side);
        }
        keep_families_whole();
        for (Index i = 0; i < base_size(); ++i) {
            if (found_.of_base[i] == Relevance::whole) need_ids_in(streams_.text_of(Side::base, i));
        }
        return std::move(found_);
    }

private:
    [[nodiscard]] Index size_of(Side side) const { return static_cast<Index>(streams_.objects(side).size()); }
    [[nodiscard]] Index base_size() const { return size_of(Side::base); }

    void need(Index base, Relevance relevance) {
        if (base != no_index) found_.of_base[base] = std::max(found_.of_base[base], relevance);
    }

    /// Any number may be an id. To take one too many costs only a stub.
    void need_ids_in(std::string_view text) {
        for (std::size_t at = 0; at < text.size(); ++at) {
            if (!is_digit(text[at])) continue;
            const std::size_t begin = at > 0 && text[at - 1] == '-' ? at - 1 : at;
            while (at < text.size() && is_digit(text[at])) ++at;
            need(streams_.find_in_base(text.substr(begin, at - begin)), Relevance::id);
        }
    }

    Standing look_at(Side side, Index index) {
        if (index == no_index) return {};
        const Value object = roots_[side].child(index);
        const auto& owner_path = roots_[side].get(&Attributes::owner);
        if (const std::optional<Node> owner = owner_path ? find_at(object.node(), *owner_path) : std::nullopt)
            need(streams_.find_in_base(key_name(*owner)), Relevance::whole);
        if (side != Side::base) need_ids_in(streams_.text_of(side, index));
        return standing_of(object);
    }

    void look_at_change(Side side, Index base, Index heir) {
        need(base, Relevance::whole);
        const Standing before = look_at(Side::base, base);
        const Standing after = look_at(side, heir);
        for (const auto& link : after.links)
            found_.moves_objects[side] |= !before.links.contains(link) && streams_.find_in_base(link.first) != no_index;
        if (before.rank == after.rank && before.rank_parent == after.rank_parent) return;
        for (const Standing* standing : {&before, &after}) {
            if (standing->rank_formula) reranked_[standing->rank_formula].insert(standing->rank_parent);
        }
    }

    void look_at_changes(Side side) {
        for (Index i = 0; i < base_size(); ++i) {
            if (streams_.is_changed(side, i)) look_at_change(side, i, streams_.heir(side, i));
        }
        for (Index j = 0; j < size_of(side); ++j) {
            if (streams_.source(side, j) == no_index) look_at_change(side, no_index, j);
        }
    }

    void keep_order_visible(Side side) {
        const std::span<const Node> objects = streams_.objects(side);
        Index greatest = 0;
        bool is_in_order = true;
        for (Index j = 1; j < objects.size(); ++j) {
            const std::string_view id = objects[j].identity();
            if (is_in_order && !(is_integer_text(id) && id_is_less(objects[j - 1].identity(), id))) {
                is_in_order = false;
                need(streams_.source(side, j - 1), Relevance::id);
                need(streams_.source(side, j), Relevance::id);
            }
            if (is_in_order || id_is_less(objects[greatest].identity(), id)) greatest = j;
        }
        need(streams_.source(side, greatest), Relevance::id);
    }

    /// Nothing lists the objects that have no parent, so this is the one search that opens every object.
    void keep_families_whole() {
        if (reranked_.empty()) return;
        const std::span<const Node> objects = streams_.objects(Side::base);
        constexpr std::size_t portion = 1024;
        run_in_parallel((objects.size() + portion - 1) / portion, [&](std::size_t k) {
            for (std::size_t i = k * portion; i < std::min((k + 1) * portion, objects.size()); ++i) {
                const ScopedUnfold object(objects[i]);
                for (const auto& [formula, parents] : reranked_) {
                    const std::optional<std::string> parent = parent_for_rank(*object, *formula);
                    if (parent && parents.contains(*parent)) found_.of_base[i] = Relevance::whole;
                }
            }
        });
        for (const auto& [formula, parents] : reranked_) {
            for (const std::string& parent : parents) keep_with_its_children(streams_.find_in_base(parent));
        }
    }

    void keep_with_its_children(Index parent) {
        if (parent == no_index) return;
        need(parent, Relevance::whole);
        for (const auto& link : standing_of(roots_.base.child(parent)).links)
            need(streams_.find_in_base(link.first), Relevance::whole);
    }

    const ObjectStreams& streams_;
    const Triple& roots_;
    RelevantObjects found_;
    std::map<const Formula*, std::set<std::string>> reranked_;  ///< The parents of the objects whose ranks changed.
};

}  // namespace

bool allows_abridging(const Reflector& reflector, const Value& root) {
    const auto& key = root.get(&Attributes::key);
    const bool is_by_header = key && key->names() == std::vector<std::string>{"&"};
    if (!is_by_header || !root.defines() || !root.get(&Attributes::stable) || reflector.root_type) return false;
    const auto& unique = root.get(&Attributes::unique);
    if (unique && std::ranges::any_of(*unique, [](const KeyFields& rule) { return rule.paths().size() > 1; }))
        return false;
    return std::ranges::none_of(reflector.rules.rules(), [](const Rule& rule) {
        const Attributes& said = rule.attributes;
        return (said.defines && !rule.pattern.empty()) || said.counts || said.grid || said.type ||
               (said.computed && said.computed->kind == Formula::Kind::count);
    });
}

RelevantObjects find_relevant_objects(const ObjectStreams& streams, const Triple& roots) {
    return RelevanceFinder(streams, roots).run();
}

}  // namespace reflectdiff
