#pragma once

#include <array>
#include <string>
#include <vector>

#include "base/limits.hpp"
#include "base/platform/compiler.hpp"
#include "base/source.hpp"
#include "syntax/node.hpp"
#include "syntax/node_stack.hpp"
#include "syntax/folds.hpp"

namespace reflectdiff {

/// Whether the readers take their fast paths for large files. `automatic` goes by the size.
enum class Folding { automatic, never, always };

/// `found 'x'`, or `found the end of the file`, for the text at `where`, which ends at `end`.
[[nodiscard]] std::string found_at(const char* where, const char* end);

[[nodiscard]] SyntaxFault too_deep(const char* where);

/// A carriage return with no line feed ends a line for some programs and not for others. These refuse one where that
/// would decide what a file holds: anywhere in `text`, or only in a `//` comment.
void refuse_bare_carriage_return(std::string_view text);
void refuse_bare_carriage_return_in_comment(const TriviaRules& rules, std::string_view trivia);

/// Throws if the text holds git's conflict markers.
void refuse_conflict_markers(std::string_view body);

/// Collects a reader's values into containers.
class NodeBuilder {
public:
    NodeBuilder(DialectId dialect, Arena& arena, bool fold) : dialect_(dialect), arena_(arena), fold_(fold) {}

    REFLECTDIFF_ALWAYS_INLINE void add(const Node& node) { pending_.push(node); }
    void open(const char* begin) {
        if (depth_ == limits::nesting) throw too_deep(begin);
        const Arena::Mark mark = arena_.mark();
        open_[depth_++] = {begin, pending_.size(), mark.block, mark.used};
    }
    /// Ends the innermost container, adds it to its parent and returns it there.
    Node& close(Shape shape, Form form, const char* end);

    [[nodiscard]] std::size_t depth() const { return depth_; }

    /// For a reader that gives up on a value: how many there are while none is open, and the way back to that state.
    [[nodiscard]] std::size_t top_level_count() const { return pending_.size(); }
    void keep_top_level(std::size_t count) {
        depth_ = 0;
        pending_.truncate(count);
    }

    /// Hands the top-level values over to the arena.
    [[nodiscard]] std::span<const Node> take_top_level() { return pending_.move_to(arena_, 0); }

    /// The values of the innermost open container; outside any, the top-level ones.
    [[nodiscard]] std::span<const Node> siblings() const {
        return pending_.from(depth_ == 0 ? 0 : open_[depth_ - 1].first_child);
    }

private:
    struct Open {
        const char* begin;
        std::size_t first_child;
        std::size_t arena_block;
        std::size_t arena_used;
    };

    DialectId dialect_;
    Arena& arena_;
    bool fold_;
    NodeStack pending_;
    std::size_t depth_ = 0;
    std::array<Open, limits::nesting> open_;  ///< Left unset, since a builder is made for each folded container.
};

/// The root of a file with these top-level values: absent, the one value, or a stream of them.
[[nodiscard]] Node make_root(DialectId dialect, std::string_view body, std::span<const Node> values, Arena& arena);

}  // namespace reflectdiff
