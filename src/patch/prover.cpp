#include "patch/prover.hpp"

#include <algorithm>

#include "base/number.hpp"
#include "base/text.hpp"
#include "reflect/identity_marks.hpp"
#include "syntax/equality.hpp"
#include "syntax/keys.hpp"

namespace reflectdiff {
namespace {

/// In a container with more entries than this, only a few lookalikes are told apart, so that the work stays small.
constexpr std::size_t large_container = 1000;
constexpr std::size_t most_lookalikes_when_large = 4;
constexpr std::size_t most_leaves = 64;
constexpr std::size_t most_traits = 3;
constexpr std::size_t longest_mark = 80;

/// Visits the first strings and numbers of a value, each with its path and a hash of both.
class LeafWalk {
public:
    using Visit = std::function<void(const Path&, const Node&, Leaf)>;

    LeafWalk(const Node& node, Visit visit) : visit_(std::move(visit)) { walk(node, 0); }

private:
    void walk(const Node& node, Hash place) {
        constexpr std::size_t deepest = 6;
        if (!node.is_container()) {
            if (node.shape() != Shape::string && node.shape() != Shape::number) return;
            ++seen_;
            return visit_(path_, node, {place, combine(place, hash_scalar(node.shape(), node.text()))});
        }
        const ScopedUnfold open(node);
        for (std::size_t i = 0; i < open->size() && seen_ < most_leaves && path_.size() < deepest; ++i) {
            if (open->is_map() && open->key(i).is_container()) continue;
            path_.push_back(Steps(*open, nullptr, false)(i));
            walk(open->value(i), combine(place, open->is_map() ? hash_of(path_.back()) : i));
            path_.pop_back();
        }
    }

