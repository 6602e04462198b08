#include "reflect/rules.hpp"

#include <algorithm>

#include "reflect/type.hpp"
#include "syntax/keys.hpp"
#include "base/text.hpp"

namespace reflectdiff {
namespace {

bool matches_every_entry(const Step& step) {
    return step.kind == Step::Kind::any_depth || step.kind == Step::Kind::any_index ||
           (step.kind == Step::Kind::glob && step.name == "*");
}

/// `[id=7]` also finds the string "7", since a user who types it cannot be asked to know.
bool matches_conditions(const Step& step, const KeyFields& fields, const Node& element) {
    // Most conditions compare one field with a word, and most such fields hold a string.
    const Path& path = fields.paths()[0];
    const Node* field = path.size() == 1 && path[0].kind == Step::Kind::key ? element.find(path[0].name) : nullptr;
    const std::string_view first = step.where[0].value;
    if (field && field->dialect().is_ordinary_string(*field) && field->tag().empty() && !contains(first, '\\')) {
        if (field->text() != (first.starts_with('"') ? first.substr(1, first.size() - 2) : first)) return false;
    }
    return std::ranges::equal(step.where, fields.step_for(element).where,
                              [](const Condition& wanted, const Condition& found) {
                                  return wanted.value == found.value || '"' + wanted.value + '"' == found.value;
                              });
}

/// An entry of a container, opened once for all the steps that are tried on it.
class EntryToMatch {
public:
    EntryToMatch(const Node& container, std::size_t index, std::size_t shown_index)
        : container_(container), index_(index), shown_index_(shown_index) {
        if (container.is_map()) name_ = key_name(container.key(index), scratch_);
    }

    bool matches(const Step& step, const KeyFields& fields) {
        switch (step.kind) {
            case Step::Kind::key:
            case Step::Kind::complex_key: return name_ == step.name && container_.is_map();
            case Step::Kind::glob: return container_.is_map() && matches_glob(step.name, name_);
            case Step::Kind::index: return container_.is_list() && shown_index_ == step.index;
            case Step::Kind::where: return container_.is_list() && matches_conditions(step, fields, element());
            default: return false;
        }
    }

private:
    const Node& element() {
        if (!element_) element_.emplace(container_.value(index_));
        return **element_;
    }

    const Node& container_;
    std::size_t index_;
    std::size_t shown_index_;
    std::string scratch_;
    std::string_view name_;
    std::optional<ScopedUnfold> element_;
};

/// A step with no `#n` matches every repeat.
bool is_right_repeat(const Step& step, const KeyFields& fields, const Node& container, std::size_t index) {
    if (step.nth == 0) return true;
    std::size_t before = 0;
    for (std::size_t i = 0; i < index; ++i) before += EntryToMatch(container, i, i).matches(step, fields) ? 1 : 0;
    return before == step.nth;
}

}  // namespace

const RuleState* RuleSet::start() const {
    if (rules_.empty()) return nullptr;
    std::vector<Position> positions;
    positions.reserve(rules_.size());
    for (std::size_t rule = 0; rule < rules_.size(); ++rule) positions.push_back({rule, 0});
    return intern(std::move(positions));
}

const RuleState* RuleSet::next(const RuleState& state, const Node& container, std::size_t index,
                               std::size_t shown_index) const {
    const Entry entry = container.is_map() ? Entry::key : is_wrapper(container) ? Entry::wrapped : Entry::element;
    RuleState::Link* link = &state.otherwise_.at(static_cast<std::size_t>(entry));
    std::size_t count = 0;
    EntryToMatch candidate(container, index, shown_index);
    const auto matches = [&](const RuleState::Edge& edge) {
        return candidate.matches(*edge.step, edge.fields) && is_right_repeat(*edge.step, edge.fields, container, index);
    };
    for (const RuleState::Edge& edge : state.edges_) {
        if (!matches(edge)) continue;
        link = &edge.target;
        ++count;
    }
    const bool cacheable = count == 0 || (count == 1 && entry != Entry::wrapped);
    const RuleState* target = cacheable ? link->load(std::memory_order_acquire) : nullptr;
    if (!target) {
        std::vector<const Step*> matched;
        for (const RuleState::Edge& edge : state.edges_) {
            if (matches(edge)) matched.push_back(edge.step);
        }
        target = advance(state, entry, matched);
        if (cacheable) link->store(target, std::memory_order_release);
    }
    return target->positions_.empty() ? nullptr : target;
}

const RuleState* RuleSet::advance(const RuleState& state, Entry entry, const std::vector<const Step*>& matched) const {
    std::vector<Position> positions;
    for (const Position& position : state.positions_) {
        const Path& pattern = rules_[position.rule].pattern;
        // A pattern may name the `[0]` of `Some(x)` or leave it out, so that it serves for JSON and RON alike.
        if (entry == Entry::wrapped) positions.push_back(position);
        if (position.step == pattern.size()) continue;
        const Step& step = pattern[position.step];
        if (step.kind == Step::Kind::any_depth) {
            positions.push_back(position);
        } else if (matches_every_entry(step)
                       ? (step.kind == Step::Kind::glob) == (entry == Entry::key)
                       : std::ranges::any_of(matched, [&](const Step* other) { return *other == step; })) {
            positions.push_back({position.rule, position.step + 1});
        }
    }
    return intern(std::move(positions));
}

const RuleState* RuleSet::intern(std::vector<Position> positions) const {
    for (std::size_t i = 0; i < positions.size(); ++i) {
        const auto [rule, step] = positions[i];
        const Path& pattern = rules_[rule].pattern;
        if (step < pattern.size() && pattern[step].kind == Step::Kind::any_depth) positions.push_back({rule, step + 1});
    }
    std::ranges::sort(positions, std::greater<>());
    positions.erase(std::ranges::unique(positions).begin(), positions.end());

    const std::scoped_lock lock(mutex_);
    std::unique_ptr<RuleState>& state = states_[positions];
    if (state) return state.get();
    state = std::make_unique<RuleState>();
    for (const Position& position : positions) {
        const auto& [pattern, attributes] = rules_[position.rule];
        state->reachable_features.add_all(attributes.features());
        if (attributes.type) state->reachable_features.add_all(attributes.type->reachable_features);
        if (position.step == pattern.size()) {
            state->attributes.inherit(attributes);
            continue;
        }
        state->reaches_only |= attributes.only;
        state->reaches_definitions |= attributes.defines || (attributes.type && attributes.type->reaches_definitions);
        state->reaches_open_parts |= attributes.described == false || attributes.type;
        state->reaches_references |=
            attributes.refers || attributes.counts || (attributes.type && attributes.type->reaches_references);
        const Step& step = pattern[position.step];
        const auto is_same = [&](const RuleState::Edge& edge) { return *edge.step == step; };
        if (matches_every_entry(step) || std::ranges::any_of(state->edges_, is_same)) continue;
        RuleState::Edge& edge = state->edges_.emplace_back();
        edge.step = &step;
        edge.fields = KeyFields(step);
    }
    state->positions_ = std::move(positions);
    return state.get();
}

}  // namespace reflectdiff
