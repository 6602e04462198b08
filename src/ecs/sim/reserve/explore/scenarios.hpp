#pragma once

#include <optional>
#include <string>
#include <vector>

namespace reflectdiff::sim::reserve {

enum class Act {
    reserve,
    reserve_two,  ///< In one bulk call.
    free,         ///< One of the ids that were live at the start.
    flush,
    close,    ///< Destroys the allocator.
    send,     ///< Passes this thread's last id to the owner.
    receive,  ///< Spawns and frees the id that was sent, if it has come.
    drop,     ///< Destroys this thread's handle.
};

struct Actor {
    enum class Role {
        owner,   ///< Has the allocator to itself, so a scenario with one has no systems.
        system,  ///< Makes shared calls on the allocator.
        loader,  ///< Has a remote handle.
    };

    Role role;
    std::vector<Act> acts;
};

/// A start and a few short threads, in a space of `2^index_bits` ids.
struct Scenario {
    static constexpr unsigned index_bits = 5;

    std::string name;
    std::string summary;
    std::size_t live = 0;       ///< Ids for the owner to free.
    std::size_t filler = 0;     ///< Ids that only take up room. With any, a reservation may be refused.
    std::size_t recycled = 0;   ///< Ids freed and flushed before the start.
    std::size_t unflushed = 0;  ///< Ids freed since.
    bool one_handle = false;    ///< Whether the loaders share it.
    std::vector<Actor> actors{};
    /// How many ids the threads must get between them, if they ask for more than there are.
    std::optional<std::size_t> obtainable{};
};

[[nodiscard]] std::vector<Scenario> scenarios();

}  // namespace reflectdiff::sim::reserve
