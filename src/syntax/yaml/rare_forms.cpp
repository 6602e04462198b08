// These searches do not know whether they are inside a scalar. For escapes and keys that does no harm, as their masks
// are taken out of scalars again. The mask of an anchor cannot be, so libyaml is asked which anchors are real.
#include "syntax/yaml/rare_forms.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "syntax/escapes.hpp"
#include "syntax/yaml/events.hpp"

namespace reflectdiff::yaml {
namespace {

std::vector<const char*> find_surrogate_escapes(std::string_view body) {
    std::vector<const char*> escapes;
    for (std::size_t at = body.find('\\'); at != std::string_view::npos; at = body.find('\\', at + 2)) {
        if (is_surrogate_escape(body.data() + at)) escapes.push_back(body.data() + at);
    }
    return escapes;
}

bool has_indicator_at(std::string_view line, std::size_t column, std::string_view indicators) {
    return column < line.size() && contains(indicators, line[column]) &&
           (column + 1 == line.size() || is_blank(line[column + 1]));
}

/// The colons with no key: those that start an entry of a block, unless a `?` above began that entry, and those that
/// follow a brace or comma.
std::vector<const char*> find_empty_keys(std::string_view body) {
    std::vector<const char*> colons;
    std::vector<std::size_t> explicit_keys;  // The column of each `?` that still waits for its colon.
    for (const std::string_view line : split(body, '\n')) {
        const auto skip_blanks = [&](std::size_t from) { return line.find_first_not_of(" \t\r", from); };
        std::size_t column = skip_blanks(0);
        if (column == std::string_view::npos || line[column] == '#') continue;
        while (!explicit_keys.empty() && explicit_keys.back() > column) explicit_keys.pop_back();
        bool has_key = !explicit_keys.empty() && explicit_keys.back() == column;
        // A list that is a key may stand in the column of its `?`.
        if (has_key && !has_indicator_at(line, column, "-")) explicit_keys.pop_back();
        for (; has_indicator_at(line, column, "-?:"); column = skip_blanks(column + 1), has_key = false) {
            if (line[column] == '?') explicit_keys.push_back(column);
            if (line[column] == ':' && !has_key) colons.push_back(line.data() + column);
        }
        for (; (column = line.find_first_of("{[,", column)) != std::string_view::npos; ++column) {
            const std::size_t next = skip_blanks(column + 1);
            if (has_indicator_at(line, next, ":")) colons.push_back(line.data() + next);
        }
    }
    return colons;
}

/// The words after `&` or `*` that have more than libyaml allows in a name. A last colon is a key's, as in `*a: 1`.
/// Quotes and backslashes end a word, since to mask one could change where a quoted scalar ends.
std::vector<std::string_view> find_possible_anchor_names(std::string_view body) {
    std::vector<std::string_view> names;
    for (std::size_t at = 0; (at = body.find_first_of("&*", at)) != std::string_view::npos; ++at) {
        if (at > 0 && !is_blank(body[at - 1]) && !contains("[{,", body[at - 1])) continue;
        std::string_view name = body.substr(at + 1);
        name = name.substr(0, name.find_first_of(" \t\r\n,[]{}'\"\\"));
        if (name.ends_with(':')) name.remove_suffix(1);
        if (!std::ranges::all_of(name, [](char c) { return is_word_character(c) || c == '-'; })) names.push_back(name);
    }
    return names;
}

}  // namespace

bool mask_rare_forms(std::string_view body, Masks& masks) {
    masks.surrogate_escapes = find_surrogate_escapes(body);
    masks.empty_keys = find_empty_keys(body);
    masks.anchor_names = find_possible_anchor_names(body);
    if (!masks.anchor_names.empty()) {
        const std::vector<const char*> signs = EventStream(body, masks).find_anchors_and_aliases();
        std::erase_if(masks.anchor_names,
                      [&](std::string_view name) { return !std::ranges::binary_search(signs, name.data() - 1); });
    }
    return !masks.surrogate_escapes.empty() || !masks.empty_keys.empty() || !masks.anchor_names.empty();
}

}  // namespace reflectdiff::yaml
