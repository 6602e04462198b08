#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>

#include "syntax/node.hpp"

namespace reflectdiff::yaml::skimming {

/// The anchors that the skimmer has met. It overestimates how far their aliases expand the file, and vouches for an
/// alias only while that is still within the limits.
class Anchors {
public:
    void start_document() {
        if (!anchored_.empty()) anchored_ = {};
    }

    /// A value is opened before it is read, and closed afterwards.
    void open(std::string_view name) { anchored_[name] = {.expansion_before = expansion_}; }
    void close(std::string_view name, const Node& node);

    /// The node for `*name`, at this depth, in a file that has at least `written_nodes`.
    [[nodiscard]] std::optional<Node> resolve(std::string_view alias, std::size_t depth, std::uint64_t written_nodes,
                                              Arena& arena);

private:
    struct Anchored {
        Node node{};  ///< Absent while the value is open.
        std::uint64_t expansion_before = 0;
        std::uint64_t weight = 0;
        std::optional<std::size_t> height{};
    };

    std::unordered_map<std::string_view, Anchored> anchored_;
    std::uint64_t expansion_ = 0;
};

}  // namespace reflectdiff::yaml::skimming
