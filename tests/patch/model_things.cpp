// Every thing has a position that no other thing ever had, since nobody could tell two things apart that traded all
// their values. Its kind, `hp` and `lives` are shared with many others, and `lives` is often equal to some id.
#include <algorithm>
#include <array>
#include <optional>

#include <fmt/format.h>

#include "patch/model.hpp"

namespace reflectdiff::test::model {
namespace {

using Identity = std::size_t;
constexpr Identity nobody = 0;

enum Field : std::uint8_t { x_field, y_field, hp_field, lives_field, name_field, target_field, field_count };

struct Thing {
    Identity identity = nobody;
    std::size_t id = 0;
    std::size_t kind = 0;
    /// A name of 0 is none. The target is an Identity.
    std::array<std::size_t, field_count> fields{};
};

struct Things {
    std::vector<Thing> all;
    bool has_moves = false;

    [[nodiscard]] const Thing* find(Identity identity) const {
        const auto found = std::ranges::find(all, identity, &Thing::identity);
        return found == all.end() ? nullptr : &*found;
    }
    [[nodiscard]] bool has_id(std::size_t id) const { return std::ranges::find(all, id, &Thing::id) != all.end(); }
    /// The thing before or after `thing` here, among those that `among` has too.
    [[nodiscard]] Identity neighbour(const Thing& thing, std::ptrdiff_t step, const Things& among) const {
        for (auto i = &thing - all.data() + step; i >= 0 && i < std::ssize(all); i += step) {
            if (among.find(all[i].identity)) return all[i].identity;
        }
        return nobody;
    }
    [[nodiscard]] bool are_adjacent(Identity left, Identity right) const {
        if ((left != nobody && !find(left)) || (right != nobody && !find(right))) return false;
        return (left == nobody ? all.data() : find(left) + 1) ==
               (right == nobody ? all.data() + all.size() : find(right));
    }
    /// Whether each two things that both have are in the same order.
    [[nodiscard]] bool has_order_of(const Things& other) const {
        std::vector<const Thing*> places;
        for (const Thing& thing : other.all) {
            if (const Thing* here = find(thing.identity)) places.push_back(here);
        }
        return std::ranges::is_sorted(places);
    }
};

/// The texts between the commas of the first list or map of things.
std::vector<std::string> split_things(const std::string& text) {
    std::vector<std::string> parts(1);
    int depth = 0;
    for (std::size_t i = text.find_first_of("[{", text.find("entities")) + 1; i < text.size(); ++i) {
        const char c = text[i];
        depth += c == '[' || c == '{' || c == '(' ? 1 : c == ']' || c == '}' || c == ')' ? -1 : 0;
        if (depth < 0) break;
        c == ',' && depth == 0 ? void(parts.emplace_back()) : void(parts.back() += c);
    }
    return parts;
}

class ThingTrial : public Trial {
public:
    ThingTrial(Family family, Dice& dice) : family_(family), dice_(dice) {
        for (std::size_t count = 8 + dice.below(12); count > 0; --count) old_.all.push_back(spawn(old_));
        for (Thing& thing : old_.all) thing.fields[target_field] = has_ids() && dice.one_in(3) ? any_of(old_) : nobody;
        middle_ = edited(old_);
        new_ = dice.one_in(2) ? edited(middle_) : middle_;
        other_ = edited(old_);
        for (std::size_t more = dice.below(3); more > 0; --more) other_ = edited(other_);
    }

    [[nodiscard]] Files files() const override { return {text(old_), text(middle_), text(new_), text(other_)}; }

    [[nodiscard]] Verdict verdict() const override {
        const bool is_free = expected() && (has_ids() || places_remain());
        return {is_free, is_free && (!has_ids() || ids_hold())};
    }

    [[nodiscard]] bool is_right(const std::string& result) const override {
        const std::optional<Things> wanted = expected();
        const std::vector<std::string> parts = split_things(result);
        if (!wanted || parts.size() != wanted->all.size()) return false;
        Things found;
        for (const std::string& part : parts) {
            const auto thing = std::ranges::find_if(wanted->all, [&](const Thing& each) {
                return part.find(std::to_string(each.fields[x_field])) != std::string::npos;
            });
            if (thing == wanted->all.end() || found.find(thing->identity)) return false;
            const std::size_t id = has_ids() ? std::stoul(part.substr(part.find_first_of("0123456789"))) : 0;
            if (has_ids() && found.has_id(id)) return false;
            found.all.emplace_back(*thing).id = id;
        }
        if (text(found) != result) return false;
        return has_ids() ||
               ((other_.has_moves || found.has_order_of(new_)) && (new_.has_moves || found.has_order_of(other_)));
    }

private:
    [[nodiscard]] bool has_ids() const { return family_ == Family::worlds || family_ == Family::guessed_ids; }
    [[nodiscard]] bool has_names() const { return has_ids() || family_ == Family::no_ids; }
    [[nodiscard]] std::size_t fresh() { return ++counter_; }
    [[nodiscard]] Identity any_of(const Things& things) { return things.all[dice_.below(things.all.size())].identity; }

