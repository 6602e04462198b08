#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/limits.hpp"
#include "base/shared_text.hpp"
#include "syntax/registry.hpp"

/// Nearly all of a large file lies in small containers that nobody will open. A reader only checks those, and leaves
/// them *folded*. Whether such a container is valid depends on nothing but its own text, so the check need not even be
/// made by the reader that passes it:
///
///  - If an earlier version of the file has the same bytes, they were checked there.
///  - *Scouts* on all cores start anywhere in the rest, and check whatever looks like a container. One that starts
///    inside a string may find nonsense, but the reader asks only about places where a container does start.
namespace reflectdiff {

/// Only a container of fewer bytes than this is folded.
inline constexpr std::size_t fold_below = 2048;
/// The skimmers fold none that has more levels than this, so that its check holds at any depth that leaves room for them.
inline constexpr std::size_t most_folded_levels = 64;

[[nodiscard]] constexpr bool may_fold_at(std::size_t depth) {
    return depth + most_folded_levels <= limits::nesting;
}

/// A small container that is valid, as offsets into its file's text.
struct CheckedSpan {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t reach = 0;   ///< How far the check had to look, to see that the container ends there.
    std::uint32_t column = 0;  ///< Where that is part of its meaning.
};

/// The containers of a file that one dialect has checked, in the order of their starts.
struct CheckedSpans {
    DialectId dialect = Syntax::json;
    std::vector<CheckedSpan> spans{};

    /// Those that a later version of the file has too, at their places there.
    [[nodiscard]] CheckedSpans carried_along(std::span<const SharedStretch> shared) const;
};

/// What one reading of a file knows of its small containers, and finds out.
class Folds {
public:
    /// Adds the containers that start in `part` to `found`, in order. It is called on several threads at once.
    using Scout = std::function<void(const Folds& folds, std::string_view part, std::vector<CheckedSpan>& found)>;

    explicit Folds(std::string_view text, CheckedSpans inherited = {}) : text_(text), inherited_(std::move(inherited)) {}

    /// A reader calls this first. Its scouts go out when it first asks about a container.
    void start(DialectId dialect, Scout scout);

    /// The end of the container at `begin`, if that is known to be valid; else null. Ask in the order of the text.
    [[nodiscard]] const char* pass_known(const char* begin, std::size_t column = 0) {
        if (scout_) send_scouts();
        const std::uint32_t offset = offset_of(begin);
        while (next_ < known_.size() && known_[next_].begin < offset) ++next_;
        if (next_ == known_.size() || known_[next_].begin != offset || known_[next_].column != column) return nullptr;
        return text_.data() + folded_.spans.emplace_back(known_[next_]).end;
    }
    /// Notes a container that the reader has checked for itself.
    void add(const CheckedSpan& span) { folded_.spans.push_back(span); }

    [[nodiscard]] CheckedSpan span(const char* begin, const char* end, const char* reach, std::size_t column = 0) const {
        return {offset_of(begin), offset_of(end), offset_of(reach), static_cast<std::uint32_t>(column)};
    }
    /// A check of the container at `begin` gives up when it gets here.
    [[nodiscard]] const char* limit_for(const char* begin) const {
        return begin + std::min<std::size_t>(fold_below - 1, text_.size() - offset_of(begin));
    }

    /// All that the reader folded.
    [[nodiscard]] CheckedSpans take_folded() { return std::move(folded_); }

private:
    [[nodiscard]] std::uint32_t offset_of(const char* at) const { return static_cast<std::uint32_t>(at - text_.data()); }
    void send_scouts();

    std::string_view text_;
    CheckedSpans inherited_;
    Scout scout_;  ///< Empty once the scouts are back.
    std::vector<CheckedSpan> scouted_;
    std::span<const CheckedSpan> known_;
    std::size_t next_ = 0;
    CheckedSpans folded_;
};

/// A Scout for a syntax with brackets. `check` takes the place of any byte in `openings`, and a limit. It returns the
/// end of the small container there, or null.
[[nodiscard]] Folds::Scout bracket_scout(std::string_view openings,
                                         std::function<const char*(const char*, const char*)> check);

}  // namespace reflectdiff