    Visit visit_;
    Path path_;
    std::size_t seen_ = 0;
};

/// The field's value, if both versions have the same and it is short.
std::optional<Condition> lasting_field(const Path& path, const Node& before, const Node& after) {
    const KeyFields field({path});
    Step step = field.step_for(before);
    if (step.where[0].value.size() > longest_mark || step != field.step_for(after)) return std::nullopt;
    return std::move(step.where[0]);
}

struct LastingMarks {
    std::vector<Condition> marks;  ///< Names first.
    bool has_name = false;
    bool has_lost_one = false;  ///< The patch changes a name or a sort.
};

LastingMarks lasting_marks(SurveyedEntry before, SurveyedEntry after) {
    using Kind = IdentityMark::Kind;
    const bool is_sure = before.survey.addressing() == Addressing::sure;
    constexpr std::size_t most_fields_of_a_variant = 256;
    if (is_sure && (!before.node().is_map() || before.node().size() > most_fields_of_a_variant)) return {};
    std::vector<IdentityMark> all = identity_marks(before.survey.container(), before.index, &before.survey.key());
    std::ranges::stable_sort(all, {}, &IdentityMark::kind);
    LastingMarks lasting;
    for (const IdentityMark& mark : all) {
        if (mark.kind == Kind::tag || (is_sure && (mark.kind != Kind::sort || is_integer_text(mark.text)))) continue;
        if (mark.kind == Kind::first && before.survey.addressing() == Addressing::guessed_key) continue;
        std::optional<Condition> field = lasting_field(mark.path, before.node(), after.node());
        lasting.has_lost_one |= !field;
        lasting.has_name |= field && mark.kind == Kind::name;
        if (field) lasting.marks.push_back(std::move(*field));
    }
    return lasting;
}

struct Traits {
    std::vector<Condition> lasting;
    std::size_t lost = 0;  ///< Those that the patch changes.
};

/// Values of the entry that none of its lookalikes has on either side.
Traits traits_of(SurveyedEntry before, const std::vector<Index>& old_lookalikes, SurveyedEntry after,
                 const std::vector<Index>& new_lookalikes, const Proof& proof) {
    ContainerSurvey& survey = before.survey;
    const bool has_ids = survey.addressing() != Addressing::index || survey.container().defines();
    Traits traits;
    const LeafWalk walk(before.node(), [&](const Path& path, const Node& scalar, Leaf leaf) {
        if (traits.lasting.size() == most_traits || !survey.is_telling(old_lookalikes, leaf)) return;
        // A reference changes when the entities are renumbered, and another entity may then have its value.
        if (has_ids && survey.find_id(scalar.text())) return;
        std::optional<Condition> trait = lasting_field(path, before.node(), after.node());
        traits.lost += trait ? 0 : 1;
        const auto is_marked = [&](const Condition& mark) { return mark.value == trait->value; };
        if (trait && after.survey.is_telling(new_lookalikes, leaf) && std::ranges::none_of(proof.marks, is_marked))
            traits.lasting.push_back(std::move(*trait));
    });
    return traits;
}

/// Whether the same thing may have another id in another file. A UUID is given once and for all.
bool may_have_other_id(SurveyedEntry entry) {
    const Node& container = entry.survey.container().node();
    if (entry.survey.addressing() == Addressing::index) return true;
    if (container.is_map()) return is_integer_text(key_name(container.key(entry.index)));
    const Step step = entry.survey.key().step_for(entry.node());
    return step.where.size() == 1 && !step.where[0].value.starts_with('"');
}

}  // namespace

ContainerSurvey::ContainerSurvey(const Value& container, const KeyFields* key, Addressing addressing,
                                 ContainerSurvey* earlier)
    : container_(container),
      key_(key ? *key : KeyFields()),
      addressing_(addressing),
      marks_(container.node(), earlier ? &earlier->marks_ : nullptr) {}

std::optional<Index> ContainerSurvey::find_id(std::string_view id) {
    const Node& node = container_.node();
    if (node.is_list() && key_.empty()) {
        const std::uint64_t index = parse_unsigned(id).value_or(node.size());
        return index < node.size() ? std::optional(static_cast<Index>(index)) : std::nullopt;
    }
    if (!ids_) ids_.emplace(identity_hashes(node, key_));
    const auto with_key = [&](std::string json) {
        return ids_->first(hash_of({.kind = Step::Kind::where, .where = {{{}, std::move(json)}}}));
    };
    Index found = node.is_map() ? ids_->first(hash_bytes(id)) : with_key(json_string(id));
    std::string scratch;
    if (found == no_index && node.is_list() && is_integer_text(id))
        found = with_key(std::string(canonical_number(id, scratch)));
    return found == no_index ? std::nullopt : std::optional(found);
}

std::optional<std::vector<Index>> ContainerSurvey::lookalikes(const Proof& proof) {
    const bool is_large = container_.size() > large_container;
    if ((is_large && proof.marks.empty()) || container_.node().is_abridged()) return std::nullopt;
    const std::size_t most = is_large ? most_lookalikes_when_large : large_container;
    std::vector<Index> found = marks_.candidates(proof, most);
    return found.size() > most ? std::nullopt : std::optional(std::move(found));
}

bool ContainerSurvey::is_telling(const std::vector<Index>& lookalikes, Leaf leaf) {
    if (lookalikes.empty()) return false;
    const bool is_large = container_.size() > large_container;
    const auto [group, is_new] = counts_.try_emplace(is_large ? lookalikes[0] : 0);
    Counts& counts = group->second;
    for (std::size_t k = 0; is_new && k < (is_large ? lookalikes.size() : container_.size()); ++k) {
        const LeafWalk walk(container_.node().value(is_large ? lookalikes[k] : k),
                            [&](const Path&, const Node&, Leaf each) {
                                ++counts.holders[each.field];
                                if (++counts.values[each.value] > 1) ++counts.repeats[each.field];
                            });
    }
    return counts.values[leaf.value] == 1 && 4 * counts.repeats[leaf.field] <= counts.holders[leaf.field];
}

std::string tag_to_prove(const Node& node) {
    return node.tag() == "Some" && node.dialect().has_type_names ? std::string() : std::string(node.tag());
}

ProvedEntry prove(SurveyedEntry before, SurveyedEntry after) {
    using By = Proof::By;
    const Addressing addressing = before.survey.addressing();
    LastingMarks lasting = lasting_marks(before, after);
    Proof proof{.tag = tag_to_prove(before.node()), .marks = std::move(lasting.marks)};
    if (addressing == Addressing::sure) return {std::move(proof)};
    const auto by = [&](By way, bool may_be_another = false) {
        proof.by = way;
        return ProvedEntry{std::move(proof), may_be_another || lasting.has_lost_one};
    };
    const By whole = addressing == Addressing::index ? By::address : By::content;
    const bool trusts_key = addressing == Addressing::guessed_key && !lasting.has_lost_one;
    if (!may_have_other_id(before)) return by(By::address);
    if (trusts_key && proof.marks.empty() && proof.tag.empty()) return by(By::key);

    const auto old_lookalikes = before.survey.lookalikes(proof);
    const auto new_lookalikes = old_lookalikes ? after.survey.lookalikes(proof) : std::nullopt;
    if (!old_lookalikes || !new_lookalikes) return by(trusts_key ? By::key : whole);
    const bool is_alone = old_lookalikes->size() == 1 && new_lookalikes->size() == 1 && !lasting.has_lost_one;
    if (is_alone && lasting.has_name) return by(By::marks);

    Traits traits = traits_of(before, *old_lookalikes, after, *new_lookalikes, proof);
    // One trait cannot show whether a thing was edited or replaced, so it adds nothing to marks that are unique.
    const bool has_unique_marks = is_alone && !(proof.marks.empty() && proof.tag.empty());
    if (traits.lasting.size() > (lasting.has_lost_one || has_unique_marks ? 1 : 0)) {
        proof.traits = std::move(traits.lasting);
        return by(By::traits);
    }
    if (!has_unique_marks || (traits.lasting.empty() && traits.lost > 1))
        return by(whole, !is_alone || traits.lost > 1);
    return by(addressing == Addressing::index ? By::marks : By::address);
}

}  // namespace reflectdiff