    /// It takes the lowest free id.
    Thing spawn(const Things& things) {
        const bool is_near_twin = family_ == Family::near_twins;
        Thing thing{fresh(), 1, is_near_twin ? 0 : dice_.below(4)};
        thing.fields = {fresh(),
                        is_near_twin ? 70 : fresh(),
                        50 + dice_.below(2),
                        is_near_twin ? 3 : 1 + dice_.below(3),
                        has_names() && dice_.one_in(2) ? fresh() : 0,
                        nobody};
        // In a world the kind is the label of a thing with no name, and a label that is unique counts as a name.
        const auto has_this_label = [&](const Thing& each) {
            return each.kind == thing.kind && each.fields[name_field] == 0;
        };
        if (family_ == Family::worlds && &things != &old_ &&
            (std::ranges::count_if(old_.all, has_this_label) < 2 || std::ranges::none_of(things.all, has_this_label)))
            thing.fields[name_field] = fresh();
        while (things.has_id(thing.id)) ++thing.id;
        return thing;
    }

    void change_a_field(Thing& thing, const Things& things) {
        const auto field = dice_.pick(
            {x_field, y_field, hp_field, hp_field, hp_field, lives_field, name_field, target_field, target_field});
        if (field == target_field && has_ids()) {
            thing.fields[field] = any_of(things);
        } else if (field == lives_field) {
            thing.fields[field] = 1 + dice_.below(3);
        } else if (field == x_field || (field == y_field && family_ != Family::near_twins) ||
                   (field == name_field && thing.fields[field] != 0)) {
            thing.fields[field] = fresh();
        } else {
            thing.fields[hp_field] = 50 + dice_.below(9);
        }
    }

    static void despawn(Things& things, std::size_t index) {
        const Identity gone = things.all[index].identity;
        things.all.erase(things.all.begin() + static_cast<std::ptrdiff_t>(index));
        for (Thing& thing : things.all) {
            if (thing.fields[target_field] == gone) thing.fields[target_field] = nobody;
        }
    }

    void renumber(Things& things) {
        if (dice_.one_in(2)) dice_.shuffle(things.all);
        for (std::size_t i = 0; i < things.all.size(); ++i) things.all[i].id = i + 1;
    }

    Things edited(Things things) {
        const std::size_t index = dice_.below(things.all.size());
        const Thing chosen = things.all[index];
        const auto insert = [&](std::size_t at, const Thing& thing) {
            things.all.insert(things.all.begin() + static_cast<std::ptrdiff_t>(at), thing);
        };
        switch (dice_.below(10)) {
            case 0: despawn(things, index); break;
            case 1: insert(dice_.below(things.all.size() + 1), spawn(things)); break;
            case 2:
                // Another thing takes its place, and has the same state.
                despawn(things, index);
                insert(index, spawn(things));
                things.all[index].fields[hp_field] = chosen.fields[hp_field];
                things.all[index].fields[lives_field] = chosen.fields[lives_field];
                // With one value of its own, it would be that thing with the value edited.
                if (family_ == Family::near_twins) things.all[index].fields[y_field] = fresh();
                break;
            case 3:
                if (has_ids()) {
                    renumber(things);
                } else {
                    despawn(things, index);
                    insert(dice_.below(things.all.size() + 1), chosen);
                    things.has_moves = true;
                }
                break;
            default: change_a_field(things.all[index], things);
        }
        if (has_ids()) std::ranges::sort(things.all, {}, &Thing::id);
        return things;
    }

    [[nodiscard]] std::string text(const Thing& thing, const Things& things) const {
        static constexpr std::array kinds{"Door", "Chest", "Orc", "Rat"};
        const auto& [x, y, hp, lives, name, target] = thing.fields;
        const char* kind = kinds.at(thing.kind);
        if (family_ == Family::tuples) return fmt::format(R"(["{}",{},{},{},{}])", kind, x, y, hp, lives);
        if (family_ == Family::variants) return fmt::format("{}(x:{},y:{},hp:{},lives:{})", kind, x, y, hp, lives);
        std::string state = fmt::format(R"("x":{},"y":{},"hp":{},"lives":{})", x, y, hp, lives);
        if (has_ids()) state += R"(,"target":)" + (target == nobody ? "null" : std::to_string(things.find(target)->id));
        if (family_ == Family::worlds) {
            return fmt::format(R"("{}":{{"components":{{"bevy_ecs::name::Name":"{}{}","game::State":{{{}}}}}}})",
                               thing.id, kind, name == 0 ? "" : std::to_string(name), state);
        }
        return fmt::format(R"({{{}{}"kind":"{}",{}}})", has_ids() ? fmt::format(R"("id":{},)", thing.id) : "",
                           name == 0 ? "" : fmt::format(R"("name":"n{}",)", name), kind, state);
    }

