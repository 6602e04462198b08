#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <typeindex>
#include <vector>

#include "reflectdiff/storage/concepts.hpp"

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

/// One object that a system uses. Made by `reads` and `writes`; the object must stay where it is.
struct Claim {
    enum class Role { plain, base, delta };

    const void* object = nullptr;
    bool writes = false;
    Role role = Role::plain;
    /// A delta counts as a delta of every base of its type, since a system may reset it onto any of them.
    std::type_index family = typeid(void);
    bool deltas_read_base = false;
    std::function<void()> redirect{};
    std::function<std::size_t()> flush{};
};

/// Any object can be claimed, and is known by its address. Claim storages themselves, not something that holds them.
template <class Object>
[[nodiscard]] Claim reads(const Object& object) {
    return {.object = &object};
}

template <Component T, Layout L>
[[nodiscard]] Claim reads(const DeltaStorage<T, L>& delta) {
    return {.object = &delta, .role = Claim::Role::delta, .family = typeid(CowStorage<T, L>*)};
}

template <class Object>
[[nodiscard]] Claim writes(Object& object) {
    Claim claim = reads(object);
    claim.writes = true;
    return claim;
}

template <Component T, Layout L>
[[nodiscard]] Claim writes(CowStorage<T, L>& base) {
    return {.object = &base,
            .writes = true,
            .role = Claim::Role::base,
            .family = typeid(CowStorage<T, L>*),
            .deltas_read_base = L == Layout::hash,
            .redirect = [&base] { base.redirect(); },
            .flush = [&base] { return base.flush(); }};
}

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
class Dispatcher {
public:
    /// `threads` counts the one that calls `run`.
    Dispatcher(Strategy strategy, unsigned threads);
    Dispatcher(Dispatcher&&) noexcept;
    Dispatcher& operator=(Dispatcher&&) noexcept;
    ~Dispatcher();

    /// `system` may use nothing shared but what it claims.
    void add(std::vector<Claim> claims, std::function<void()> system);

    /// Runs every system once. If one throws, those not yet begun are skipped, side buffers are committed, and the
    /// exception of the earliest added is thrown again.
    RunCosts run();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace reflectdiff::storage
