#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "ecs/sim/reserve/findings.hpp"

namespace reflectdiff::sim::reserve {
namespace {

/// Runs of one design differ by about this much.
constexpr double noise_ratio = 1.1;
constexpr double frames_per_hour = 60 * 3600;

double frame_cost(const NamedRun* named) {
    return named->run.frame.percentile(50);
}

/// Why a design does not suit the workload; empty if it does.
std::string objection_to(const Run& run, const Workload& workload) {
    if (!run.sound()) return "failed its checks";
    if (run.exhausted) return fmt::format("ran out of ids in frame {}", with_commas(run.frames));
    if (const auto frame = run.projected_exhaustion) {
        const double hours = static_cast<double>(*frame) / frames_per_hour;
        const std::string time = hours >= 1 ? format_figure(hours, Unit::plain) + " hours"
                                            : format_figure(hours * 3600, Unit::plain) + " seconds";
        return fmt::format("is projected to run out of ids in frame {} ({} at 60 frames a second)", with_commas(*frame),
                           time);
    }
    if (workload.remote_ids_per_frame() == 0) return {};
    if (!run.remote_recycles) return "never recycles for remote callers";
    if (run.remote_waits) return "makes remote callers wait for the frame to end";
    return {};
}

std::string name_the_best(std::vector<const NamedRun*> suitable) {
    std::ranges::sort(suitable, {}, frame_cost);
    const double least = frame_cost(suitable[0]);
    const std::string best = fmt::format("Use {}: its calls take {} a frame, on all threads together",
                                         suitable[0]->name, format_figure(least, Unit::nanoseconds));
    if (suitable.size() == 1) return best + '.';
    const double next = frame_cost(suitable[1]);
    return fmt::format("{}. Next is {} with {}{}.", best, suitable[1]->name, format_figure(next, Unit::nanoseconds),
                       next <= least * noise_ratio ? ", which is too close to call" : "");
}

}  // namespace

std::string recommend(const Comparison& comparison) {
    const Workload& workload = comparison.workload;
    std::vector<std::string> sentences;
    if (!comparison.label.empty()) sentences.push_back(fmt::format("With {}:", comparison.label));
    if (workload.peak_live() > workload.space().capacity()) {
        sentences.push_back(fmt::format("No design can hold {} live ids in {}. Raise id_bits, or shorten lifetime.",
                                        with_commas(workload.peak_live()), count_of(workload.id_bits, "bit")));
        return join(sentences, " ");
    }

    std::vector<const NamedRun*> suitable;
    std::vector<std::string> objections;
    for (const NamedRun& named : comparison.runs) {
        const std::string objection = objection_to(named.run, workload);
        if (objection.empty()) {
            suitable.push_back(&named);
        } else {
            objections.push_back(named.name + ' ' + objection);
        }
    }
    if (workload.ids_per_frame() == 0) {
        sentences.emplace_back("This workload reserves nothing, so any design will do.");
    } else if (!suitable.empty()) {
        sentences.push_back(comparison.runs.size() == 1 ? "This design suits the workload." : name_the_best(suitable));
    }
    if (!objections.empty()) sentences.push_back(fmt::format("Not suitable: {}.", join(objections, "; ")));
    return join(sentences, " ");
}

}  // namespace reflectdiff::sim::reserve
