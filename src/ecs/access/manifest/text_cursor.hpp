#pragma once

#include <algorithm>
#include <string_view>

#include "ecs/access/manifest/type_name.hpp"

namespace reflectdiff::access {

/// Steps through a short piece of Rust, such as a `cfg` predicate or a run condition, passing over blank space.
class TextCursor {
public:
    explicit TextCursor(std::string_view text) : rest_(trim(text)) {}

    [[nodiscard]] bool at_end() const { return rest_.empty(); }

    bool take(std::string_view mark) { return rest_.starts_with(mark) && !take_bytes(mark.size()).empty(); }
    std::string_view take_word() {
        return take_bytes(static_cast<std::size_t>(std::ranges::find_if_not(rest_, is_name_byte) - rest_.begin()));
    }
    std::string_view take_before(char end) { return take_bytes(std::min(rest_.find(end), rest_.size())); }

    /// After an opening parenthesis: what stands before its partner. The partner is taken too.
    std::string_view take_parenthesised() {
        std::size_t length = 0;
        for (int depth = 0; length < rest_.size() && (depth > 0 || rest_[length] != ')'); ++length) {
            if (rest_[length] == '(') ++depth;
            if (rest_[length] == ')') --depth;
        }
        const std::string_view inside = take_bytes(length);
        take(")");
        return inside;
    }

private:
    std::string_view take_bytes(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        rest_ = trim(rest_.substr(count));
        return taken;
    }

    std::string_view rest_;
};

}  // namespace reflectdiff::access
