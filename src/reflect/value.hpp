#pragma once

#include "reflect/fit.hpp"
#include "reflect/rules.hpp"
#include "reflectdiff/kind.hpp"

namespace reflectdiff {

class ProjectFiles;
class Value;

/// The types and rules through which documents are read. With none of either, values get their kinds from their
/// structure. It must outlive its Values.
struct Reflector {
    explicit Reflector(bool lossless = false) : types(lossless) {}

    TypeRegistry types;
    RuleSet rules;
    const Type* root_type = nullptr;
    std::vector<const Type*> recognized_roots;  ///< Those that the schema's signs can choose in its place.
    std::string name;                           ///< Of the preset or schema file; empty if there is none.
    bool enforced = false;                      ///< Whether a file that does not fit the types is refused.
    /// Whether the root type is for a file that has a world's entities and nothing else of it, as a query's reply does.
    bool holds_only_entities = false;
    std::filesystem::path project;  ///< See Options::project.
    std::shared_ptr<ProjectFiles> project_files;

    [[nodiscard]] Value root(const Node& node) const;
    /// The same with nothing hidden by `only` or `ignore`, as a merge must see a file.
    [[nodiscard]] Value unfiltered_root(const Node& node) const;
    /// A value that stands in no file, so that no rule applies to it. `type` may be null.
    [[nodiscard]] Value typed(const Node& node, const Type* type) const;
    /// Whether every id space is declared `stable`.
    [[nodiscard]] bool has_only_stable_ids() const;
};

/// A node seen through a type and the rules that match its path. Small, and cheap to make. A node that does not fit its
/// type is read by its structure; validation finds those.
class Value {
public:
    [[nodiscard]] const Node& node() const { return *node_; }
    /// The type that the schema gives, and what the node is under it. Null where the schema is silent.
    [[nodiscard]] const Type* declared() const { return declared_; }
    [[nodiscard]] const Reading& reading() const { return reading_; }
    [[nodiscard]] const Type* type() const { return reading_.type; }
    [[nodiscard]] bool is(TypeKind kind) const { return type() && type()->kind == kind; }
    [[nodiscard]] Kind kind() const;

    [[nodiscard]] std::size_t size() const { return node_->size(); }
    /// The value of an entry. Patterns see it at `shown_index`, which differs for an element of the new list.
    [[nodiscard]] Value child(std::size_t index) const { return child(index, index); }
    [[nodiscard]] Value child(std::size_t index, std::size_t shown_index) const;
    /// The type of a map's keys, if the schema gives one.
    [[nodiscard]] const Type* key_type() const { return is(TypeKind::map) ? type()->parts[0] : nullptr; }
    /// The nearest map around the node; null if there is none.
    [[nodiscard]] const Node* holder() const { return holder_; }
    /// The same value through another handle on its node, such as a ScopedUnfold gives.
    [[nodiscard]] Value with_node(const Node& node) const;

    /// A rule's setting of the attribute, else the type's: `value.get(&Attributes::key)`.
    template <typename T>
    [[nodiscard]] const T& get(T Attributes::* member) const {
        return state_ && state_->attributes.*member ? state_->attributes.*member : attributes_->*member;
    }

    // These hold for everything inside the value that sets them.
    [[nodiscard]] const std::string* tolerance() const { return tolerance_; }
    [[nodiscard]] const std::string* noise() const { return noise_; }
    [[nodiscard]] const std::string* refers() const { return referring_ ? &*referring_->refers : nullptr; }
    [[nodiscard]] bool is_derived() const { return derived_; }
    [[nodiscard]] bool is_essential() const { return essential_; }
    [[nodiscard]] bool is_selected() const { return selected_; }
    /// Whether the schema says that it names every reference in here.
    [[nodiscard]] bool is_described() const { return described_; }

    /// The attributes that make this reference, or the list that it is in, part of the hierarchy; null if none do.
    [[nodiscard]] const Attributes* relation() const { return relation_; }
    /// Whether this reference holds a value that is meant to name no entity.
    [[nodiscard]] bool refers_to_none() const;

    /// The part of this reference's text that is the id.
    [[nodiscard]] std::string_view referred_id() const;
    /// How a merge works this number out; null if it does not.
    [[nodiscard]] const Formula* formula() const { return is_computed_ ? &*get(&Attributes::computed) : nullptr; }
    /// The layout of this grid's `encoded` that applies, if any.
    [[nodiscard]] const CellLayout* cell_layout() const;
    /// The size that a `grid` is declared to have; nothing if it is no grid, or the field for it is missing.
    [[nodiscard]] std::optional<std::size_t> grid_width() const { return grid_size(get(&Attributes::grid)); }
    [[nodiscard]] std::optional<std::size_t> grid_height() const { return grid_size(get(&Attributes::grid_height)); }
    /// The id space that this container's entries define, if any.
    [[nodiscard]] const std::string* defines() const;
    /// Whether all of the value is outside the comparison: ignored, or neither selected nor on the way to a selection.
    [[nodiscard]] bool is_hidden() const {
        return filters_ && (get(&Attributes::ignore) || !(selected_ || (state_ && state_->reaches_only)));
    }
    /// Whether neither a type nor a rule has anything to say about what is inside.
    [[nodiscard]] bool is_bare() const {
        return !state_ && !type() && !tolerance_ && !referring_ && attributes_ == &no_attributes;
    }
    [[nodiscard]] bool may_hold_definitions() const;
    [[nodiscard]] bool may_hold_references() const;
    [[nodiscard]] bool may_hold_possible_references() const;
    [[nodiscard]] bool has(Feature feature) const {
        return (state_ && state_->attributes.has(feature)) || attributes_->has(feature);
    }
    /// Whether this value has the feature, or something inside it may.
    [[nodiscard]] bool may_hold(Feature feature) const;

private:
    friend struct Reflector;
    static const Attributes no_attributes;

    Value() = default;
    void bind(const Type* declared, const Attributes* carried);
    void choose_reference_form();
    [[nodiscard]] const Type* child_type(std::size_t index) const;
    /// Whether this only wraps its one child, so that its attributes are meant for that.
    [[nodiscard]] bool wraps() const;
    [[nodiscard]] std::optional<std::size_t> grid_size(const std::optional<std::string>& declared) const;

    const Node* node_ = nullptr;
    const Node* holder_ = nullptr;        ///< The nearest map around the node.
    const Node* outer_holder_ = nullptr;  ///< The nearest map around that.
    const Reflector* reflector_ = nullptr;
    const RuleState* state_ = nullptr;
    const Type* declared_ = nullptr;
    Reading reading_;
    const Attributes* attributes_ = &no_attributes;
    const std::string* tolerance_ = nullptr;
    const std::string* noise_ = nullptr;
    const Attributes* referring_ = nullptr;  ///< Those that set `refers`.
    const Attributes* relation_ = nullptr;
    bool derived_ = false;
    bool essential_ = false;
    bool is_computed_ = false;
    bool described_ = false;
    bool selected_ = true;
    bool filters_ = true;
};

}  // namespace reflectdiff
