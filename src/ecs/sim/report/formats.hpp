#pragma once

#include <string>
#include <vector>

#include "ecs/sim/results.hpp"
#include "report/terminal.hpp"

namespace reflectdiff::sim {

[[nodiscard]] std::string to_text(const Results& results, Palette palette = {});
[[nodiscard]] std::string to_json(const Results& results);
/// A heading, then one line for each run.
[[nodiscard]] std::string to_csv(const Results& results);
/// One page with no script and no link to anything.
[[nodiscard]] std::string to_html(const Results& results);

/// A table as people see it, for text and HTML alike.
struct ShownCell {
    std::string text;
    bool best = false;
};

struct ShownColumn {
    std::string title;
    bool numeric = false;
    std::vector<ShownCell> cells{};
};

[[nodiscard]] std::vector<ShownColumn> show_columns(const Table& table);

/// `entities: 100000`, as a workload file would have it.
[[nodiscard]] std::string show_setting(const Setting& setting);

}  // namespace reflectdiff::sim
