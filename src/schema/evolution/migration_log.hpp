#pragma once

#include <map>
#include <optional>

#include "reflect/lazy_path.hpp"
#include "reflectdiff/schema_change.hpp"

namespace reflectdiff {

/// What a migration of one file has done, and what it could not.
class MigrationLog {
public:
    explicit MigrationLog(const Document& document) : document_(document) {}

    void count(std::string description, bool drops_values = false) {
        const auto [position, is_new] = positions_.try_emplace(description, steps_.size());
        if (is_new) steps_.push_back({std::move(description), 0, drops_values});
        ++steps_[position->second].count;
    }

    void refuse(const Node& node, const LazyPath& place, std::string message, std::string hint = {}) {
        if (!lines_) lines_.emplace(document_.source());
        refusals_.push_back(
            {std::move(message), lines_->place(document_.span_of(node)), to_string(place.path()), std::move(hint)});
    }

    /// Throws a Misfit if anything was refused.
    [[nodiscard]] std::vector<MigrationStep> finish() {
        if (!refusals_.empty()) throw Misfit(std::move(refusals_));
        return std::move(steps_);
    }

private:
    const Document& document_;
    std::optional<LineIndex> lines_;
    std::vector<MigrationStep> steps_;
    std::map<std::string, std::size_t> positions_;
    std::vector<Diagnostic> refusals_;
};

}  // namespace reflectdiff
