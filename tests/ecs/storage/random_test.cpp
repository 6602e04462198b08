// Every layout takes the same seeded operations as a set of plain maps, which copy themselves whole.

#include "ecs/sim/random.hpp"

#include <optional>
#include <set>
#include <vector>

#include "ecs/sim/meter.hpp"
#include "ecs/storage/layouts.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(random_operations)

using storage::Change;
using storage::Conflict;
using storage::OnConflict;

class Model {
public:
    using Held = std::optional<std::pair<Entity, std::string>>;

    std::map<std::uint32_t, Held> now;
    std::map<std::uint32_t, Held> origin;  ///< A delta as it was made or last committed.
    std::vector<std::string> events;

    [[nodiscard]] static Held at(const std::map<std::uint32_t, Held>& map, std::uint32_t index) {
        return map.contains(index) ? map.at(index) : std::nullopt;
    }

    [[nodiscard]] Held held(Entity entity) const {
        const Held found = at(now, entity.index);
        return found && found->first == entity ? found : std::nullopt;
    }

    [[nodiscard]] Model fork() const { return {now, now}; }

    bool write(Change change, Entity entity, const std::string& value) {
        const Held before = held(entity);
        if (change == Change::insertion ? now.contains(entity.index) : !before) return false;
        events.push_back(event_text(change, entity, before ? &before->second : nullptr));
        now[entity.index] = {entity, value};
        if (change == Change::removal) now.erase(entity.index);
        return true;
    }

    void put(std::uint32_t index, const Held& wanted) {
        const Held before = at(now, index);
        if (before == wanted) return;
        if (wanted && write(Change::modification, wanted->first, wanted->second)) return;
        if (before) write(Change::removal, before->first, {});
        if (wanted) write(Change::insertion, wanted->first, wanted->second);
    }

    void become(const Model& other) {
        for (const std::uint32_t index : indices_of(now, other.now)) put(index, at(other.now, index));
    }

    std::vector<Conflict> commit(Model& target, OnConflict policy) {
        std::vector<Conflict> conflicts;
        Model merged = target;
        for (const std::uint32_t index : indices_of(origin, now)) {
            const Held old = at(origin, index);
            const Held ours = at(now, index);
            const Held theirs = at(target.now, index);
            const auto change = [&old](const Held& after) {
                return !old                                  ? Change::insertion
                       : after && after->first == old->first ? Change::modification
                                                             : Change::removal;
            };
            if (ours == old || ours == theirs) continue;
            if (theirs != old) conflicts.push_back({(old ? old : ours)->first, change(ours), change(theirs)});
            if (theirs == old || policy == OnConflict::keep_ours) merged.put(index, ours);
        }
        if (policy == OnConflict::refuse && !conflicts.empty()) return conflicts;
        target = merged;
        origin = now;
        return conflicts;
    }

    [[nodiscard]] std::string listing() const {
        std::string text;
        for (const auto& [index, held] : now) {
            text += fmt::format("{}{}v{}={}", text.empty() ? "" : " ", index, held->first.generation, held->second);
        }
        return text;
    }

private:
    static std::set<std::uint32_t> indices_of(const std::map<std::uint32_t, Held>& first,
                                              const std::map<std::uint32_t, Held>& second) {
        std::set<std::uint32_t> indices;
        for (const auto& entry : first) indices.insert(entry.first);
        for (const auto& entry : second) indices.insert(entry.first);
        return indices;
    }
};

template <class Base>
class Trial {
public:
    Trial(std::uint64_t seed, std::pmr::memory_resource* memory) : random_(seed), base_(memory) {}

    void step() {
        const std::uint64_t roll = random_.below(100);
        if (roll < 45 || (deltas_.empty() && roll < 80)) return use(base_, model_);
        if (deltas_.empty()) return deltas_.push_back({Delta(base_), model_.fork()});
        Version& version = pick();
        if (roll < 80) return use(version.delta, version.model);
        if (roll < 88) return make_or_drop(version);
        if (roll < 92) return commit(version);
        if (roll < 94) {
            base_.restore(version.delta);
            model_.become(version.model);
        } else if (roll < 96) {
            random_.chance(0.5) ? base_.begin_redirect() : void(base_.end_redirect());
        } else if (roll < 98) {
            check_events();
        } else {
            check_whole(version.delta, version.model);
        }
    }

