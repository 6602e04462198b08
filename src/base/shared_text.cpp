#include "base/shared_text.hpp"

#include <optional>

#include "base/platform/byte_search.hpp"
#include "base/text.hpp"

namespace reflectdiff {
namespace {

/// For two texts that differ at their starts: a place in each from which they agree again. It takes a landmark from
/// ever further into the old text, and looks for it in a stretch of the new one that grows likewise.
std::optional<SharedStretch> find_landmark(std::string_view before, std::string_view after) {
    // Long enough to hold an id, where each of a file's objects starts with the same lines.
    constexpr std::size_t landmark_bytes = 512;
    constexpr std::size_t least_reach = 4096;
    for (std::size_t skipped = 128; skipped + landmark_bytes <= before.size(); skipped *= 4) {
        const std::size_t found = platform::find_bytes(after.substr(0, least_reach + (2 * skipped)),
                                                       before.substr(skipped, landmark_bytes));
        if (found != std::string_view::npos) return SharedStretch{skipped, found, landmark_bytes};
    }
    return std::nullopt;
}

}  // namespace

std::vector<SharedStretch> find_shared_stretches(std::string_view before, std::string_view after) {
    std::vector<SharedStretch> stretches;
    SharedStretch last{.size = common_prefix(before, after)};
    while (true) {
        if (last.size > 0) stretches.push_back(last);
        const std::string_view old_rest = before.substr(last.old_end());
        const std::string_view new_rest = after.substr(last.new_end());
        const std::optional<SharedStretch> landmark = find_landmark(old_rest, new_rest);
        if (!landmark) {
            const std::size_t tail = common_suffix(old_rest, new_rest);
            if (tail > 0) stretches.push_back({before.size() - tail, after.size() - tail, tail});
            return stretches;
        }
        const auto [old_at, new_at, size] = *landmark;
        const std::size_t back = common_suffix(old_rest.substr(0, old_at), new_rest.substr(0, new_at));
        last = {last.old_end() + old_at - back, last.new_end() + new_at - back,
                back + common_prefix(old_rest.substr(old_at), new_rest.substr(new_at))};
    }
}

}  // namespace reflectdiff
