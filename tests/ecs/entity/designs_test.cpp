#include <sstream>
#include <unordered_set>

#include "ecs/entity/all_allocators.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(designs)

using boost::test_tools::per_element;

BOOST_AUTO_TEST_CASE(an_id_packs_orders_hashes_and_prints) {
    BOOST_TEST((Entity{5, 2}.bits()) == 0x2'0000'0005U);
    BOOST_TEST(Entity::from_bits(0x2'0000'0005U) == (Entity{5, 2}));
    BOOST_TEST((Entity{1, 9}) < (Entity{2, 1}));
    BOOST_TEST((std::unordered_set<Entity>{{1, 1}, {1, 2}, {1, 1}}.size()) == 2U);
    BOOST_TEST((std::ostringstream() << Entity{42, 3}).str() == "42v3");
}

BOOST_AUTO_TEST_CASE(an_id_that_was_never_set_names_no_entity) {
    BOOST_TEST(!Reserved{});
    for_each_allocator([]<class A>() {
        A world;
        for (const Entity id : {world.reserve().entity, reserve_remotely(world, 1).at(0)}) {
            BOOST_TEST(world.spawn(id, {}) == Refusal::none);
        }
        BOOST_TEST(!world.find(Entity{}));
        BOOST_TEST(world.free(Entity{}) != Refusal::none);
    });
}

BOOST_AUTO_TEST_CASE(an_id_space_checks_its_widths) {
    BOOST_TEST(IdSpace(14).capacity() == 16'384U);
    BOOST_TEST(IdSpace().capacity() == 4'294'967'295U);
    BOOST_TEST(error_of([] { IdSpace(33); }).ends_with("expected 1 to 32 index bits, found 33\n"));
    BOOST_TEST(error_of([] { IdSpace(8, 1); }).ends_with("expected 2 to 32 generation bits, found 1\n"));
}

BOOST_AUTO_TEST_CASE(flush_reuses_the_last_freed_index_first_and_then_counts_on) {
    FlushAllocator world;
    const std::vector<Entity> ids = reserve_up_to(world, 10);
    BOOST_TEST(world.free(std::vector{ids[7], ids[3]}).count == 2U);
    BOOST_TEST(world.free(Entity{3, 2}) == Refusal::unknown);
    BOOST_TEST(reserve_up_to(world, 4) == (std::vector<Entity>{{3, 2}, {7, 2}, {10, 1}, {11, 1}}), per_element());
}

BOOST_AUTO_TEST_CASE(two_sided_comes_down_from_the_top_and_recycles_only_locally) {
    TwoSidedAllocator world;
    const std::vector<Entity> high = reserve_remotely(world, 2);
    BOOST_TEST(high == (std::vector<Entity>{{UINT32_MAX, 2}, {UINT32_MAX - 1, 2}}), per_element());
    BOOST_TEST(world.free(high[0]) == Refusal::none);
    world.flush();
    BOOST_TEST(world.remote().reserve().entity == (Entity{UINT32_MAX - 2, 2}));
    BOOST_TEST(world.reserve().entity == (Entity{UINT32_MAX, 3}));
    BOOST_TEST(world.reserve().entity == (Entity{0, 1}));
}

BOOST_AUTO_TEST_CASE(a_high_slot_wraps_past_the_placeholder) {
    TwoSidedAllocator world(IdSpace(32, 2));
    BOOST_TEST(world.free(world.remote().reserve().entity) == Refusal::none);
    BOOST_TEST(world.free(world.reserve().entity) == Refusal::none);
    BOOST_TEST(world.reserve().entity == (Entity{UINT32_MAX, 2}));
}

BOOST_AUTO_TEST_CASE(the_owner_gives_back_its_unused_stride_at_flush) {
    TwoSidedAllocator world(IdSpace(10));
    BOOST_TEST(world.reserve().entity == (Entity{0, 1}));
    world.flush();
    BOOST_TEST(reserve_remotely(world, 2000).size() == 1023U);
    BOOST_TEST(world.reserve().refusal == Refusal::exhausted);
}

BOOST_AUTO_TEST_CASE(steady_loading_exhausts_two_sided_alone) {
    for_each_allocator([]<class A>() {
        A world(IdSpace(10));
        int frame = 0;
        for (; frame < 60; ++frame) {
            const std::vector<Entity> ids = reserve_remotely(world, 100);
            if (world.free(ids).count < 100) break;
            world.flush();
        }
        BOOST_TEST(frame == (A::name == "two-sided" ? 10 : 60));
    });
}

BOOST_AUTO_TEST_CASE(paged_gives_each_caller_a_page_of_its_own) {
    PagedAllocator world;
    const auto handle = world.remote();
    BOOST_TEST(world.reserve().entity.index == 0U);
    BOOST_TEST(handle.reserve().entity.index == 256U);
    BOOST_TEST(world.reserve().entity.index == 1U);
    BOOST_TEST(handle.reserve().entity.index == 257U);
}

BOOST_AUTO_TEST_CASE(atomic_pushes_its_buffer_of_128_frees_without_a_flush) {
    AtomicAllocator world;
    const std::vector<Entity> ids = reserve_up_to(world, 129);
    BOOST_TEST(world.free(std::span(ids).first(128)).count == 128U);
    BOOST_TEST(world.remote().reserve().entity == (Entity{129, 1}));
    BOOST_TEST(world.free(ids[128]) == Refusal::none);
    BOOST_TEST(world.remote().reserve().entity == (Entity{127, 2}));
}

BOOST_AUTO_TEST_CASE(short_lived_batched_handles_strand_little) {
    BatchedAllocator world;
    for (int frame = 0; frame < 50; ++frame) {
        std::vector<Entity> ids(100);
        for (Entity& id : ids) id = world.remote().reserve().entity;
        BOOST_TEST(world.free(ids).count == 100U);
        world.flush();
    }
    BOOST_TEST(world.usage().indices <= 300U);
}

BOOST_AUTO_TEST_CASE(a_batch_serves_only_the_thread_that_took_it) {
    BatchedAllocator world;
    const auto handle = world.remote();
    const Entity first = handle.reserve().entity;
    Entity elsewhere;
    std::jthread([&] { elsewhere = handle.reserve().entity; }).join();
    BOOST_TEST(elsewhere.index == 2U);
    BOOST_TEST(first.index + handle.reserve().entity.index == 1U);
}

BOOST_AUTO_TEST_CASE(the_free_stack_keeps_its_order_across_chunks) {
    detail::FreeStack<detail::NativeSync> stack;
    std::vector<Entity> ids(5000);
    detail::fill_fresh(std::span(ids), 0, ids.size());
    stack.push(std::span(ids).first(513));
    stack.push(std::span(ids).subspan(513));
    std::ranges::reverse(ids);
    BOOST_TEST(stack.ids() == ids, per_element());
    BOOST_TEST(stack.bytes() == 8192U * 8);
}

BOOST_AUTO_TEST_CASE(billions_of_pops_of_an_empty_stack_leave_it_empty_and_usable) {
    detail::FreeStack<detail::NativeSync> stack;
    std::vector<Entity> out(1U << 16U);
    std::size_t popped = 0;
    for (int call = 0; call < 70'000; ++call) popped += stack.pop_local(std::span(out));
    BOOST_TEST(popped == 0U);
    stack.push(std::vector<Entity>{{7, 2}});
    BOOST_TEST(stack.pop_remote(std::span(out)) == 1U);
    BOOST_TEST(out[0] == (Entity{7, 2}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
