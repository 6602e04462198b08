#include "schema/integrity.hpp"

#include <map>
#include <set>

#include <fmt/core.h>

#include "reflect/entities.hpp"
#include "syntax/keys.hpp"

namespace reflectdiff {
namespace {

/// The id of the innermost entity on the way to a value.
std::optional<std::string> owner_of(const Trail& trail) {
    if (!trail.container) return std::nullopt;
    return trail.container->defines() ? id_of(*trail.container, trail.index).text : owner_of(*trail.above);
}

class IntegrityCheck {
public:
    explicit IntegrityCheck(const Document& document) : document_(document) {}

    std::vector<Defect> run(const Value& root) {
        for_each_definition(root, [&](const Value& container, const Trail& trail) { define(container, trail); });
        // A reference that `defines` its space too gives the id of something that stands outside the list of entities.
        for_each_reference(root, {}, [&](const Reference& reference) {
            if (!reference.is_key && reference.value.get(&Attributes::defines))
                ids_[reference.space].insert(key_name(reference.scalar));
        });
        for_each_reference(root, {}, [&](const Reference& reference) { refer(reference); });
        for (const auto& [pair, claim] : claims_[parent]) check_claim(pair.first, pair.second, claim, children);
        for (const auto& [pair, claim] : claims_[children]) check_claim(pair.first, pair.second, claim, parent);
        return std::move(defects_);
    }

private:
    enum Relation { parent, children };
    struct Claim {
        std::string_view source;
        std::string path;
    };

    void report(std::string identity, std::string message, std::string_view source, std::string path) {
        if (!lines_) lines_.emplace(document_.source());
        defects_.push_back({std::move(identity),
                            {std::move(message), lines_->place(document_.source().span_of(source)), std::move(path)}});
    }

    void define(const Value& container, const Trail& trail) {
        std::set<std::string, std::less<>>& ids = ids_[*container.defines()];
        for (std::size_t i = 0; i < container.size(); ++i) {
            const EntityId id = id_of(container, i);
            if (ids.insert(id.text).second) continue;
            report(fmt::format("duplicate {} {}", *container.defines(), id.text),
                   fmt::format("duplicate id: {} is defined twice", id.text),
                   id.token.empty() ? container.node().value(i).source() : id.token,
                   to_string(trail.into(container, i).path()));
        }
    }

    void refer(const Reference& reference) {
        const std::string id = key_name(reference.scalar);
        const Attributes* relation = reference.is_key ? nullptr : reference.value.relation();
        const std::optional<std::string> owner = relation ? owner_of(reference.trail) : std::nullopt;
        const Relation kind = relation && relation->parent ? parent : children;
        if (owner) {
            speaks_[kind].insert(*owner);
            is_optional_[kind] = relation->optional;
        }
        // With no definitions at all, the file is a part of a world, and its references lead elsewhere.
        if ((!reference.is_key && reference.value.refers_to_none()) || ids_.empty()) return;
        if (!ids_[reference.space].contains(id)) {
            const std::string what =
                reference.space == entity_space ? "no entity has" : "none of the " + reference.space + " has";
            report(fmt::format("dangling {} {}", reference.space, id),
                   fmt::format("dangling reference: {} the id {}", what, id), reference.scalar.source(),
                   to_string(reference.trail.path()));
        } else if (owner) {
            claims_[kind].try_emplace({*owner, id},
                                      Claim{reference.scalar.source(), to_string(reference.trail.path())});
        }
    }

    /// `claimant` names `other` as its parent or child, so `other` must name it back.
    void check_claim(const std::string& claimant, const std::string& other, const Claim& claim, Relation answer) {
        const bool may_be_silent =
            speaks_[answer].empty() || (is_optional_[answer] && !speaks_[answer].contains(other));
        if (may_be_silent || claims_[answer].contains({other, claimant})) return;
        const std::string message =
            answer == children
                ? fmt::format("{} has the parent {}, which does not list it among its children", claimant, other)
                : fmt::format("{} lists the child {}, which does not have it as its parent", claimant, other);
        report("hierarchy " + message, message, claim.source, claim.path);
    }

    const Document& document_;
    std::optional<LineIndex> lines_;
    std::map<std::string, std::set<std::string, std::less<>>> ids_;
    std::array<std::map<std::pair<std::string, std::string>, Claim>, 2> claims_;
    std::array<std::set<std::string>, 2> speaks_;  ///< The entities that name a parent, or children.
    std::array<bool, 2> is_optional_{};
    std::vector<Defect> defects_;
};

}  // namespace

std::vector<Defect> check_integrity(const Document& document, const Reflector& reflector) {
    return IntegrityCheck(document).run(reflector.root(document.root()));
}

}  // namespace reflectdiff
