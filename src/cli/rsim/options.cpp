#include "base/paths.hpp"
#include "base/text.hpp"
#include "cli/common/inputs.hpp"
#include "cli/rsim/commands.hpp"
#include "ecs/sim/report/formats.hpp"

namespace reflectdiff::cli {

void SimulatorOptions::declare(Command& command) {
    command.argument("WORKLOAD", workload_, "A YAML or JSON file of workload keys", Command::Need::optional)
        .option("--set", "KEY=VALUE", settings_, "Set a workload key, over the file's value")
        .option("--sweep", "KEY=A,B,...", sweep_, "Run once for each value of one key")
        .option("--rounds", "N", rounds_, "Run each candidate this often (default: 5 to 21, by how long they take)")
        .choice("--format", {"text", "json", "csv", "html"}, format_,
                "What to write (default: by -o's extension, else text)")
        .option("-o,--output", "FILE", output_, "Write here (default: standard output)");
}

sim::WorkloadRequest SimulatorOptions::request(std::vector<std::string> other_inputs) const {
    other_inputs.push_back(workload_);
    check_inputs(other_inputs);
    check_output("-o", output_, other_inputs);
    sim::WorkloadRequest request{.settings = settings_, .sweep = sweep_};
    if (!workload_.empty()) request.file = Source::open(path_from(workload_));
    return request;
}

sim::Pace SimulatorOptions::pace() const {
    constexpr unsigned most_rounds = 1000;
    if (rounds_.empty()) return {};
    return {.rounds = parse_count("--rounds", rounds_, most_rounds)};
}

std::string SimulatorOptions::format() const {
    if (!format_.empty()) return format_;
    for (const char* name : {"json", "csv", "html"}) {
        if (lower_case(output_).ends_with(std::string(".") + name)) return name;
    }
    return "text";
}

Exit SimulatorOptions::deliver(Console& console, const sim::Results& results) const {
    const std::string chosen = format();
    console.write(output_, chosen == "json"   ? sim::to_json(results)
                           : chosen == "csv"  ? sim::to_csv(results)
                           : chosen == "html" ? sim::to_html(results)
                                              : sim::to_text(results, console.palette(output_)));
    if (results.failures.empty()) return Exit::clean;
    if (chosen != "text" || !output_.empty()) {
        for (const std::string& failure : results.failures) {
            console.report({.message = failure.substr(0, failure.find('\n'))});
        }
    }
    return Exit::different;
}

}  // namespace reflectdiff::cli
