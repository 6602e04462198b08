#include "ecs/sim/reserve/explore/narration.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "reflectdiff/allocators/detail/free_stack.hpp"
#include "reflectdiff/allocators/detail/two_ends.hpp"

namespace reflectdiff::sim::reserve {
namespace {

std::string show_value(std::string_view label, std::uint64_t value) {
    if (label == "slot" || label == "mailbox") return value == 0 ? "empty" : show(Entity::from_bits(value));
    if (label == "stack") {
        using Word = allocators::detail::StackWord;
        // The version counts down from zero; the number of pops is easier to read.
        const std::uint64_t pops = (0 - (value & ~(Word::version_unit - 1))) / Word::version_unit;
        return fmt::format("(length {}, version {}{})", Word::length(value), pops,
                           Word::is_busy(value) ? ", busy" : "");
    }
    if (label == "ends") {
        const auto ends = allocators::detail::TwoEnds<allocators::detail::NativeSync>::Ends::from_bits(value);
        return fmt::format("(fence {}, high {})", ends.fence, ends.high);
    }
    return std::to_string(static_cast<std::int64_t>(value));
}

/// `loader`, or `loader 2` where there are several.
std::string thread_name(const Scenario& scenario, std::size_t thread) {
    const Actor::Role role = scenario.actors[thread].role;
    std::string name = std::array{"owner", "system", "loader"}[static_cast<std::size_t>(role)];
    if (std::ranges::count(scenario.actors, role, &Actor::role) == 1) return name;
    return fmt::format("{} {}", name,
                       std::ranges::count(std::span(scenario.actors).first(thread + 1), role, &Actor::role));
}

std::string show_event(const Event& event) {
    if (event.operation.empty()) return event.remark;
    std::string text = fmt::format("{} {}", event.operation, event.label);
    if (event.before) text += ": " + show_value(event.label, *event.before);
    if (event.after) text += " -> " + show_value(event.label, *event.after);
    return text;
}

}  // namespace

std::string show(Entity id) {
    return fmt::format("{}v{}", id.index, id.generation);
}

std::vector<std::string> narrate(std::span<const Event> events, const Scenario& scenario) {
    std::vector<std::string> lines;
    for (const Event& event : events) {
        lines.push_back(fmt::format("{:<8}  {}", thread_name(scenario, event.thread), show_event(event)));
    }
    return lines;
}

}  // namespace reflectdiff::sim::reserve
