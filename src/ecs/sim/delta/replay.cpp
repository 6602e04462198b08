#include "ecs/sim/delta/replay.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "diff/alignment.hpp"
#include "diff/comparison.hpp"
#include "reflect/entities.hpp"
#include "syntax/equality.hpp"

namespace reflectdiff::sim::delta {
namespace {

using Operation = storage::Change;

/// The lists and maps of entities in one snapshot, by path.
using Collections = std::map<std::string, Value>;

std::optional<Value> value_at(Value value, const Path& path) {
    for (const Step& step : path) {
        const KeyFields fields = step.kind == Step::Kind::where ? KeyFields(step) : KeyFields();
        const Steps steps(value.node(), fields.empty() ? nullptr : &fields, false);
        std::size_t entry = 0;
        while (entry < value.size() && steps(entry) != step) ++entry;
        if (entry == value.size()) return std::nullopt;
        value = value.child(entry);
    }
    return value;
}

struct Guess {
    Path path;
    std::size_t containers = 0;
};

/// Looks only through maps, because a path through a list may name another thing in the next snapshot.
void find_largest_collection(const Node& folded, Path& path, Guess& best) {
    const ScopedUnfold node(folded);
    std::size_t containers = 0;
    for (std::size_t entry = 0; entry < node->size(); ++entry) containers += node->value(entry).is_container() ? 1 : 0;
    // A root such as {"units": [...], "map": {...}} holds the collections; it is one only if they hold nothing.
    const bool is_holder = path.empty() && node->is_map() && containers < 8;
    if (containers > best.containers && !is_holder) best = {path, containers};
    for (std::size_t entry = 0; node->is_map() && entry < node->size(); ++entry) {
        if (!node->value(entry).is_container()) continue;
        path.push_back(key_step(node->key(entry)));
        find_largest_collection(node->value(entry), path, best);
        path.pop_back();
    }
    if (is_holder && containers > 0 && best.containers == 0) best = {path, containers};
}

class Recorder {
public:
    Recorder(const ReplayRequest& request, const Comparison& first) {
        if (!request.entities.empty()) {
            path_ = parse_path(request.entities, "--entities");
        } else if (defined_in(first.old_root()).empty()) {
            Guess guess;
            Path path;
            find_largest_collection(first.old_root().node(), path, guess);
            find_largest_collection(first.new_root().node(), path, guess);
            if (guess.containers > 0) path_ = guess.path;
        }
        for (const auto& [name, collection] : collections_in(first.old_root(), first.old_file)) {
            recording_.paths.push_back(name);
            for (std::size_t entry = 0; entry < collection.size(); ++entry) {
                ids_[name].push_back(spawn());
                recording_.initial.push_back(
                    {ids_[name].back(), Operation::insertion, hash_value(collection.node().value(entry))});
            }
        }
    }

    void add_step(const Comparison& comparison) {
        const Collections before = collections_in(comparison.old_root(), comparison.old_file);
        const Collections after = collections_in(comparison.new_root(), comparison.new_file);
        Hasher hasher(comparison.before.syntax() == comparison.after.syntax());
        std::map<std::string, std::vector<Entity>> next_ids;
        recording_.steps.emplace_back();
        undo_.emplace_back();
        for (const auto& [name, collection] : after) next_ids[name].assign(collection.size(), Entity::placeholder());
        for (const auto& [name, collection] : before) {
            std::vector<Entity>& ids = ids_[name];
            if (ids.size() != collection.size())
                throw unusable(comparison.old_file, "its entities changed when it was converted");
            if (const auto next = after.find(name); next != after.end()) {
                carry_over(collection, next->second, hasher, ids, next_ids[name]);
            }
            for (std::size_t entry = 0; entry < ids.size(); ++entry) {
                if (ids[entry] == Entity::placeholder()) continue;
                note(ids[entry], &collection.node().value(entry), nullptr);
                dead_.push_back(ids[entry]);
            }
        }
        for (auto& [name, ids] : next_ids) {
            for (std::size_t entry = 0; entry < ids.size(); ++entry) {
                if (ids[entry] == Entity::placeholder())
                    note(ids[entry] = spawn(), nullptr, &after.at(name).node().value(entry));
            }
        }
        ids_ = std::move(next_ids);
    }

