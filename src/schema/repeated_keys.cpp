#include <algorithm>

#include <fmt/format.h>

#include "base/hash_index.hpp"
#include "base/text.hpp"
#include "schema/validate.hpp"
#include "syntax/keys.hpp"

namespace reflectdiff {
namespace {

void collect_repeated_keys(const Node& node, bool thorough, std::vector<std::string_view>& repeats) {
    if (!node.is_container() || node.is_alias() || (node.is_folded() && !thorough)) return;
    const ScopedUnfold open(node);
    constexpr std::size_t small_map = 8;
    if (open->is_map() && open->size() > small_map) {
        const HashIndex keys(identity_hashes(*open));
        for (Index i = 0; keys.has_repeats() && i < open->size(); ++i) {
            if (keys.nth(i) == 1) repeats.push_back(open->key(i).source());
        }
    } else if (open->is_map()) {
        for (std::size_t i = 1; i < open->size(); ++i) {
            const Node& key = open->key(i);
            if (!key.is_container() && open->find(key.text()) != &open->value(i)) repeats.push_back(key.source());
        }
    }
    for (const Node& child : open->children()) {
        if (child.is_container()) collect_repeated_keys(child, thorough, repeats);
    }
}

}  // namespace

std::vector<Diagnostic> find_repeated_keys(const Document& document, bool thorough) {
    constexpr std::size_t most_shown = 3;
    std::vector<std::string_view> repeats;
    collect_repeated_keys(document.root(), thorough, repeats);
    std::vector<Diagnostic> warnings;
    for (const std::string_view key : std::span(repeats).first(std::min(repeats.size(), most_shown))) {
        warnings.push_back(
            {.message = fmt::format("the key {} is repeated; all its entries are kept, and matched in order",
                                    abbreviate(key, 60)),
             .place = document.source().place(document.source().span_of(key)),
             .severity = Severity::warning});
    }
    if (repeats.size() > most_shown)
        warnings.back().hint = fmt::format("this file has {} more", with_commas(repeats.size() - most_shown));
    return warnings;
}

}  // namespace reflectdiff
