#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <type_traits>
#include <vector>

#include "reflectdiff/storage/detail/use.hpp"

namespace reflectdiff::storage {

/// How systems that write a base get along with systems that use its deltas.
enum class Strategy {
    /// They never overlap. A system that does both has its writes buffered until it ends.
    serialize,
    /// They overlap. The writes go to a side buffer, which is committed when the last system has ended.
    redirect,
    /// Redirects if one system does both. Otherwise lets them overlap unbuffered where the deltas are independent, and
    /// for `hash` times the other two strategies now and then and keeps the faster.
    automatic,
};

/// One object that a system uses, known by its address: it must stay where it is while the Dispatcher runs.
class Claim {
private:
    friend class Dispatcher;
    template <class Object>
    friend Claim reads(const Object& object);
    template <class Object>
    friend Claim writes(Object& object);

    explicit Claim(detail::Use use) : use_(use) {}

    detail::Use use_;
};

/// Any object can be claimed. Claim storages themselves, not something that holds them: the dispatcher must know a base
/// or a delta when it sees one. To read events, claim `writes(reader)` and `reads(storage)`.
template <class Object>
[[nodiscard]] Claim reads(const Object& object) {
    return Claim(detail::use_of(object));
}

template <class Object>
[[nodiscard]] Claim writes(Object& object) {
    static_assert(!std::is_const_v<Object>, "a const object can only be claimed with reads()");
    return Claim(detail::use_of(object));
}

/// A temporary is not the object that the system will use.
template <class Object>
void reads(const Object&& object) = delete;

/// What one run's strategy cost.
struct RunCosts {
    /// Summed over the systems: how long each was held back only to keep a base's writers apart from its deltas.
    std::chrono::nanoseconds waiting{};
    std::chrono::nanoseconds flushing{};
    std::size_t redirected_writes = 0;
};

/// Runs systems on several threads, with the result of running them one by one in the order they were added.
///
///     Dispatcher dispatcher(Strategy::automatic, 4);
///     dispatcher.add({writes(live)}, [&] { move_units(live); });
///     dispatcher.add({reads(confirmed), writes(screen)}, [&] { draw(confirmed, screen); });
///     dispatcher.run();
///
/// It keeps its threads until it is destroyed. Call it from one thread at a time, and never from one of its systems.
class Dispatcher {
public:
    /// `threads` counts the one that calls `run`; 0 is taken as 1. Throws std::system_error if one cannot start.
    Dispatcher(Strategy strategy, unsigned threads);
    Dispatcher(Dispatcher&&) noexcept;
    Dispatcher& operator=(Dispatcher&&) noexcept;
    ~Dispatcher();

    /// `system` may use nothing shared but what it claims.
    void add(const std::vector<Claim>& claims, std::function<void()> system);

    /// Runs every system once. If one throws, those not yet begun are skipped, side buffers are committed, and the
    /// exception of the earliest added is thrown again.
    RunCosts run();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace reflectdiff::storage
