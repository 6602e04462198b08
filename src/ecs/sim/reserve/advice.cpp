#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "ecs/sim/reserve/findings.hpp"

namespace reflectdiff::sim::reserve {
namespace {

constexpr double frames_per_hour = 60 * 3600;
constexpr double least_contended_share = 0.5;

/// The designs that suit the workload, cheapest first.
std::vector<const Candidate*> rank_suitable(const Comparison& comparison) {
    std::vector<const Candidate*> suitable;
    if (comparison.workload.peak_live() > comparison.workload.space().capacity()) return suitable;
    for (const Candidate& candidate : comparison.candidates) {
        if (objection_to(candidate.run, comparison.workload).empty()) suitable.push_back(&candidate);
    }
    std::ranges::stable_sort(suitable, {}, [](const Candidate* candidate) { return candidate->frame.median(); });
    return suitable;
}

std::string name_the_best(const Comparison& comparison) {
    const std::vector<const Candidate*> suitable = rank_suitable(comparison);
    const std::vector<const Candidate*> tied = front_runners(comparison);
    const auto cost = [](const Candidate* candidate) { return format_with_interval(candidate->frame.estimate()); };
    std::string best =
        fmt::format("Use {}: its calls take {} a frame, on all threads together.", tied[0]->name, cost(tied[0]));
    if (suitable.size() == 1) return best;
    if (tied.size() == 1) return fmt::format("{} Next is {} with {}.", best, suitable[1]->name, cost(suitable[1]));
    std::vector<std::string> rivals;
    for (const Candidate* rival : std::span(tied).subspan(1)) {
        rivals.push_back(fmt::format("{} with {}", rival->name, cost(rival)));
    }
    return fmt::format("{} Too close to call: {}.", best, join(rivals, ", "));
}

/// Empty if the threads got in each other's way, or were not meant to. A caller that only waits does not count.
std::string doubt_about_contention(const Comparison& comparison) {
    const Workload& workload = comparison.workload;
    if (workload.remote_ids_per_frame() == 0 || (workload.local_per_frame == 0 && workload.remote_threads == 1))
        return {};
    Samples shares;
    for (const Candidate& candidate : comparison.candidates) {
        if (!candidate.run.remote_waits) shares.add(candidate.contended.median());
    }
    if (shares.count() == 0 || shares.median() >= least_contended_share) return {};
    return fmt::format(
        "The threads could not contend: two were reserving at once in only {:.0f}% of the frames. That takes two idle "
        "cores, and enough reservations in a frame.",
        100 * shares.median());
}

}  // namespace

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

std::vector<const Candidate*> front_runners(const Comparison& comparison) {
    std::vector<const Candidate*> suitable = rank_suitable(comparison);
    if (suitable.empty() || comparison.workload.ids_per_frame() == 0) return suitable;
    const Estimate best = suitable.front()->frame.estimate();
    std::erase_if(suitable,
                  [&](const Candidate* rival) { return !cannot_be_told_from(best, rival->frame.estimate()); });
    return suitable;
}

std::string recommend(const Comparison& comparison) {
    const Workload& workload = comparison.workload;
    std::vector<std::string> sentences;
    if (!comparison.label.empty()) sentences.push_back(fmt::format("With {}:", comparison.label));
    if (workload.peak_live() > workload.space().capacity()) {
        sentences.push_back(fmt::format("No design can hold {} live ids in {}. Raise id_bits, or shorten lifetime.",
                                        with_commas(workload.peak_live()), count_of(workload.id_bits, "bit")));
        return join(sentences, " ");
    }

    std::vector<std::string> objections;
    for (const Candidate& candidate : comparison.candidates) {
        const std::string objection = objection_to(candidate.run, workload);
        if (!objection.empty()) objections.push_back(candidate.name + ' ' + objection);
    }
    if (workload.ids_per_frame() == 0) {
        sentences.emplace_back("This workload reserves nothing, so any design will do.");
    } else if (objections.size() < comparison.candidates.size()) {
        sentences.push_back(comparison.candidates.size() == 1 ? "This design suits the workload."
                                                              : name_the_best(comparison));
        if (std::string doubt = doubt_about_contention(comparison); !doubt.empty())
            sentences.push_back(std::move(doubt));
    }
    if (!objections.empty()) sentences.push_back(fmt::format("Not suitable: {}.", join(objections, "; ")));
    return join(sentences, " ");
}

}  // namespace reflectdiff::sim::reserve
