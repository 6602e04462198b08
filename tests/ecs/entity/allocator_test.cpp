#include <map>
#include <memory>
#include <optional>
#include <random>

#include "ecs/entity/all_allocators.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(every_allocator)

BOOST_AUTO_TEST_CASE(an_id_is_found_from_its_spawn_until_its_free) {
    for_each_allocator([]<class A>() {
        A world;
        for (const Entity id : {world.reserve().entity, reserve_remotely(world, 1).at(0)}) {
            BOOST_TEST(!world.find(id));
            BOOST_TEST(world.spawn(id, {3, 7}) == Refusal::none);
            BOOST_TEST(world.spawn(id, {4, 8}) == Refusal::spawned);
            BOOST_TEST((world.find(id) && *world.find(id) == Location{3, 7}));
            world.find(id)->row = 9;
            BOOST_TEST(std::as_const(world).find(id)->row == 9U);
            BOOST_TEST(world.free(id) == Refusal::none);
            BOOST_TEST(!world.find(id));
        }
    });
}

BOOST_AUTO_TEST_CASE(a_double_free_and_a_stale_id_are_refused) {
    for_each_allocator([]<class A>() {
        A world(IdSpace(1));
        const std::vector<Entity> ids = reserve_up_to(world, 2);
        BOOST_TEST(world.free(ids[0]) == Refusal::none);
        BOOST_TEST(world.free(ids[0]) == Refusal::stale);
        world.flush();

        const Entity heir = world.reserve().entity;
        BOOST_TEST(heir == (Entity{ids[0].index, 2}));
        BOOST_TEST(world.reserve().refusal == Refusal::exhausted);
        BOOST_TEST(world.spawn(heir, {}) == Refusal::none);
        BOOST_TEST(world.spawn(ids[0], {}) == Refusal::stale);
        BOOST_TEST(world.free(ids[0]) == Refusal::stale);
        BOOST_TEST(!world.find(ids[0]));
        BOOST_TEST(world.find(heir) != nullptr);
    });
}

BOOST_AUTO_TEST_CASE(an_id_that_was_never_handed_out_is_refused) {
    for_each_allocator([]<class A>() {
        for (const unsigned bits : {20U, 32U}) {
            A world{IdSpace(bits)};
            const Entity live = world.reserve().entity;
            for (const Entity id : {Entity{5000, 1}, Entity{1U << 21U, 2}, Entity::placeholder()}) {
                BOOST_TEST(world.free(id) == Refusal::unknown);
                BOOST_TEST(world.spawn(id, {}) == Refusal::unknown);
                BOOST_TEST(!world.find(id));
            }
            check_nothing_lost(world, {&live, 1});
        }
    });
}

BOOST_AUTO_TEST_CASE(freeing_a_guess_at_the_next_generation_never_makes_two_live_ids_of_one_index) {
    for_each_allocator([]<class A>() {
        A world(IdSpace(3));
        const Entity id = reserve_remotely(world, 1).at(0);
        BOOST_TEST(world.free(id) == Refusal::none);
        world.flush();
        (void)world.free(Entity{id.index, id.generation + 1});
        world.flush();

        std::vector<Entity> live = reserve_up_to(world, 20);
        BOOST_TEST(std::set(live.begin(), live.end()).size() == live.size());
        std::erase_if(live, [&](Entity reserved) { return world.spawn(reserved, {}) == Refusal::stale; });
        BOOST_TEST(live.size() == 8U);
        BOOST_TEST(indices_of(live).size() == 8U);
    });
}

BOOST_AUTO_TEST_CASE(a_bulk_free_stops_at_the_first_bad_id) {
    for_each_allocator([]<class A>() {
        A world;
        const std::vector<Entity> ids = reserve_up_to(world, 3);
        const Bulk freed = world.free(std::vector{ids[0], ids[1], ids[0], ids[2]});
        BOOST_TEST(freed.count == 2U);
        BOOST_TEST(freed.refusal == Refusal::stale);
        check_nothing_lost(world, {&ids[2], 1});
    });
}

