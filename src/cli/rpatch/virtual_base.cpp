#include "cli/rpatch/virtual_base.hpp"

#include "base/text.hpp"
#include "merge/resolve/marked_text.hpp"

namespace reflectdiff::cli {

bool has_conflict_markers(std::string_view text, std::size_t shortest) {
    const std::string opening(shortest, '<');
    return text.starts_with(opening) || contains(text, '\n' + opening);
}

std::optional<std::array<std::string, 2>> sides_of_conflicts(std::string_view text, std::size_t shortest) {
    try {
        auto sides = resolve::MarkedText::read(Source({}, std::string(text)), shortest).sides;
        return std::array{std::move(sides.ours), std::move(sides.theirs)};
    } catch (const Error&) {
        return std::nullopt;
    }
}

}  // namespace reflectdiff::cli