    Recording finish() && {
        recording_.snapshots = recording_.steps.size() + 1;
        std::ranges::reverse(undo_);
        std::ranges::move(undo_, std::back_inserter(recording_.steps));
        for (Writes& step : recording_.steps) {
            std::ranges::stable_sort(step, {}, [](const Write& write) {
                return write.change == Operation::removal ? 0 : write.change == Operation::insertion ? 1 : 2;
            });
        }
        return std::move(recording_);
    }

private:
    static Error unusable(const Source& file, const std::string& reason, std::string hint = {}) {
        return Error(Diagnostic{
            .message = "cannot replay this snapshot: " + reason, .place = {file.name()}, .hint = std::move(hint)});
    }

    static Collections defined_in(const Value& root) {
        Collections found;
        for_each_definition(root, [&found](const Value& value, const LazyPath& trail) {
            found.emplace(to_string(trail.path()), value);
        });
        return found;
    }

    [[nodiscard]] Collections collections_in(const Value& root, const Source& file) const {
        const std::string hint = "name their list or map with --entities PATH";
        if (!path_) {
            Collections found = defined_in(root);
            if (found.empty()) throw unusable(file, "found no entities in it", hint);
            return found;
        }
        const std::optional<Value> value = value_at(root, *path_);
        if (!value || !value->node().is_container()) {
            throw unusable(file, fmt::format("expected a list or map of entities at '{}'", to_string(*path_)), hint);
        }
        return {{to_string(*path_), *value}};
    }

    /// Moves the id of each entity that lives on from `old_ids` to its place in `new_ids`.
    void carry_over(const Value& before, const Value& after, Hasher& hasher, std::vector<Entity>& old_ids,
                    std::vector<Entity>& new_ids) {
        if (before.node().shape() != after.node().shape()) return;
        const auto equal = [](const Value& first, const Value& second) { return !diff_values(first, second).change; };
        const std::vector<Index> sources = align(before, after, hasher, equal).sources;
        for (std::size_t entry = 0; entry < sources.size(); ++entry) {
            if (sources[entry] == no_index) continue;
            new_ids[entry] = std::exchange(old_ids[sources[entry]], Entity::placeholder());
            const Value old_value = before.child(sources[entry]);
            const Value new_value = after.child(entry, sources[entry]);
            if (!equal(old_value, new_value)) note(new_ids[entry], &old_value.node(), &new_value.node());
        }
    }

    /// Adds a write to the newest step, and its opposite to the way back.
    void note(Entity entity, const Node* before, const Node* after) {
        const auto write = [entity](const Node* from, const Node* to) -> Write {
            if (!to) return {entity, Operation::removal};
            return {entity, from ? Operation::modification : Operation::insertion, hash_value(*to)};
        };
        recording_.steps.back().push_back(write(before, after));
        undo_.back().push_back(write(after, before));
    }

    Entity spawn() {
        if (dead_.empty()) return {static_cast<std::uint32_t>(recording_.indices++)};
        const Entity reborn{dead_.back().index, dead_.back().generation + 1};
        dead_.pop_back();
        return reborn;
    }

    std::optional<Path> path_;                        ///< Nothing if the schema says where the entities are.
    std::map<std::string, std::vector<Entity>> ids_;  ///< Ours, for each entry of the latest snapshot's collections.
    std::vector<Entity> dead_;
    Recording recording_;
    std::vector<Writes> undo_;
};

}  // namespace

Recording record(const ReplayRequest& request) {
    if (request.snapshots < 2) {
        throw Error("--replay: expected two or more successive snapshots, found " + std::to_string(request.snapshots));
    }
    const auto load = [&request](std::size_t number) {
        return Document::parse(request.open(number), request.settings.syntax);
    };
    std::array pair{load(0), load(1)};
    const std::shared_ptr<const Reflector> reflector = make_reflector(request.settings, pair);
    const Match match = request.settings.options.match.value_or(Match::automatic);
    std::optional<Recorder> recorder;
    for (std::size_t number = 1; number < request.snapshots; ++number) {
        if (number > 1) pair = {pair[1], load(number)};
        const Comparison comparison = compare(pair[0], pair[1], reflector, match, Purpose::report);
        if (!recorder) recorder.emplace(request, comparison);
        recorder->add_step(comparison);
    }
    return std::move(*recorder).finish();
}

}  // namespace reflectdiff::sim::delta
