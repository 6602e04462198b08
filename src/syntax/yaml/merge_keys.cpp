#include "syntax/yaml/merge_keys.hpp"

#include <unordered_set>
#include <vector>

#include "syntax/builder.hpp"
#include "syntax/keys.hpp"

namespace reflectdiff::yaml {

Node resolve_merge_keys(const Node& map, Decoration& decoration, Arena& arena) {
    std::vector<const Node*> sources;
    bool merges = false;
    for (std::size_t i = 0; i < map.size(); ++i) {
        if (!is_merge_key(map.key(i))) continue;
        merges = true;
        const Node& merged = map.value(i);
        for (const Node& source : merged.is_list() ? merged.children() : std::span(&merged, 1)) {
            if (!source.is_map())
                throw SyntaxFault{merged.source().data(), "expected a map, or a list of maps, after '<<'"};
            sources.push_back(&source);
        }
    }
    if (!merges) return map;

    std::vector<Node> children;
    std::unordered_set<std::string> present;
    for (std::size_t i = 0; i < map.size(); ++i) {
        if (is_merge_key(map.key(i))) continue;
        present.insert(key_name(map.key(i)));
        children.insert(children.end(), {map.key(i), map.value(i)});
    }
    decoration.written = map.children();
    decoration.own_entries = static_cast<std::uint32_t>(children.size() / 2);
    for (const Node* source : sources) {
        for (std::size_t i = 0; i < source->size(); ++i) {
            if (!present.insert(key_name(source->key(i))).second) continue;
            children.insert(children.end(), {source->key(i), source->value(i)});
        }
    }
    Node resolved = map.with_children(arena.keep(std::move(children)), arena);
    resolved.set_column(map.column());
    return resolved;
}

}  // namespace reflectdiff::yaml
