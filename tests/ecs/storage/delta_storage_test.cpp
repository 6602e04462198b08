#include <cmath>
#include <cstring>
#include <optional>

#include "ecs/sim/meter.hpp"
#include "ecs/storage/layouts.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(delta_storage)

using namespace storage;

template <class Layout>
Layout::type holding_abc(std::pmr::memory_resource* memory = std::pmr::get_default_resource()) {
    typename Layout::type base(memory);
    base.insert({1}, "a");
    base.insert({2}, "b");
    base.insert({3}, "c");
    return base;
}

struct RationedMemory final : std::pmr::memory_resource {
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        if (allocations_left == 0) throw std::bad_alloc();
        --allocations_left;
        return meter.allocate(size, alignment);
    }

    void do_deallocate(void* memory, std::size_t size, std::size_t alignment) override {
        meter.deallocate(memory, size, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    sim::Meter meter;
    int allocations_left = 1000;
};

BOOST_AUTO_TEST_CASE_TEMPLATE(events_carry_the_original, Layout, Layouts) {
    auto base = holding_abc<Layout>();
    auto reader = base.subscribe();
    base.assign({1}, "x");
    base.erase({1});
    base.insert({1, 2}, "y");
    base.assign({1, 1}, "stale");
    base.modify_each([](Entity /*entity*/, std::string& value) { value += "!"; });
    BOOST_TEST(reader.unread() == 6U);
    BOOST_TEST(unread_events(reader) == "~1v1:a -1v1:x +1v2 ~1v2:y ~2v1:b ~3v1:c ");
    BOOST_TEST(unread_events(reader) == "");
    BOOST_TEST(listing(base) == "1v2=y! 2v1=b! 3v1=c!");
}

BOOST_AUTO_TEST_CASE_TEMPLATE(the_log_shrinks_to_what_readers_need, Layout, Layouts) {
    sim::Meter meter;
    auto base = holding_abc<Layout>(&meter);
    const std::size_t idle = meter.bytes();
    std::shared_ptr<const std::string> kept;
    {
        auto quick = base.subscribe();
        auto slow = base.subscribe();
        for (int count = 0; count < 10'000; ++count) base.assign({1}, "x");
        quick.read([&kept](const auto& event) { kept = kept ? kept : event.retain(); });
        BOOST_TEST(meter.bytes() > idle + 10'000 * sizeof(std::string));
        slow.read([](const auto& /*event*/) {});
        BOOST_TEST(meter.bytes() < idle + 9000);
    }
    base.assign({1}, "y");
    BOOST_TEST(*kept == "a");
    kept.reset();
    BOOST_TEST(meter.bytes() == idle);
}

BOOST_AUTO_TEST_CASE_TEMPLATE(dropping_a_delta_gives_its_memory_back, Layout, Layouts) {
    sim::Meter meter;
    typename Layout::type base(&meter);
    for (std::uint32_t index = 0; index < 2000; ++index) base.insert({index}, "old");
    const std::size_t idle = meter.bytes();
    {
        const DeltaStorage past(base);
        base.modify_each([](Entity /*entity*/, std::string& value) { value = "new"; });
        BOOST_TEST(meter.bytes() > idle * 3 / 2);
        BOOST_TEST(*past.find({1999}) == "old");
    }
    base.assign({0}, "newer");
    BOOST_TEST(meter.bytes() == idle);
}

BOOST_AUTO_TEST_CASE_TEMPLATE(a_ring_of_versions_keeps_its_size_and_an_emptied_base_lets_go, Layout, SharingLayouts) {
    sim::Meter meter;
    typename Layout::type base(&meter);
    for (std::uint32_t index = 0; index < 5000; ++index) base.insert({index}, "old");
    const std::size_t full = meter.bytes();
    std::vector<typename Layout::type::Delta> ring;
    for (int version = 0; version < 4; ++version) ring.emplace_back(base);
    for (std::uint32_t tick = 0; tick < 3000; ++tick) {
        ring[tick % 4].reset(base);
        base.assign({tick * 997 % 5000}, "new");
    }
    BOOST_TEST(meter.peak() < full + full / 6);
    ring.clear();
    for (std::uint32_t index = 0; index < 5000; ++index) base.erase({index});
    BOOST_TEST(meter.bytes() < full / 30);
}

BOOST_AUTO_TEST_CASE_TEMPLATE(a_write_that_runs_out_of_memory_at_any_point_loses_nothing, Layout, SharingLayouts) {
    for (int allowed = 0;; ++allowed) {
        RationedMemory memory;
        std::optional base = holding_abc<Layout>(&memory);
        std::optional<typename Layout::type::Delta> past(*base);
        memory.allocations_left = allowed;
        std::string expected = "1v1=a 2v1=b 3v1=c";
        try {
            base->insert({4}, "d");
            expected += " 4v1=d";
            base->insert({1'000'000}, "far");
            expected += " 1000000v1=far";
        } catch (const std::bad_alloc&) {
            BOOST_TEST(memory.allocations_left == 0);
        }
        BOOST_TEST(listing(*base) == expected);
        BOOST_TEST(listing(*past) == "1v1=a 2v1=b 3v1=c");
        base.reset();
        past.reset();
        BOOST_TEST(memory.meter.bytes() == 0U);
        if (expected.ends_with("far")) break;
    }
}

BOOST_AUTO_TEST_CASE(an_idle_hash_delta_lets_events_go_when_it_catches_up) {
    sim::Meter meter;
    HashStorage base(&meter);
    for (std::uint32_t index = 0; index < 200; ++index) base.insert({index}, std::to_string(index));
    const std::string before = listing(base);
    const DeltaStorage past(base);
    // Each original that the delta needs lies among a hundred that it does not.
    for (std::uint32_t count = 0; count < 20'000; ++count) {
        base.assign({count / 100}, "x");
        if (count % 100 == 0) past.catch_up();
    }
    BOOST_TEST(meter.peak() < 100'000U);
    BOOST_TEST(listing(past) == before);
}

BOOST_AUTO_TEST_CASE(a_long_log_is_freed_without_recursion) {
    CowStorage<std::array<char, 1024>> base;
    std::optional reader = base.subscribe();
    base.insert({0}, {});
    for (int count = 0; count < 200'000; ++count) base.modify({0}, [](auto& /*value*/) {});
    BOOST_TEST(reader->unread() == 200'001U);
    reader.reset();
}

BOOST_AUTO_TEST_CASE_TEMPLATE(a_commit_reports_conflicts_and_by_default_writes_nothing, Layout, Layouts) {
    auto base = holding_abc<Layout>();
    DeltaStorage plan(base);
    plan.assign({1}, "ours");
    plan.assign({2}, "agreed");
    plan.erase({3});
    plan.insert({4}, "d");
    base.erase({1});
    base.assign({2}, "agreed");
    const std::vector<Conflict> expected{{{1}, Change::modification, Change::removal}};
    BOOST_CHECK(plan.commit(base) == expected);
    BOOST_TEST(listing(base) == "2v1=agreed 3v1=c");
    BOOST_CHECK(plan.commit(base, OnConflict::keep_theirs) == expected);
    BOOST_TEST(listing(base) == "2v1=agreed 4v1=d");
    BOOST_TEST(listing(plan) == "1v1=ours 2v1=agreed 4v1=d");
}

BOOST_AUTO_TEST_CASE(an_untouched_nan_is_no_conflict) {
    CowStorage<double> base;
    base.insert({0}, std::nan(""));
    DeltaStorage plan(base);
    plan.assign({0}, 1);
    BOOST_TEST(plan.commit(base).empty());
    BOOST_TEST(*base.find({0}) == 1);
}

template <storage::Layout L>
void check_that_the_sign_of_zero_is_kept() {
    CowStorage<double, L> speeds;
    speeds.insert({0}, 0.0);
    const auto reader = speeds.subscribe();
    const DeltaStorage before(speeds);
    DeltaStorage bounce(speeds);
    bounce.assign({0}, -0.0);
    BOOST_TEST(bounce.commit(speeds).empty());
    BOOST_TEST(std::signbit(*speeds.find({0})));
    speeds.restore(before);
    BOOST_TEST(!std::signbit(*speeds.find({0})));
    BOOST_TEST(reader.unread() == 2U);
}

BOOST_AUTO_TEST_CASE(a_commit_and_a_restore_keep_the_sign_of_zero) {
    check_that_the_sign_of_zero_is_kept<storage::Layout::hash>();
    check_that_the_sign_of_zero_is_kept<storage::Layout::paged>();
}

BOOST_AUTO_TEST_CASE(padding_is_no_conflict) {
    struct Padded {
        char team;
        double speed;
        bool operator==(const Padded&) const = default;
    };
    const auto set_to_one = [](auto& units, int padding) {
        units.modify({0}, [padding](Padded& unit) {
            std::memset(&unit, padding, sizeof unit);
            unit.team = 1;
            unit.speed = 1;
        });
    };
    CowStorage<Padded> base;
    base.insert({0}, {});
    DeltaStorage plan(base);
    set_to_one(plan, 0xAA);
    set_to_one(base, 0x55);
    const auto reader = base.subscribe();
    BOOST_TEST(plan.commit(base).empty());
    BOOST_TEST(reader.unread() == 0U);
}

BOOST_AUTO_TEST_CASE_TEMPLATE(a_delta_can_look_like_a_storage_of_another_layout, Layout, Layouts) {
    auto base = holding_abc<Layout>();
    TreeStorage server;
    server.insert({1}, "a");
    server.insert({2, 5}, "reborn");
    server.insert({9}, "new");
    DeltaStorage correction(base, server);
    BOOST_TEST(listing(correction) == listing(server));
    auto reader = base.subscribe();
    BOOST_TEST(correction.commit(base).empty());
    BOOST_TEST(unread_events(reader) == "-2v1:b +2v5 -3v1:c +9v1 ");
}

BOOST_AUTO_TEST_CASE_TEMPLATE(a_delta_outlives_its_base_and_restores_another, Layout, Layouts) {
    std::optional base = holding_abc<Layout>();
    std::optional<typename Layout::type::Delta> parent(*base);
    const auto child = parent->fork();
    base->erase({2});
    parent->erase({3});
    base.reset();
    parent.reset();
    typename Layout::type other;
    other.insert({7}, "gone");
    other.restore(child);
    BOOST_TEST(listing(other) == "1v1=a 2v1=b 3v1=c");
}

BOOST_AUTO_TEST_CASE_TEMPLATE(the_base_may_be_written_while_a_delta_is_iterated, Layout, Layouts) {
    auto base = holding_abc<Layout>();
    const DeltaStorage past(base);
    std::string seen;
    past.for_each([&](Entity entity, const std::string& value) {
        seen += value;
        base.erase({entity.index + 1});
        base.insert({entity.index + 500}, "new");
    });
    BOOST_TEST(seen == "abc");
}

BOOST_AUTO_TEST_CASE_TEMPLATE(ids_from_the_top_of_the_index_space_take_little_memory, Layout, Layouts) {
    sim::Meter meter;
    auto base = holding_abc<Layout>(&meter);
    const DeltaStorage past(base);
    base.insert({UINT32_MAX, UINT32_MAX}, "top");
    BOOST_TEST(listing(base) == "1v1=a 2v1=b 3v1=c 4294967295v4294967295=top");
    BOOST_TEST(meter.peak() < 8'000'000U);
    const auto reader = base.subscribe();
    base.restore(past);
    BOOST_TEST(reader.unread() == 1U);
    BOOST_TEST(listing(base) == "1v1=a 2v1=b 3v1=c");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
