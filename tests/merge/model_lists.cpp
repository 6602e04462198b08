#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "merge/model.hpp"

namespace reflectdiff::test::model {
namespace {

enum class Family { distinct, twins, tuples };
constexpr std::array list_fields{"type", "x", "y", "hp", "gold"};
constexpr std::array list_kinds{"door", "chest", "goblin"};

struct List {
    Things things;
    std::vector<std::size_t> order;
    bool has_moves = false;

    [[nodiscard]] bool is_before(std::size_t a, std::size_t b) const {
        return std::ranges::find(order, a) < std::ranges::find(order, b);
    }
};

/// An edit gives a value that nothing had before. Otherwise two histories could give the same files.
class ListHistory {
public:
    ListHistory(Dice& dice, Family family) : dice_(dice), family_(family) {}

    List start() {
        List list;
        for (std::size_t count = 2 + dice_.below(9); count > 0; --count) {
            Fields fields = fresh_fields();
            if (family_ == Family::twins) fields = {0, dice_.one_in(4) ? 1 : fields[1], 7, 30, 0};
            list.things[next_] = fields;
            list.order.push_back(next_++);
        }
        return list;
    }

    List edited(List list) {
        for (std::size_t edits = 1 + dice_.below(3); edits > 0 && !list.order.empty(); --edits) {
            const auto place = list.order.begin() + static_cast<std::ptrdiff_t>(dice_.below(list.order.size()));
            const std::size_t thing = *place;
            const std::size_t deed = dice_.below(8);
            const bool has_twin = list.things[thing][1] == 1;
            if (deed == 0) {
                list.things.erase(thing);
                list.order.erase(place);
            } else if (deed == 1) {
                list.things[next_] = fresh_fields();
                list.order.insert(place + static_cast<std::ptrdiff_t>(dice_.below(2)), next_++);
            } else if (deed == 2 && !has_twin) {
                list.order.erase(place);
                list.order.insert(list.order.begin() + static_cast<std::ptrdiff_t>(dice_.below(list.order.size() + 1)),
                                  thing);
                list.has_moves = true;
            } else {
                list.things[thing][2 + dice_.below(3)] = next_++;
            }
        }
        return list;
    }

private:
    Fields fresh_fields() {
        Fields fields{family_ == Family::twins ? 0 : dice_.below(list_kinds.size())};
        while (fields.size() < list_fields.size()) fields.push_back(next_++);
        return fields;
    }

    Dice& dice_;
    Family family_;
    std::size_t next_ = 100;
};

std::string list_text(const List& list, Family family) {
    std::vector<std::string> elements;
    for (const std::size_t thing : list.order) {
        const Fields& f = list.things.at(thing);
        elements.push_back(family == Family::tuples
                               ? fmt::format("[{}]", fmt::join(f, ", "))
                               : fmt::format(R"({{"type": "{}", "x": {}, "y": {}, "hp": {}, "gold": {}}})",
                                             list_kinds.at(f[0]), f[1], f[2], f[3], f[4]));
    }
    return fmt::format("{{\"things\": [\n  {}\n]}}\n", fmt::join(elements, ",\n  "));
}

std::vector<Fields> elements_in(const std::string& text) {
    std::vector<Fields> elements;
    for (const Scalar& scalar : scalars_in(text)) {
        if (elements.empty() || elements.back().size() == list_fields.size()) elements.emplace_back();
        const auto kind = std::ranges::find(list_kinds, scalar.text);
        elements.back().push_back(kind != list_kinds.end() ? kind - list_kinds.begin() : std::stoull(scalar.text));
    }
    return elements;
}

using Precedence = std::vector<std::pair<std::size_t, std::size_t>>;

/// Two old things stand as a side changed them, or else as they stood. A new one keeps its place among the things of
/// its side, unless the other side moved things about.
Precedence required_order(const List& base, const List& ours, const List& theirs, const Things& merged) {
    Precedence pairs;
    for (const auto& first : merged) {
        for (const auto& second : merged) {
            const std::size_t a = first.first;
            const std::size_t b = second.first;
            const auto has_both = [&](const List& list) { return list.things.contains(a) && list.things.contains(b); };
            const auto says_before = [&](const List& list) { return has_both(list) && list.is_before(a, b); };
            const bool is_required =
                has_both(base) ? says_before(says_before(ours) == says_before(base) ? theirs : ours)
                               : (says_before(ours) && !theirs.has_moves) || (says_before(theirs) && !ours.has_moves);
            if (is_required) pairs.emplace_back(a, b);
        }
    }
    return pairs;
}

/// Whether `waiting` can be put in an order that keeps `pairs`, and that reads as `elements` unless that is null.
bool can_be_ordered(Things waiting, const Precedence& pairs, const std::vector<Fields>* elements) {
    if (elements && elements->size() != waiting.size()) return false;
    for (std::size_t place = 0; !waiting.empty(); ++place) {
        const auto may_come_next = [&](const Things::value_type& thing) {
            const auto holds_it_back = [&](const auto& pair) {
                return pair.second == thing.first && waiting.contains(pair.first);
            };
            return (!elements || (*elements)[place] == thing.second) && std::ranges::none_of(pairs, holds_it_back);
        };
        const auto next = std::ranges::find_if(waiting, may_come_next);
        if (next == waiting.end()) return false;
        waiting.erase(next);
    }
    return true;
}

Trial list_trial(Dice& dice, Family family) {
    ListHistory history(dice, family);
    const List base = history.start();
    const List ours = history.edited(base);
    const List theirs = history.edited(base);
    Trial trial{list_text(base, family), list_text(ours, family), list_text(theirs, family)};
    const Things merged = merged_things(base.things, ours.things, theirs.things, trial.is_mergeable);
    const Precedence pairs = required_order(base, ours, theirs, merged);
    trial.is_mergeable &= can_be_ordered(merged, pairs, nullptr);
    trial.is_right = [=](const std::string& text) {
        const std::vector<Fields> elements = elements_in(text);
        return can_be_ordered(merged, pairs, &elements);
    };
    return trial;
}

}  // namespace

Trial list_without_ids(Dice& dice) {
    return list_trial(dice, Family::distinct);
}

Trial near_twins(Dice& dice) {
    return list_trial(dice, Family::twins);
}

Trial list_of_tuples(Dice& dice) {
    return list_trial(dice, Family::tuples);
}

}  // namespace reflectdiff::test::model
