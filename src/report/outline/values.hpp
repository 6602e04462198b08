#pragma once

#include "report/outline/phrases.hpp"
#include "report/outline/scene.hpp"

namespace reflectdiff {

/// Chooses the values that matter in a new object or part: those that are not empty, zero, `usual` or `routine`, and of
/// a kind that has `notable` fields, only those. Unless the options shorten, it gives every value.
class ValueLister {
public:
    /// `mark` says whether the values come or go.
    ValueLister(Scene& scene, const ObjectRules& rules, Mark mark, const OutlineOptions& options)
        : scene_(scene), rules_(rules), mark_(mark), options_(options) {}

    /// `value` is a part, or the fields of an object, which may have a `parent`.
    [[nodiscard]] Entries values_of(const Value& value, std::string_view kind, const Thing* parent = nullptr) const;

    /// The entry for one value, with no path or title.
    [[nodiscard]] OutlineEntry entry_for(const Value& value, std::string text) const;
    /// A value in brief, with names in place of references. Unless the options shorten, the whole of it.
    [[nodiscard]] std::string spell(const Value& value) const;

    /// What is left of a value without all that does not matter; empty if that is nothing.
    [[nodiscard]] std::string gist(const Value& value, const std::string& field) const;

    [[nodiscard]] bool is_blank(const Node& node) const;
    /// Whether the rules give this very value for a field or a `field.part`.
    [[nodiscard]] bool is_usual(std::string_view field, const Node& node) const;

private:
    [[nodiscard]] std::string gist_of_entries(const Value& container) const;
    [[nodiscard]] bool is_unremarkable(const Node& scalar, std::string_view field) const;
    [[nodiscard]] bool holds_objects(const Value& value) const;

    Scene& scene_;
    const ObjectRules& rules_;
    Mark mark_;
    const OutlineOptions& options_;
};

/// Keeps the first few of a new thing's values, and counts the others.
void cut_values(Entries& values);

}  // namespace reflectdiff
