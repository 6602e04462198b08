#pragma once

#include <map>
#include <unordered_map>

#include "diff/entity_names.hpp"
#include "report/outline/outline.hpp"
#include "report/outline/project.hpp"

namespace reflectdiff {

/// An entry with the `object` attribute: an object, or a part that is stored beside its object. Or an object that the
/// file only implies, such as one inside an instance; that has no `entry`.
struct Thing {
    struct Entry {
        Value container;
        std::size_t index;
        Value fields;  ///< The entry's value, without any wrapper.
    };
    std::optional<Entry> entry{};
    const ObjectRules* rules = nullptr;
    Thing* holder = nullptr;  ///< The object in whose value it is written, or that implies it.

    /// Where the file gives its name and its parent, once those have been asked for; null if it does not.
    const char* name_written_at = nullptr;
    const char* parent_written_at = nullptr;

private:
    friend class Scene;
    enum class Progress : std::uint8_t { none, climbing, placed };

    std::optional<std::string> name_;
    Progress progress_ = Progress::none;
    Thing* stated_parent_ = nullptr;
    Thing* parent_ = nullptr;
    std::size_t depth_ = 0;
};

/// The hierarchy of one file. Each fact is worked out when it is first asked for, so that a report opens only the
/// objects that changed and their ancestors.
class Scene {
public:
    Scene(EntityNames& names, Project& project) : names_(names), project_(project) {}

    /// All three give null where there is no such entry, or it has no `object` attribute.
    [[nodiscard]] Thing* thing_at(const Value& container, std::size_t index);
    [[nodiscard]] Thing* with_id(const std::string& space, std::string_view id);
    [[nodiscard]] Thing* named_by(const Value& reference);
    /// The object of this name that `parent` implies; null stands for the file.
    [[nodiscard]] Thing& implied(Thing* parent, const std::string& name);
    /// The object in an instance that is, or has, the copy of `original`.
    [[nodiscard]] Thing& copy_of(Thing& instance, const Original& original);

    /// The object that a thing is, is a part of, or stands for.
    [[nodiscard]] Thing& object_of(Thing& thing);
    [[nodiscard]] bool is_part(Thing& thing);
    /// Whether the entry only gives an id to something inside an instance.
    [[nodiscard]] bool is_placeholder(Thing& thing) { return instance_around(thing) != nullptr; }
    /// The reference to the file that this is an instance of, if it is one.
    [[nodiscard]] static std::optional<Value> source_of(const Thing& thing);
    /// The parts that are entries of their own, in the object's order.
    [[nodiscard]] std::vector<Thing*> listed_parts(const Thing& object);

    /// The parent that the file gives an object.
    [[nodiscard]] Thing* stated_parent_of(Thing& object);
    /// The same, but null where a ring or a chain past any real depth is cut. So the way up always ends, and soon.
    [[nodiscard]] Thing* parent_of(Thing& object);
    /// Never empty: an object with no name goes by its kind or its id.
    [[nodiscard]] const std::string& name_of(Thing& object);
    /// `Canvas/Pause/Quit`
    [[nodiscard]] std::string title_of(Thing& object);
    [[nodiscard]] std::string kind_of(Thing& thing);

    /// Where an object is within its parent, if the file says.
    [[nodiscard]] std::optional<ScenePoint> offset_of(Thing& object);

    /// What to show in place of a map that is a reference: a file's name, an object's title, or `none`.
    [[nodiscard]] std::optional<std::string> name_of_reference(const Node& node);

    [[nodiscard]] EntityNames& names() { return names_; }
    [[nodiscard]] Project& project() { return project_; }

private:
    [[nodiscard]] Thing* owner_of(const Thing& thing);
    [[nodiscard]] Thing* instance_around(const Thing& thing);
    [[nodiscard]] const Original* original_of(const Thing& placeholder);
    [[nodiscard]] Thing* parent_at(const Thing& object, std::string_view path);
    [[nodiscard]] Thing* find_parent(Thing& object);
    [[nodiscard]] Thing* parent_that_lists(const Thing& object);
    [[nodiscard]] std::string find_name(Thing& object);
    /// Calls `visit` with the name and the value of each property that is set on the object itself.
    void visit_own_properties(const Thing& object, const std::function<void(std::string_view, const Node&)>& visit);

    EntityNames& names_;
    Project& project_;
    std::unordered_map<const Node*, Thing> things_;
    std::map<std::pair<const Thing*, std::string>, Thing> implied_;
    /// For each container whose objects list their children: the index of each child's parent.
    std::map<const Node*, std::unordered_map<const Node*, std::size_t>> listing_parents_;
    /// For each whose objects have a `parent_path`: the index of the object at each path.
    std::map<const Node*, std::unordered_map<std::string, std::size_t>> indices_by_path_;
};

/// A type's name without the modules or the id that stand before it.
[[nodiscard]] std::string short_type_name(std::string_view name);

}  // namespace reflectdiff
