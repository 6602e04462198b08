#include "ecs/sim/reserve/explore/scenarios.hpp"

namespace reflectdiff::sim::reserve {

std::vector<Scenario> scenarios() {
    using enum Act;
    using enum Actor::Role;
    constexpr std::size_t capacity = std::size_t{1} << Scenario::index_bits;
    return {
        {.name = "push",
         .summary = "a loader reserves while the owner frees",
         .live = 1,
         .recycled = 2,
         .actors = {{owner, {free, flush}}, {loader, {reserve}}}},
        {.name = "pop-and-push",
         .summary = "the owner takes an id and puts another in its place",
         .live = 1,
         .recycled = 2,
         .actors = {{owner, {reserve, free, flush}}, {loader, {reserve, reserve}}}},
        {.name = "two-loaders",
         .summary = "two loaders and the owner want more ids than are free",
         .live = 2,
         .recycled = 3,
         .actors = {{owner, {reserve, free, free, flush}}, {loader, {reserve}}, {loader, {reserve_two}}}},
        {.name = "systems",
         .summary = "two systems reserve beside a loader",
         .recycled = 2,
         .unflushed = 2,
         .actors = {{system, {reserve, reserve}}, {system, {reserve_two}}, {loader, {reserve}}}},
        {.name = "one-handle",
         .summary = "two loaders share a handle",
         .recycled = 3,
         .one_handle = true,
         .actors = {{loader, {reserve, reserve}}, {loader, {reserve, reserve}}}},
        {.name = "hand-over",
         .summary = "the owner spawns and frees a loader's id",
         .recycled = 1,
         .actors = {{owner, {receive, flush, reserve, receive, flush}},
                    {loader, {reserve, send, reserve, send, reserve}}}},
        {.name = "dropped-handle",
         .summary = "handles die holding ids",
         .recycled = 3,
         .actors = {{owner, {flush, reserve, flush}}, {loader, {reserve, drop}}, {loader, {reserve, drop}}}},
        {.name = "full-space",
         .summary = "only recycled ids are left, for the owner and a loader",
         .live = 1,
         .filler = capacity - 3,
         .recycled = 2,
         .actors = {{owner, {reserve, free, flush}}, {loader, {reserve, reserve}}}},
        {.name = "last-id",
         .summary = "the owner and two loaders race for the last index",
         .filler = capacity - 1,
         .actors = {{owner, {reserve, flush}}, {loader, {reserve}}, {loader, {reserve}}},
         .obtainable = 1},
        {.name = "last-ids",
         .summary = "bulk calls race for the last three",
         .filler = capacity - 3,
         .actors = {{system, {reserve_two}}, {system, {reserve}}, {loader, {reserve_two}}},
         .obtainable = 3},
        {.name = "closing",
         .summary = "the world closes while loaders reserve",
         .recycled = 2,
         .actors = {{owner, {flush, close}}, {loader, {reserve, reserve}}, {loader, {reserve, drop}}}},
    };
}

}  // namespace reflectdiff::sim::reserve
