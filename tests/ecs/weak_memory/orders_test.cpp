// The scenarios of `rsim reserve --explore` under the C++ memory model, in schedules that Relacy picks from fixed
// seeds.
#include <map>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "ecs/sim/reserve/explore/trial.hpp"
#include "ecs/weak_memory/relacy_sync.hpp"
#include "reflectdiff/allocators.hpp"

// Relacy replaces these inline. Their addresses make them the library's too, which frees what this file allocates.
void* (*const volatile relacy_new[])(std::size_t) = {::operator new, ::operator new[] };
void (*const volatile relacy_delete[])(void*) = {::operator delete, ::operator delete[] };

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(memory_orders)

using namespace sim::reserve;

template <template <class...> class... Designs>
std::vector<Design> on_relacy() {
    return {DriverOf<allocators::detail::BasicAllocator<Designs<RelacySync>>>::design()...};
}

std::vector<Design> all_designs() {
    using namespace allocators::detail;
    return on_relacy<FlushDesign, TwoSidedDesign, LockedDesign, PagedDesign, AtomicDesign, BatchedDesign>();
}

/// Synchronises as any real channel between threads does.
class RelacyMailbox final : public Mailbox {
public:
    void put(std::uint64_t bits) override { word_.store(bits, std::memory_order_seq_cst); }
    std::uint64_t take() override { return word_.exchange(0, std::memory_order_seq_cst); }

private:
    RelacyAtomic<std::uint64_t, "mailbox"> word_;
};

/// One schedule. Relacy makes it with no arguments, so they are static.
class Schedule : public rl::test_suite<Schedule, relacy_threads> {
public:
    static inline const Design* design = nullptr;
    static inline const Scenario* scenario = nullptr;

    void thread(std::size_t number) {
        if (number == scenario->actors.size()) play_later_frames();
        if (number >= scenario->actors.size()) return;
        trial_.play(number);
        finished_.at(number).store(true, std::memory_order_seq_cst);
    }

    void after() {
        const std::string fault = trial_.verdict();
        if (!fault.empty()) rl::ctx().fail_test(fault.c_str(), rl::test_result_user_assert_failed, RL_INFO);
    }

private:
    /// Once the world's own threads are done, flushes until no loader can be waiting for that.
    void play_later_frames() {
        for (std::size_t number = 0; number < scenario->actors.size(); ++number) {
            if (scenario->actors[number].role == Actor::Role::loader) continue;
            while (!has_finished(number)) rl::yield(1, RL_INFO);
        }
        for (std::size_t number = 0; number < scenario->actors.size(); ++number) {
            while (!has_finished(number) && trial_.flush_for_waiters()) rl::yield(1, RL_INFO);
        }
    }

    bool has_finished(std::size_t number) { return finished_.at(number).load(std::memory_order_seq_cst); }

    RelacyMailbox mailbox_;
    Trial trial_{*design, *scenario, mailbox_};
    std::array<RelacyAtomic<bool, "finished">, relacy_threads> finished_;
};

/// What Relacy says of the first schedule that fails; empty if none does.
std::string first_fault(const Design& design, rl::iteration_t schedules_per_scenario) {
    for (const Scenario& scenario : scenarios()) {
        Schedule::design = &design;
        Schedule::scenario = &scenario;
        rl::ostringstream output;
        rl::test_params params;
        params.iteration_count = schedules_per_scenario;
        params.execution_depth_limit = 10'000;
        params.output_stream = params.progress_stream = &output;
        if (!rl::simulate<Schedule>(params)) return fmt::format("{}: {}", scenario.name, output.str().c_str());
    }
    return {};
}

BOOST_AUTO_TEST_CASE(every_allocator_passes_every_scenario_under_weak_memory) {
    for (const Design& design : all_designs()) {
        const std::string fault = first_fault(design, 2000);
        BOOST_TEST(fault.empty(), design.name << ", " << fault);
    }
}

/// Withholds each acquire and each release in turn, in the first design that has it.
BOOST_AUTO_TEST_CASE(weakening_a_needed_order_is_caught) {
    std::map<Ordering, bool> is_caught;
    for (const Design& design : all_designs()) {
        Orderings::met.clear();
        Orderings::withheld.reset();
        BOOST_REQUIRE(first_fault(design, 100).empty());
        for (const Ordering& ordering : std::vector(Orderings::met.begin(), Orderings::met.end())) {
            if (is_caught.contains(ordering)) continue;
            Orderings::withheld = ordering;
            is_caught[ordering] = !first_fault(design, 1000).empty();
        }
    }
    Orderings::withheld.reset();
    std::string table;
    for (const auto& [ordering, caught] : is_caught) {
        table += fmt::format("{}: {} of {} on {}: {}\n", ordering.file, ordering.kind, ordering.operation,
                             ordering.label, caught ? "needed" : "spare");
    }
    // The four spare ones order nothing that the allocators rely on.
    BOOST_TEST(table == R"(free_stack.hpp: acquire of compare_exchange on stack: spare
free_stack.hpp: release of compare_exchange on stack: needed
free_stack.hpp: acquire of failed compare_exchange on stack: needed
free_stack.hpp: acquire of fetch_or on stack: needed
free_stack.hpp: acquire of load on stack: needed
free_stack.hpp: release of store on stack: needed
paged.hpp: acquire of exchange on tray latch: needed
paged.hpp: release of store on tray latch: needed
source.hpp: acquire of load on closed: spare
source.hpp: release of store on closed: spare
sync.hpp: acquire of load on stack: needed
sync.hpp: acquire of load on tray latch: spare
)");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
