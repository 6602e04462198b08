#include "syntax/yaml/skim_anchors.hpp"

#include "base/limits.hpp"
#include "syntax/extent.hpp"
#include "syntax/yaml/reader.hpp"

namespace reflectdiff::yaml::skimming {
namespace {

/// Counts the levels as they are written, which for a map with `<<` are more than its value has.
std::size_t written_height(const Node& node) {
    if (!node.is_container()) return 0;
    if (node.is_self_contained()) return extent_of(node).height;
    const bool has_merge_key = node.decoration() && !node.decoration()->written.empty();
    std::size_t height = 0;
    for (const Node& child : has_merge_key ? node.decoration()->written : node.children())
        height = std::max(height, written_height(child));
    return height + 1;
}

}  // namespace

void Anchors::close(std::string_view name, const Node& node) {
    // An anchor of the same name inside the value came later, and so stays in force.
    Anchored& anchored = anchored_[name];
    if (anchored.node.shape() != Shape::absent) return;
    anchored.node = node;
    // No text has more nodes than bytes, once it has an anchor.
    anchored.weight = node.source().size() + expansion_ - anchored.expansion_before;
}

std::optional<Node> Anchors::resolve(std::string_view alias, std::size_t depth, std::uint64_t written_nodes,
                                     Arena& arena) {
    const auto found = anchored_.find(alias.substr(1));
    if (found == anchored_.end() || found->second.node.shape() == Shape::absent) return std::nullopt;
    Anchored& target = found->second;
    expansion_ += target.weight;
    if (expansion_ > std::max(limits::alias_nodes, limits::alias_factor * written_nodes)) return std::nullopt;
    if (!target.height) target.height = written_height(target.node);
    if (depth + *target.height > limits::nesting) return std::nullopt;
    return alias_of(target.node, alias, arena);
}

}  // namespace reflectdiff::yaml::skimming
