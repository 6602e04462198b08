#include "reflectdiff/storage/dispatcher.hpp"

#include <atomic>
#include <optional>
#include <stdexcept>
#include <thread>

#include "ecs/sim/random.hpp"
#include "ecs/storage/layouts.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(dispatcher)

using namespace storage;
using namespace std::chrono_literals;

constexpr std::array strategies{Strategy::serialize, Strategy::redirect, Strategy::automatic};

/// Random systems that use one base, three deltas and an event reader in every way, and write down what they see.
template <class Base>
class Game {
public:
    using Add = std::function<void(std::vector<Claim>, std::function<void()>)>;

    Game(std::uint64_t seed, const Add& add) {
        for (std::uint32_t index = 0; index < 200; index += 2) live_.insert({index}, "start");
        for (int count = 0; count < 3; ++count) deltas_.emplace_back(live_);
        sim::Random random(seed);
        for (Diary& diary : diaries_) {
            diary.random = sim::Random(random.next());
            // Half the games have no system that asks for both, which leaves `automatic` its other choices.
            add_system(random.below(seed % 2 == 0 ? 7 : 10), deltas_[random.below(3)], deltas_[random.below(3)], diary,
                       add);
        }
    }

    [[nodiscard]] std::string outcome() const {
        std::string text = listing(live_);
        for (const auto& delta : deltas_) text += '\n' + listing(delta);
        for (const Diary& diary : diaries_) text += '\n' + diary.text;
        return text;
    }

private:
    struct Diary {
        sim::Random random{0};
        std::string text;

        Entity entity() { return {static_cast<std::uint32_t>(random.below(200))}; }

        void look(const auto& subject) {
            for (int count = 0; count < 10; ++count) {
                const std::string* value = subject.find(entity());
                text += value ? *value : "-";
            }
        }

        void change(auto& subject) {
            for (int count = 0; count < 10; ++count) {
                const Entity chosen = entity();
                const std::string value = std::to_string(random.below(1000));
                if (subject.insert(chosen, value)) continue;
                random.chance(0.3) ? subject.erase(chosen) : subject.assign(chosen, value);
            }
            look(subject);
        }
    };

    void add_system(std::uint64_t kind, Base::Delta& delta, Base::Delta& other, Diary& diary, const Add& add) {
        switch (kind) {
            case 0: return add({writes(live_)}, [&] { diary.change(live_); });
            case 1: return add({reads(live_)}, [&] { diary.look(live_); });
            case 2: return add({reads(delta)}, [&] { diary.look(delta); });
            case 3: return add({writes(delta)}, [&] { diary.change(delta); });
            case 4: return add({writes(delta), reads(live_)}, [&] { delta.reset(live_); });
            case 5: return add({writes(delta), reads(other)}, [&] { delta.reset(other); });
            case 6: return add({reads(live_), writes(reader_)}, [&] { diary.text += unread_events(reader_); });
            case 7: return add({writes(live_), reads(delta)}, [&] { live_.restore(delta); });
            case 8:
                return add({writes(live_), writes(delta)},
                           [&] { diary.text += std::to_string(delta.commit(live_, OnConflict::keep_theirs).size()); });
            default:
                return add({writes(live_), reads(delta)}, [&] {
                    const Entity entity = diary.entity();
                    const std::string* before = delta.find(entity);
                    live_.assign(entity, "overwritten");
                    diary.text += before ? *before : "-";
                });
        }
    }

    Base live_;
    EventReader<std::string> reader_ = live_.subscribe();
    std::vector<typename Base::Delta> deltas_;
    std::array<Diary, 12> diaries_;
};

BOOST_AUTO_TEST_CASE_TEMPLATE(every_strategy_gives_the_result_of_running_in_order, Layout, Layouts) {
    constexpr int ticks = 8;
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        std::vector<std::function<void()>> systems;
        Game<CopyStorage> expected(seed,
                                   [&](const auto& /*claims*/, const auto& system) { systems.push_back(system); });
        for (int tick = 0; tick < ticks; ++tick) {
            for (const auto& system : systems) system();
        }
        for (const Strategy strategy : strategies) {
            BOOST_TEST_INFO_SCOPE("seed " << seed << ", strategy " << static_cast<int>(strategy));
            Dispatcher dispatcher(strategy, 3);
            Game<typename Layout::type> game(
                seed, [&](const auto& claims, const auto& system) { dispatcher.add(claims, system); });
            for (int tick = 0; tick < ticks; ++tick) dispatcher.run();
            BOOST_REQUIRE_EQUAL(game.outcome(), expected.outcome());
        }
    }
}

