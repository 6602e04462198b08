#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/text.hpp"
#include "ecs/sim/report/delta_report.hpp"

namespace reflectdiff::sim::delta {
namespace {

/// Less memory is worth a mention from this ratio.
constexpr double clear_saving = 1.1;

std::string duration(const Samples& nanoseconds) {
    return format_figure(nanoseconds.median(), Unit::nanoseconds);
}

std::string amount(std::uint64_t bytes) {
    return format_figure(static_cast<double>(bytes), Unit::bytes);
}

/// `auto`, unless another strategy is clearly faster for this storage.
Run run_to_advise(const std::vector<Run>& runs, const Run& fastest) {
    const auto automatic = std::ranges::find_if(runs, [&](const Run& run) {
        return run.storage == fastest.storage && run.strategy == "auto" &&
               cannot_be_told_from(fastest.tick.estimate(), run.tick.estimate());
    });
    return automatic == runs.end() ? fastest : *automatic;
}

std::string compare_with_baseline(const Run& chosen, const std::vector<Run>& ranked) {
    const auto copy = std::ranges::find(ranked, baseline, &Run::storage);
    if (copy == ranked.end() || chosen.storage == baseline || copy->peak_bytes == 0) return {};
    return fmt::format(
        ", which is {} the speed of copy in {} of its memory",
        format_figure(copy->tick.median() / chosen.tick.median(), Unit::ratio),
        format_figure(static_cast<double>(chosen.peak_bytes) / static_cast<double>(copy->peak_bytes), Unit::share));
}

std::string name_the_rivals(const std::vector<Run>& ranked) {
    if (ranked.size() == 1) return " No other storage was measured.";
    const std::vector<Run> tied = front_runners(ranked);
    if (tied.size() == 1) return fmt::format(" Next is {}, at {}.", ranked[1].storage, duration(ranked[1].tick));
    std::vector<std::string> rivals;
    for (const Run& run : std::span(tied).subspan(1)) {
        rivals.push_back(fmt::format("{} at {}", run.storage, format_with_interval(run.tick.estimate())));
    }
    return fmt::format(" Too close to call: {}.", join(rivals, ", "));
}

std::string advise(const std::vector<Run>& runs) {
    const std::vector<Run> ranked = ranking(runs);
    const Run chosen = run_to_advise(runs, ranked.front());
    std::string text =
        fmt::format("{} with the {} strategy: a tick takes {} in {}{}.{}", chosen.storage, chosen.strategy,
                    format_with_interval(chosen.tick.estimate()), amount(chosen.peak_bytes),
                    compare_with_baseline(chosen, ranked), name_the_rivals(ranked));
    const Run smallest = std::ranges::min(ranked, {}, &Run::peak_bytes);
    if (clear_saving * static_cast<double>(smallest.peak_bytes) < static_cast<double>(chosen.peak_bytes)) {
        text += fmt::format(" If memory is short, {} needs {}.", smallest.storage, amount(smallest.peak_bytes));
    }
    const Run steadiest = std::ranges::min(ranked, {}, [](const Run& run) { return run.tick_p99.median(); });
    if (steadiest.storage != chosen.storage &&
        !cannot_be_told_from(steadiest.tick_p99.estimate(), chosen.tick_p99.estimate())) {
        text += fmt::format(" If the slowest ticks matter most, {} has a p99 of {} against {}.", steadiest.storage,
                            duration(steadiest.tick_p99), duration(chosen.tick_p99));
    }
    return text;
}

}  // namespace

std::string format_estimate(double value) {
    if (value <= 0) return "0";
    const double step = std::pow(10, std::floor(std::log10(value)) - 1);
    return format_figure(std::round(value / step) * step, Unit::plain);
}

std::vector<std::string> recommend(const Study& study) {
    if (study.plan.swept_key.empty()) return {"Use " + advise(study.runs.front())};
    std::vector<std::string> paragraphs;
    paragraphs.reserve(study.runs.size() + 1);
    for (std::size_t index = 0; index < study.runs.size(); ++index) {
        paragraphs.push_back(fmt::format("At {}, use {}", swept_label(study, index), advise(study.runs[index])));
    }
    std::vector<std::string> changes;
    for (const Crossing& crossing : charted_crossings(study)) {
        changes.push_back(
            fmt::format("from {} to {} near {}", crossing.below, crossing.above, format_estimate(crossing.at.x)));
    }
    if (!changes.empty()) {
        paragraphs.push_back(fmt::format("As {} rises, the lead passes {} (interpolated).", study.plan.swept_key,
                                         join(changes, ", then ")));
    }
    return paragraphs;
}

}  // namespace reflectdiff::sim::delta
