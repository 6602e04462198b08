#pragma once

#include <string>
#include <vector>

#include "cli/common/program.hpp"
#include "sim/results.hpp"
#include "sim/workload.hpp"

namespace reflectdiff::cli {

/// The arguments that every simulator takes: WORKLOAD, `--set`, `--sweep`, `--format` and `-o`.
class SimulatorOptions {
public:
    /// This object must outlive the parsing of `command`.
    void declare(Command& command);

    /// Opens the workload file, if one was named.
    [[nodiscard]] sim::WorkloadRequest request() const;

    /// `text`, `json`, `csv` or `html`.
    [[nodiscard]] std::string format() const;

    /// Writes the results where and how the user asked. Failed checks give `Exit::different`.
    Exit deliver(Console& console, const sim::Results& results) const;

private:
    std::string workload_;
    std::vector<std::string> settings_;
    std::string sweep_;
    std::string format_;
    std::string output_;
};

/// Each adds one subcommand to `rsim`.
void add_delta_command(Command& rsim);
void add_reserve_command(Command& rsim);

}  // namespace reflectdiff::cli
