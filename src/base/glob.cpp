#include "base/glob.hpp"

#include <algorithm>
#include <array>
#include <locale>
#include <optional>
#include <utility>

#include "base/text.hpp"

namespace reflectdiff {
namespace {

unsigned char without_case(char c) {
    return static_cast<unsigned char>(is_capital(c) ? c - 'A' + 'a' : c);
}

/// Takes one character off a pattern that is not empty, with the backslash before it, if there is one.
unsigned char take_literal(std::string_view& pattern) {
    if (pattern.size() > 1 && pattern[0] == '\\') pattern.remove_prefix(1);
    const char literal = pattern[0];
    pattern.remove_prefix(1);
    return without_case(literal);
}

/// Takes a class such as `[:digit:]` off the pattern, and says whether `c` is in it. Nothing if none is there.
std::optional<bool> take_class(std::string_view& pattern, char c) {
    using Kind = std::ctype_base;
    static const std::array<std::pair<std::string_view, Kind::mask>, 12> classes{{{"[:alnum:]", Kind::alnum},
                                                                                  {"[:alpha:]", Kind::alpha},
                                                                                  {"[:blank:]", Kind::blank},
                                                                                  {"[:cntrl:]", Kind::cntrl},
                                                                                  {"[:digit:]", Kind::digit},
                                                                                  {"[:graph:]", Kind::graph},
                                                                                  {"[:lower:]", Kind::lower},
                                                                                  {"[:print:]", Kind::print},
                                                                                  {"[:punct:]", Kind::punct},
                                                                                  {"[:space:]", Kind::space},
                                                                                  {"[:upper:]", Kind::upper},
                                                                                  {"[:xdigit:]", Kind::xdigit}}};
    const auto named = std::ranges::find_if(classes, [&](const auto& one) { return pattern.starts_with(one.first); });
    if (named == classes.end()) return std::nullopt;
    pattern.remove_prefix(named->first.size());
    return std::use_facet<std::ctype<char>>(std::locale::classic()).is(named->second, c);
}

/// Takes a set such as `[a-z_]` off the pattern, and says whether `c` is in it. Nothing if the bracket is never closed.
std::optional<bool> take_set(std::string_view& pattern, char c) {
    std::string_view rest = pattern.substr(1);
    const bool is_negated = rest.starts_with('!') || rest.starts_with('^');
    rest.remove_prefix(is_negated ? 1 : 0);
    bool is_listed = false;
    // A `]` at the start is a member.
    for (bool is_first = true; !rest.empty() && (is_first || rest[0] != ']'); is_first = false) {
        if (const std::optional<bool> is_in_class = take_class(rest, c)) {
            is_listed = is_listed || *is_in_class;
            continue;
        }
        const unsigned char low = take_literal(rest);
        const bool is_range = rest.size() > 1 && rest[0] == '-' && rest[1] != ']';
        rest.remove_prefix(is_range ? 1 : 0);
        const unsigned char high = is_range ? take_literal(rest) : low;
        is_listed = is_listed || (low <= without_case(c) && without_case(c) <= high);
    }
    if (rest.empty()) return std::nullopt;
    pattern = rest.substr(1);
    return is_listed != is_negated;
}

/// Takes what stands for one character off a pattern that is not empty, and says whether `c` matches it.
bool take_matching(std::string_view& pattern, char c) {
    if (pattern[0] == '[') {
        if (const std::optional<bool> is_in_set = take_set(pattern, c)) return *is_in_set;
    }
    const bool is_wildcard = pattern[0] == '?';
    return take_literal(pattern) == without_case(c) || is_wildcard;
}

}  // namespace

// After a mismatch only the latest star takes one more character, since it can do whatever an earlier one could.
bool file_name_matches(std::string_view pattern, std::string_view name) {
    std::optional<std::string_view> after_star;
    std::size_t star_end = 0;
    for (std::size_t at = 0; at < name.size();) {
        if (pattern.starts_with('*')) {
            pattern.remove_prefix(1);
            after_star = pattern;
            star_end = at;
        } else if (!pattern.empty() && take_matching(pattern, name[at])) {
            ++at;
        } else if (after_star) {
            pattern = *after_star;
            at = ++star_end;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*') == std::string_view::npos;
}

}  // namespace reflectdiff
