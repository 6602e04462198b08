#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace reflectdiff {

/// Old ids to new ones. Ids that shift together, as they do when one entity is removed, are kept as one run.
class IdMap {
public:
    /// `from` becomes `to`, `from + 1` becomes `to + 1`, and so on.
    struct Run {
        std::uint64_t from = 0;
        std::uint64_t to = 0;
        std::uint64_t count = 1;
    };

    void add(std::string_view from, std::string_view to);
    void add(Run run) { runs_.push_back(run); }
    /// Call after the last `add`. Returns false if an id was given two new ones.
    bool finish();

    [[nodiscard]] bool empty() const { return runs_.empty() && names_.empty(); }
    [[nodiscard]] std::optional<std::string> find(std::string_view id) const;
    [[nodiscard]] IdMap inverse() const;

    [[nodiscard]] const std::vector<Run>& runs() const { return runs_; }
    /// The ids that are no unsigned 64-bit numbers.
    [[nodiscard]] const std::map<std::string, std::string, std::less<>>& names() const { return names_; }

    friend bool operator==(const IdMap& a, const IdMap& b);

private:
    std::vector<Run> runs_;
    std::map<std::string, std::string, std::less<>> names_;
    bool is_function_ = true;
};

}  // namespace reflectdiff