BOOST_AUTO_TEST_CASE(an_empty_bulk_call_succeeds_at_once) {
    for_each_allocator([]<class A>() {
        A world;
        BOOST_TEST(world.reserve(std::span<Entity>()).refusal == Refusal::none);
        BOOST_TEST(world.remote().reserve(std::span<Entity>()).refusal == Refusal::none);
        BOOST_TEST(world.free(std::span<const Entity>()).refusal == Refusal::none);
        BOOST_TEST(world.usage().indices == 0U);
    });
}

BOOST_AUTO_TEST_CASE(a_huge_bulk_call_recycles_everything_before_it_takes_fresh_indices) {
    for_each_allocator([]<class A>() {
        A world;
        BOOST_TEST(world.free(reserve_up_to(world, 66'048)).count == 66'048U);
        world.flush();
        BOOST_TEST(reserve_up_to(world, 66'048 + 256).size() == 66'048U + 256);
        BOOST_TEST(world.usage().indices == 66'048U + 256);
    });
}

BOOST_AUTO_TEST_CASE(exhaustion_comes_after_the_last_index_and_ends_with_a_free) {
    for_each_allocator([]<class A>() {
        A world(IdSpace(8));
        std::vector<Entity> live = reserve_remotely(world, 100);
        world.flush();
        std::vector<Entity> rest(200);
        const Bulk filled = world.reserve(rest);
        BOOST_TEST(filled.count == 156U);
        BOOST_TEST(filled.refusal == Refusal::exhausted);
        live.insert(live.end(), rest.begin(), rest.begin() + 156);
        BOOST_TEST(indices_of(live).size() == 256U);
        BOOST_TEST(*indices_of(live).rbegin() == 255U);

        const typename A::Remote handle = world.remote();
        Reserved refused;
        remotely(world, [&] { refused = handle.reserve(); });
        BOOST_TEST(refused.refusal == Refusal::exhausted);
        BOOST_TEST(refused.entity == Entity::placeholder());

        BOOST_TEST(world.free(live[0]) == Refusal::none);
        world.flush();
        BOOST_TEST(world.reserve().entity == (Entity{live[0].index, live[0].generation + 1}));
    });
}

BOOST_AUTO_TEST_CASE(in_a_full_space_a_handle_gets_whatever_is_freed_and_flushed) {
    for_each_allocator([]<class A>() {
        A world(IdSpace(8));
        const std::vector<Entity> ids = reserve_up_to(world, 256);
        BOOST_TEST(world.free(std::span(ids).first(40)).count == 40U);
        world.flush();
        BOOST_TEST(reserve_remotely(world, 50).size() == (A::remote_recycles ? 40U : 0U));
    });
}

BOOST_AUTO_TEST_CASE(a_generation_wraps_to_its_first_value_and_is_counted) {
    for_each_allocator([]<class A>() {
        A world(IdSpace(1, 2));
        Entity id = reserve_up_to(world, 2).at(0);
        std::vector<std::uint32_t> generations;
        for (int round = 0; round < 7; ++round) {
            BOOST_TEST(world.free(id) == Refusal::none);
            BOOST_TEST(world.free(id) == Refusal::stale);
            world.flush();
            id = world.reserve().entity;
            generations.push_back(id.generation);
        }
        BOOST_TEST(generations == (std::vector<std::uint32_t>{2, 3, 1, 2, 3, 1, 2}), boost::test_tools::per_element());
        BOOST_TEST(world.usage().wraps == 2U);
    });
}

BOOST_AUTO_TEST_CASE(a_handle_outlives_its_world_and_says_so) {
    for_each_allocator([]<class A>() {
        auto world = std::make_unique<A>();
        const typename A::Remote handle = world->remote();
        remotely(*world, [&] { (void)handle.reserve(); });
        BOOST_TEST(!handle.closed());
        world.reset();
        BOOST_TEST(handle.closed());
        BOOST_TEST(handle.reserve().refusal == Refusal::closed);
        std::vector<Entity> ids(3);
        BOOST_TEST(typename A::Remote(handle).reserve(ids).refusal == Refusal::closed);
    });
}

BOOST_AUTO_TEST_CASE(a_handle_assigned_from_another_world_leaves_its_ids_behind) {
    for_each_allocator([]<class A>() {
        A first;
        A second;
        BOOST_TEST(first.free(reserve_remotely(first, 50)).count == 50U);
        first.flush();
        typename A::Remote handle = first.remote();
        Entity id;
        remotely(first, [&] { id = handle.reserve().entity; });
        BOOST_TEST((first.owns(handle) && !second.owns(handle)));

        handle = second.remote();
        BOOST_TEST((second.owns(handle) && !first.owns(handle)));
        check_nothing_lost(first, {&id, 1});
        remotely(second, [&] { id = handle.reserve().entity; });
        BOOST_TEST(second.spawn(id, {}) == Refusal::none);
    });
}

/// What an allocator must agree with: a plain map of the live ids.
template <class A>
class Model {
public:
    Model(IdSpace space, unsigned seed) : world_(space), random_(seed) {}

    void step() {
        switch (random_() % 10) {
            case 0: admit(world_.reserve()); break;
            case 1: admit(reserve_up_to(world_, random_() % 12)); break;
            case 2: load(); break;
            case 3: world_.flush(); break;
            case 4: handle_ = world_.remote(); break;
            case 5: spawn(any_id()); break;
            default:
                for (std::size_t count = random_() % 12; count > 0; --count) free(any_id());
        }
        const Entity id = any_id();
        const Location* found = world_.find(id);
        BOOST_REQUIRE((found ? std::optional(*found) : std::nullopt) ==
                      (is_live(id) ? live_[id.index].second : std::nullopt));
    }

    void finish() {
        handle_ = world_.remote();
        std::vector<Entity> ids;
        ids.reserve(live_.size());
        for (const auto& [index, entry] : live_) ids.push_back(entry.first);
        check_nothing_lost(world_, ids);
    }

private:
    [[nodiscard]] bool is_live(Entity id) { return live_.contains(id.index) && live_[id.index].first == id; }

    /// Mostly a live id, else any that was ever handed out.
    Entity any_id() {
        if (history_.empty()) admit(world_.reserve());
        if (live_.empty() || random_() % 4 == 0) return history_[random_() % history_.size()];
        return std::next(live_.begin(), static_cast<long>(random_() % live_.size()))->second.first;
    }

    void admit(Reserved reserved) {
        if (reserved) admit(std::vector{reserved.entity});
    }

    void admit(const std::vector<Entity>& ids) {
        for (const Entity id : ids) {
            BOOST_REQUIRE(seen_.insert(id).second);
            BOOST_REQUIRE(live_.try_emplace(id.index, id, std::nullopt).second);
            history_.push_back(id);
        }
    }

    void load() {
        if (A::remote_waits && random_() % 16 != 0) return;
        Reserved one;
        std::vector<Entity> many;
        remotely(world_, [&, count = random_() % 12] {
            one = handle_.reserve();
            many = reserve_up_to(handle_, count);
        });
        admit(one);
        admit(many);
    }

    void spawn(Entity id) {
        const Location location{static_cast<std::uint32_t>(random_()), id.index};
        Refusal expected = Refusal::stale;
        if (is_live(id)) expected = live_[id.index].second ? Refusal::spawned : Refusal::none;
        BOOST_REQUIRE_EQUAL(world_.spawn(id, location), expected);
        if (expected == Refusal::none) live_[id.index].second = location;
    }

    void free(Entity id) {
        BOOST_REQUIRE_EQUAL(world_.free(id), is_live(id) ? Refusal::none : Refusal::stale);
        if (is_live(id)) live_.erase(id.index);
    }

    A world_;
    typename A::Remote handle_ = world_.remote();
    std::mt19937 random_;
    std::map<std::uint32_t, std::pair<Entity, std::optional<Location>>> live_;
    std::set<Entity> seen_;
    std::vector<Entity> history_;
};

BOOST_AUTO_TEST_CASE(random_calls_agree_with_a_plain_map) {
    for_each_allocator([]<class A>() {
        for (const unsigned bits : {2U, 4U, 6U, 10U, 32U}) {
            BOOST_TEST_CONTEXT(bits << " bits") {
                Model<A> model(IdSpace(bits), bits);
                for (int step = 0; step < 1500; ++step) model.step();
                model.finish();
            }
        }
    });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
