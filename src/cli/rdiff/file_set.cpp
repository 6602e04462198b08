#include "cli/rdiff/file_set.hpp"

#include <algorithm>
#include <atomic>

#include <fmt/format.h>

#include "api/sources.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "cli/common/progress.hpp"
#include "cli/rdiff/natural_order.hpp"
#include "cli/rdiff/pair_review.hpp"
#include "reflectdiff/pattern_check.hpp"

namespace reflectdiff::cli {
namespace {

/// Warns of the patterns that match in no file of either side. The search mostly ends in the first file compared.
std::vector<Diagnostic> unmatched_pattern_warnings(const DiffArguments& arguments, std::span<const FilePair> pairs,
                                                   std::span<const PairReview> reviews) {
    if (arguments.quiet || std::ranges::none_of(reviews, &PairReview::was_compared)) return {};
    PatternCheck patterns(arguments.snapshots.options);
    for (const bool compared : {true, false}) {
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            if (patterns.unmatched() == 0) return {};
            if (reviews[i].was_compared != compared || (!compared && !syntax_of_extension(pairs[i].name()))) continue;
            try {
                patterns.look_in(parse_snapshots(open_versions(pairs[i]), settings_of(arguments, pairs[i]).syntax));
            } catch (const Error&) {
                continue;  // A damaged file matters only if it had to be compared, and is then reported already.
            }
        }
    }
    return patterns.warnings("any file");
}

/// A file that only one side has, or a log beside the dumps, says nothing of where two recordings part.
bool ends_the_search(const PairReview& review) {
    return review.is(FileStatus::modified) || review.is(FileStatus::error);
}

/// With `--first`, the pairs after the one that ends the search may be left as if they were equal.
std::vector<PairReview> review_pairs(const DiffArguments& arguments, const FileSet& files, Palette palette) {
    const Progress progress("comparing " + count_of(files.pairs.size(), "file"));
    std::vector<PairReview> reviews(files.pairs.size());
    std::atomic<std::size_t> end = reviews.size();
    run_in_parallel(reviews.size(), [&](std::size_t i) {
        if (i >= end) return;
        reviews[i] = review_pair(arguments, files, files.pairs[i], palette);
        // Two threads may race here. Either index is that of a pair that differs, so the first is never skipped.
        if (arguments.first && ends_the_search(reviews[i]) && i < end) end = i;
    });
    return reviews;
}

/// Leaves only the first difference in `reviews`, and returns the summary for it.
std::string keep_first(std::vector<PairReview>& reviews) {
    const auto differs = [](const PairReview& review) { return review.difference.has_value(); };
    auto first = std::ranges::find_if(reviews, ends_the_search);
    if (first == reviews.end()) first = std::ranges::find_if(reviews, differs);
    if (first == reviews.end()) return "No file differs";
    const auto passed_over = static_cast<std::size_t>(std::count_if(reviews.begin(), first, differs));
    const auto position = static_cast<std::size_t>(first - reviews.begin()) + 1;
    for (auto review = reviews.begin(); review != reviews.end(); ++review) {
        if (review != first) *review = {.was_compared = review < first && review->was_compared};
    }
    std::string summary =
        fmt::format("the first to differ is file {} of {}", with_commas(position), with_commas(reviews.size()));
    if (passed_over == 0) return summary;
    return summary + fmt::format("; {} before it could not be paired or read", count_of(passed_over, "file"));
}

std::string count_differences(const FileSet& files, std::span<const PairReview> reviews) {
    const auto count = [&](auto is_counted) {
        return static_cast<std::size_t>(std::ranges::count_if(reviews, is_counted));
    };
    const std::size_t differing = count([](const PairReview& review) { return review.difference.has_value(); });
    const char* const verb = differing == 1 ? "differs" : "differ";
    if (!files.is_from_git)
        return fmt::format("{} of {} {}", with_commas(differing), count_of(reviews.size(), "file"), verb);
    const std::size_t foreign = count(&PairReview::is_foreign);
    const std::size_t equal = reviews.size() - differing - foreign;
    std::string summary = fmt::format("{} {}", count_of(differing, "file"), verb);
    if (equal > 0) summary += fmt::format("; {} changed in no compared value", with_commas(equal));
    if (foreign > 0) summary += fmt::format("; {} not JSON, YAML or RON", count_of(foreign, "other is", "others are"));
    return summary;
}

}  // namespace

Exit diff_file_set(const DiffArguments& arguments, FileSet files, Console& console) {
    if (arguments.first) std::ranges::sort(files.pairs, is_naturally_before, &FilePair::name);
    const Palette palette = console.palette(arguments.output);
    std::vector<PairReview> reviews = review_pairs(arguments, files, palette);
    Review review{files.old_name, files.new_name};
    review.summary = arguments.first ? keep_first(reviews) : count_differences(files, reviews);
    for (const PairReview& pair : reviews) {
        console.report(pair.messages);
        if (pair.difference) review.files.push_back(*pair.difference);
    }
    console.report(unmatched_pattern_warnings(arguments, files.pairs, reviews));
    const bool failed = std::ranges::count(review.files, FileStatus::error, &ReviewedFile::status) > 0;
    // What could be compared is printed even after a failure, but only a whole result replaces a file.
    if (arguments.wants_output() && (!failed || arguments.output.empty()))
        console.write(arguments.output, review.write(arguments.format, {.color = palette.colored}));
    return failed ? Exit::trouble : review.files.empty() ? Exit::clean : Exit::different;
}

}  // namespace reflectdiff::cli