    void check_all() {
        check_whole(base_, model_);
        for (const Version& version : deltas_) check_whole(version.delta, version.model);
    }

private:
    using Delta = Base::Delta;

    struct Version {
        Delta delta;
        Model model;
    };

    Version& pick() { return deltas_[random_.below(deltas_.size())]; }

    /// A few clusters, across the edges of pages and in far segments, and three generations of which most are stale.
    Entity some_entity() {
        constexpr std::array<std::uint32_t, 5> clusters{0, 120, 250, 1 << 16, 1 << 20};
        const std::uint64_t reach = 1 + std::min<std::uint64_t>(clusters.size() - 1, uses_++ / 100);
        return {clusters[random_.below(reach)] + static_cast<std::uint32_t>(random_.below(12)),
                static_cast<std::uint32_t>(random_.below(3))};
    }

    template <storage::Storage S>
    void use(S& subject, Model& model) {
        const Entity entity = some_entity();
        const std::string value = fmt::format("too long to be stored in place {}", random_.below(3));
        const auto edit = [&value](std::string& component) { component = value; };
        switch (random_.below(5)) {
            case 0:
            case 1:
                BOOST_REQUIRE(subject.insert(entity, value) == model.write(Change::insertion, entity, value));
                break;
            case 2:
                BOOST_REQUIRE(subject.modify(entity, edit) == model.write(Change::modification, entity, value));
                break;
            case 3: BOOST_REQUIRE(subject.erase(entity) == model.write(Change::removal, entity, value)); break;
            default: break;
        }
        const std::string* found = subject.find(entity);
        BOOST_REQUIRE((found ? Model::Held({entity, *found}) : std::nullopt) == model.held(entity));
        BOOST_REQUIRE(subject.size() == model.now.size());
    }

    void make_or_drop(Version& version) {
        Version& other = pick();
        switch (random_.below(deltas_.size() < 6 ? 7 : 4)) {
            case 0:
            case 1:
                std::swap(version, deltas_.back());
                deltas_.pop_back();
                break;
            case 2:
                version.delta.reset(base_);
                version.model = model_.fork();
                break;
            case 3:
                version.delta.reset(other.delta);
                version.model = other.model.fork();
                break;
            case 4: deltas_.push_back({Delta(base_), model_.fork()}); break;
            case 5: deltas_.push_back({other.delta.fork(), other.model.fork()}); break;
            default: deltas_.push_back({Delta(base_, other.delta), {other.model.now, model_.now}}); break;
        }
    }

    void commit(Version& version) {
        const auto policy = static_cast<OnConflict>(random_.below(3));
        if (Version& parent = pick(); &parent != &version && random_.chance(0.5)) {
            BOOST_REQUIRE(version.delta.commit(parent.delta, policy) == version.model.commit(parent.model, policy));
        } else {
            BOOST_REQUIRE(version.delta.commit(base_, policy) == version.model.commit(model_, policy));
        }
    }

    void check_events() {
        std::string expected;
        for (const std::string& event : std::exchange(model_.events, {})) expected += event;
        if (reader_) BOOST_REQUIRE_EQUAL(unread_events(*reader_), expected);
        if (random_.chance(0.3)) reader_ = reader_ ? std::nullopt : std::optional(base_.subscribe());
    }

    template <storage::Storage S>
    static void check_whole(const S& subject, const Model& model) {
        BOOST_REQUIRE_EQUAL(listing(subject), model.listing());
    }

    sim::Random random_;
    std::uint64_t uses_ = 0;
    Base base_;
    Model model_;
    std::vector<Version> deltas_;
    std::optional<storage::EventReader<std::string>> reader_;
};

BOOST_AUTO_TEST_CASE_TEMPLATE(agree_with_plain_maps, Layout, Layouts) {
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        BOOST_TEST_INFO_SCOPE("seed " << seed);
        sim::Meter meter;
        {
            Trial<typename Layout::type> trial(seed, &meter);
            for (int step = 0; step < 2500; ++step) trial.step();
            trial.check_all();
        }
        BOOST_TEST(meter.bytes() == 0U);
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
