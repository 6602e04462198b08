#include "merge/referee.hpp"

#include "base/text.hpp"
#include "merge/difference.hpp"
#include "reflect/entities.hpp"

namespace reflectdiff {
namespace {

/// The label of the innermost element on the way that has one.
std::string nearest_label(const LazyPath& lazy_path) {
    if (!lazy_path.container) return {};
    std::string label = lazy_path.container->node().is_list() ? label_of(*lazy_path.container, lazy_path.index) : "";
    return label.empty() ? nearest_label(*lazy_path.above) : label;
}

}  // namespace

Diagnostic Referee::diagnose(Side side, const Value& value, const MergeLocation& location, const std::string& message) {
    if (!locators_[side]) locators_[side].emplace(files_[side], numbering_.original(side));
    std::string name = location.entity ? numbering_.name_of(*location.entity) : "";
    if (name.empty()) name = nearest_label(location.lazy_path);
    constexpr std::size_t longest_name = 60;
    return {name.empty() ? message : abbreviate(name, longest_name) + ": " + message,
            locators_[side]->place_of(value.node().source()), to_string(location.lazy_path.path())};
}

Side Referee::decide(Side side, const Value& value, const MergeLocation& location, const std::string& message,
                     Conflict::Scope scope) {
    if (is_dispensable(value)) {
        note_derived(side, value, location, message);
        return Side::ours;
    }
    Diagnostic diagnostic = diagnose(side, value, location, message);
    diagnostic.message.insert(0, "conflict: ");
    conflicts_.push_back(
        {std::move(diagnostic), location.entity ? std::optional(*location.entity) : std::nullopt, scope});
    return winner_;
}

void Referee::note_derived(Side side, const Value& value, const MergeLocation& location, const std::string& message) {
    if (value.formula()) return;
    Diagnostic diagnostic = diagnose(side, value, location, message + "; kept ours, since it is derived");
    diagnostic.severity = Severity::note;
    conflicts_.push_back({std::move(diagnostic)});
}

}  // namespace reflectdiff
