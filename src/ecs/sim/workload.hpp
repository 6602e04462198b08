#pragma once

// A workload is a struct whose member initialisers are the defaults, and whose `keys` binds each to a name and range:
//
//     struct Walk {
//         std::uint64_t steps = 100;
//         std::vector<Key> keys() { return {whole_key("steps", steps, 1, 1'000'000)}; }
//     };
//
// That one table reads the file, `--set` and `--sweep`, and heads the report.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ecs/sim/results.hpp"
#include "schema/config.hpp"

namespace reflectdiff::sim {

/// Refers to a member of one workload, which must outlive it.
struct Key {
    std::string name;
    std::function<void(const Config&)> read;
    std::function<Cell()> value;
};

[[nodiscard]] Key whole_key(std::string name, std::uint64_t& member, std::uint64_t least, std::uint64_t most);
/// A key whose default follows from other keys; reports leave it out until it is set.
[[nodiscard]] Key whole_key(std::string name, std::optional<std::uint64_t>& member, std::uint64_t least,
                            std::uint64_t most);
[[nodiscard]] Key real_key(std::string name, double& member, double least, double most);

/// `words` are in the order of the enumerators.
template <class Enum>
[[nodiscard]] Key choice_key(std::string name, Enum& member, const std::vector<std::string>& words) {
    return {std::move(name), [&member, words](const Config& given) { member = static_cast<Enum>(given.choice(words)); },
            [&member, words] { return Cell(words[static_cast<std::size_t>(member)]); }};
}

/// What the user asked for. Later members override earlier ones.
struct WorkloadRequest {
    std::optional<Source> file{};
    std::vector<std::string> settings{};  ///< Each `KEY=VALUE`.
    std::string sweep{};                  ///< `KEY=VALUE,VALUE...`, or empty.
};

/// The workloads to run: one, or one for each value of a sweep.
template <class Workload>
struct Plan {
    std::vector<Workload> workloads;
    std::string swept_key;           ///< Empty without a sweep.
    std::vector<Cell> swept_values;  ///< One for each workload of a sweep.
    std::vector<Setting> settings;   ///< The other keys, for `Results::workload`.
};

struct Sweep {
    std::string key;
    std::vector<std::string> values;
};

/// The steps of `read_plan`. Each throws an Error for an unknown key or a value out of range.
void read_keys(std::span<const Key> keys, const WorkloadRequest& request);
[[nodiscard]] Sweep parse_sweep(std::string_view text);
Cell set_key(std::span<const Key> keys, const std::string& name, const std::string& value, std::string_view option);
[[nodiscard]] std::vector<Setting> settings_of(std::span<const Key> keys, std::string_view except);

/// `workload` gives the defaults.
template <class Workload>
[[nodiscard]] Plan<Workload> read_plan(const WorkloadRequest& request, Workload workload = {}) {
    const std::vector<Key> keys = workload.keys();
    read_keys(keys, request);
    if (request.sweep.empty()) return {.workloads = {workload}, .settings = settings_of(keys, {})};
    const Sweep sweep = parse_sweep(request.sweep);
    Plan<Workload> plan{.swept_key = sweep.key, .settings = settings_of(keys, sweep.key)};
    for (const std::string& value : sweep.values) {
        plan.swept_values.push_back(set_key(keys, sweep.key, value, "--sweep"));
        plan.workloads.push_back(workload);
    }
    return plan;
}

/// A line chart with the sweep along x, on a logarithmic scale if it spans a factor of 20, and no series yet.
[[nodiscard]] Chart sweep_chart(std::string title, const std::string& key, std::span<const Cell> values, Axis y);

/// Where the sweep's `index`th value lies on such a chart.
[[nodiscard]] double sweep_position(std::span<const Cell> values, std::size_t index);

}  // namespace reflectdiff::sim