/// Whether a writer of the base and a reader of its delta ran at once. Each waits up to `patience` for the other.
template <class Base>
std::pair<bool, RunCosts> meeting(Strategy strategy, std::chrono::milliseconds patience) {
    Base live;
    const DeltaStorage past(live);
    std::atomic<int> inside = 0;
    std::atomic<bool> met = false;
    const auto linger = [&] {
        if (++inside == 2) met = true;
        const auto deadline = std::chrono::steady_clock::now() + patience;
        while (!met && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
        --inside;
    };
    Dispatcher dispatcher(strategy, 2);
    dispatcher.add({writes(live)}, [&] {
        linger();
        live.insert({0}, "new");
    });
    dispatcher.add({reads(past)}, linger);
    const RunCosts costs = dispatcher.run();
    BOOST_TEST(listing(live) == "0v1=new");
    return {met, costs};
}

BOOST_AUTO_TEST_CASE(serialize_keeps_a_writer_and_a_reader_apart) {
    const auto [met, costs] = meeting<HashStorage>(Strategy::serialize, 20ms);
    BOOST_TEST(!met);
    BOOST_CHECK(costs.waiting >= 20ms);
    BOOST_TEST(costs.redirected_writes == 0U);
}

BOOST_AUTO_TEST_CASE(redirect_lets_them_overlap) {
    const auto [met, costs] = meeting<HashStorage>(Strategy::redirect, 60s);
    BOOST_TEST(met);
    BOOST_CHECK(costs.waiting == 0ms);
    BOOST_TEST(costs.redirected_writes == 1U);
}

BOOST_AUTO_TEST_CASE(automatic_needs_no_buffer_for_independent_deltas) {
    const auto [met, costs] = meeting<TreeStorage>(Strategy::automatic, 60s);
    BOOST_TEST(met);
    BOOST_TEST(costs.redirected_writes == 0U);
}

BOOST_AUTO_TEST_CASE_TEMPLATE(a_system_that_asks_for_both_is_redirected, Layout, Layouts) {
    for (const Strategy strategy : strategies) {
        typename Layout::type live;
        live.insert({0}, "a");
        const DeltaStorage past(live);
        Dispatcher dispatcher(strategy, 1);
        dispatcher.add({reads(past), writes(live)}, [&] {
            const std::string& before = *past.find({0});
            live.assign({0}, "b");
            live.assign({0}, before + *live.find({0}));
        });
        BOOST_TEST(dispatcher.run().redirected_writes == 2U);
        BOOST_TEST(listing(live) == "0v1=ab");
    }
}

BOOST_AUTO_TEST_CASE(a_class_derived_from_a_storage_is_claimed_as_one) {
    struct Named {
        std::string name;
    };
    struct Live : Named, HashStorage {};
    struct Past : Named, HashStorage::Delta {};
    Live live;
    const Past past{{}, HashStorage::Delta(live)};
    Dispatcher dispatcher(Strategy::redirect, 2);
    dispatcher.add({writes(live)}, [&] { live.insert({0}, "a"); });
    dispatcher.add({reads(past)}, [] {});
    BOOST_TEST(dispatcher.run().redirected_writes == 1U);
}

template <class Object>
concept Readable = requires(Object&& object) { reads(std::forward<Object>(object)); };

static_assert(Readable<int&> && Readable<const HashStorage&> && !Readable<HashStorage::Delta>);
static_assert(detail::hides_a_storage<const std::vector<HashStorage::Delta>>());
static_assert(detail::hides_a_storage<std::map<int, std::unique_ptr<TreeStorage>>>());
static_assert(detail::hides_a_storage<std::optional<PagedStorage>[2]>() && detail::hides_a_storage<CopyStorage*>());
static_assert(!detail::hides_a_storage<HashStorage>() && !detail::hides_a_storage<std::vector<std::string>>());
static_assert(!detail::hides_a_storage<void (*)()>() && !detail::hides_a_storage<struct Opaque*>());

/// Slow to copy while it is the newest value, as it is only when a side buffer is committed.
struct SlowToCommit {
    static inline int newest = 0;
    int number = 0;

    SlowToCommit() = default;
    SlowToCommit(const SlowToCommit&) = default;
    SlowToCommit& operator=(const SlowToCommit& other) {
        if (other.number == newest && newest > 0) std::this_thread::sleep_for(50ms);
        number = other.number;
        return *this;
    }
    bool operator==(const SlowToCommit&) const = default;
};

BOOST_AUTO_TEST_CASE(automatic_settles_on_the_faster_schedule) {
    CowStorage<SlowToCommit> live;
    live.insert({0}, {});
    const DeltaStorage past(live);
    Dispatcher dispatcher(Strategy::automatic, 2);
    dispatcher.add({writes(live)}, [&] {
        ++SlowToCommit::newest;
        live.modify({0}, [](SlowToCommit& value) { value.number = SlowToCommit::newest; });
    });
    dispatcher.add({reads(past)}, [] {});
    std::string redirected;
    for (int run = 0; run < 20; ++run) redirected += std::to_string(dispatcher.run().redirected_writes);
    BOOST_TEST(redirected == "01010101010101000000");
}

BOOST_AUTO_TEST_CASE(a_failure_skips_what_follows_and_leaves_no_write_in_a_buffer) {
    for (const Strategy strategy : strategies) {
        HashStorage live;
        const DeltaStorage past(live);
        Dispatcher dispatcher(strategy, 2);
        dispatcher.add({writes(live), reads(past)}, [&] {
            if (live.insert({0}, "written")) throw std::runtime_error("once");
        });
        dispatcher.add({writes(live)}, [&] { live.insert({1}, "later"); });
        BOOST_CHECK_THROW(dispatcher.run(), std::runtime_error);
        BOOST_TEST(live.end_redirect() == 0U);
        BOOST_TEST(listing(live) == "0v1=written");
        dispatcher.run();
        BOOST_TEST(listing(live) == "0v1=written 1v1=later");
    }
}

BOOST_AUTO_TEST_CASE_TEMPLATE(deltas_may_be_dropped_on_other_threads_while_the_base_is_written, Layout, Layouts) {
    typename Layout::type live;
    for (std::uint32_t index = 0; index < 300; ++index) live.insert({index}, "0");
    std::vector<std::jthread> threads;
    for (int round = 1; round <= 20; ++round) {
        threads.emplace_back([past = std::optional(DeltaStorage(live))]() mutable { past.reset(); });
        live.modify_each([round](Entity /*entity*/, std::string& value) { value = std::to_string(round); });
    }
    BOOST_TEST(*live.find({299}) == "20");
}

BOOST_AUTO_TEST_CASE_TEMPLATE(threads_fork_write_and_drop_versions_that_share_nodes, Layout, SharingLayouts) {
    constexpr std::uint32_t entities = 3000;
    std::optional<typename Layout::type> live(std::in_place);
    for (std::uint32_t index = 0; index < entities; ++index) live->insert({index}, "0");
    std::array<int, 3> wrong{};
    {
        std::vector<std::jthread> threads;
        for (int& count : wrong) {
            threads.emplace_back([&count, own = DeltaStorage(*live)]() mutable {
                for (std::uint32_t step = 0; step < 400; ++step) {
                    const Entity entity{step * 7 % entities};
                    auto next = own.fork();
                    next.assign(entity, "1");
                    if (*own.find(entity) != "0" || *next.find(entity) != "1") ++count;
                    own = std::move(next);
                }
            });
        }
        live->modify_each([](Entity /*entity*/, std::string& value) { value = "2"; });
        live.reset();
    }
    BOOST_TEST(wrong == (std::array{0, 0, 0}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