    [[nodiscard]] std::string text(const Things& things) const {
        std::string list;
        for (const Thing& thing : things.all) list += (list.empty() ? "" : ",") + text(thing, things);
        if (family_ == Family::worlds) return R"({"resources":{},"entities":{)" + list + "}}";
        return family_ == Family::variants ? "(entities:[" + list + "])" : R"({"entities":[)" + list + "]}";
    }

    /// The things of the right result, in no order and with no ids; nothing if the edits collide.
    [[nodiscard]] std::optional<Things> expected() const {
        Things result = other_;
        for (const Thing& was : old_.all) {
            const Thing* is = new_.find(was.identity);
            if (is && is->fields == was.fields) continue;
            const auto mine = std::ranges::find(result.all, was.identity, &Thing::identity);
            if (mine == result.all.end() || (!is && mine->fields != was.fields)) return std::nullopt;
            for (std::size_t f = 0; is && f < field_count; ++f) {
                if (is->fields.at(f) == was.fields.at(f)) continue;
                if (mine->fields.at(f) != was.fields.at(f)) return std::nullopt;
                mine->fields.at(f) = is->fields.at(f);
            }
            if (!is) result.all.erase(mine);
        }
        for (const Thing& thing : new_.all) {
            if (!old_.find(thing.identity)) result.all.push_back(thing);
        }
        const auto dangles = [&](const Thing& thing) {
            return thing.fields[target_field] != nobody && !result.find(thing.fields[target_field]);
        };
        return std::ranges::any_of(result.all, dangles) ? std::nullopt : std::optional(result);
    }

    /// Whether things that the patch parts, by putting another between them, are still next to each other.
    [[nodiscard]] bool places_remain() const {
        return std::ranges::all_of(new_.all, [&](const Thing& thing) {
            const Identity left = new_.neighbour(thing, -1, old_);
            const Identity right = new_.neighbour(thing, 1, old_);
            const Thing* was = old_.find(thing.identity);
            if (!was) return other_.are_adjacent(left, right);
            const bool has_moved =
                new_.has_moves && left != old_.neighbour(*was, -1, new_) && right != old_.neighbour(*was, 1, new_);
            return !has_moved || (other_.find(thing.identity) && other_.are_adjacent(left, right));
        });
    }

    /// Whether each id that the patch adds, deletes, changes or has in a reference means the same in `other`.
    [[nodiscard]] bool ids_hold() const {
        const auto keeps_id = [&](Identity identity, const Things& side) {
            const Thing* was = old_.find(identity);
            return !was || (side.find(identity) && side.find(identity)->id == was->id);
        };
        const auto target_holds = [&](const Thing& thing) { return keeps_id(thing.fields[target_field], other_); };
        const auto is_renumbered = [&](const Thing& thing) { return !keeps_id(thing.identity, new_); };
        if (std::ranges::any_of(new_.all, is_renumbered)) {
            return other_.all.size() == old_.all.size() && std::ranges::all_of(old_.all, [&](const Thing& was) {
                       return keeps_id(was.identity, other_) &&
                              other_.find(was.identity)->fields[target_field] == was.fields[target_field];
                   });
        }
        for (const Thing& was : old_.all) {
            const Thing* is = new_.find(was.identity);
            if (!is && !(keeps_id(was.identity, other_) && target_holds(was))) return false;
            if (is && is->fields[target_field] != was.fields[target_field] && !(target_holds(was) && target_holds(*is)))
                return false;
        }
        return std::ranges::all_of(new_.all, [&](const Thing& is) {
            return old_.find(is.identity) || ((old_.has_id(is.id) || !other_.has_id(is.id)) && target_holds(is));
        });
    }

    Family family_;
    Dice& dice_;
    std::size_t counter_ = 1000;
    Things old_;
    Things middle_;
    Things new_;
    Things other_;
};

}  // namespace

std::unique_ptr<Trial> trial_of_things(Family family, Dice& dice) {
    return std::make_unique<ThingTrial>(family, dice);
}

}  // namespace reflectdiff::test::model
