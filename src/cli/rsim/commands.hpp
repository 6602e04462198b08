#pragma once

#include <string>
#include <vector>

#include "cli/common/program.hpp"
#include "ecs/sim/results.hpp"
#include "ecs/sim/rounds.hpp"
#include "ecs/sim/workload.hpp"

namespace reflectdiff::cli {

/// The arguments that every simulator takes: WORKLOAD, `--set`, `--sweep`, `--rounds`, `--format` and `-o`.
class SimulatorOptions {
public:
    /// This object must outlive the parsing of `command`.
    void declare(Command& command);

    /// Opens the workload file, if one was named. A run may be long, so this also checks that `-o` can be written and
    /// is none of the inputs.
    [[nodiscard]] sim::WorkloadRequest request(std::vector<std::string> other_inputs = {}) const;

    [[nodiscard]] sim::Pace pace() const;

    /// `text`, `json`, `csv` or `html`.
    [[nodiscard]] std::string format() const;

    /// Writes the results where and how the user asked. Failed checks give `Exit::different`.
    Exit deliver(Console& console, const sim::Results& results) const;

private:
    std::string workload_;
    std::vector<std::string> settings_;
    std::string sweep_;
    std::string rounds_;
    std::string format_;
    std::string output_;
};

template <class Named>
std::vector<std::string> names_in(const std::vector<Named>& list) {
    std::vector<std::string> names;
    names.reserve(list.size());
    for (const Named& item : list) names.push_back(item.name);
    return names;
}

/// An empty name keeps them all.
template <class Named>
void keep_only(std::vector<Named>& list, const std::string& name) {
    std::erase_if(list, [&name](const Named& item) { return !name.empty() && item.name != name; });
}

/// Each adds one subcommand to `rsim`.
void add_delta_command(Command& rsim);
void add_reserve_command(Command& rsim);

}  // namespace reflectdiff::cli
