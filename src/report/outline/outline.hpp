#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>

#include "base/paths.hpp"
#include "diff/comparison.hpp"
#include "report/terminal.hpp"

/// A comparison as people want to read it, in no particular format. The text report prints it like this:
///
///     ~ settings.gravity: 9.8 -> 4                              a change
///
///     Canvas/Pause/Resume                                       an object
///       Button  [&=12].MonoBehaviour                            a part of it
///         ~ .m_Interactable: 1 -> 0                             a change
///
///     + Canvas/Pause/Quit [Image, Button, QuitGame]  [&=20]     an object that is new
///         Image: m_Sprite: Door.png                             a part, with the values that matter
///
///     3 objects: Walls/{East, North, West}                      a group
///       BoxCollider                                             a part that each of them has
///         ~ .m_IsTrigger: 0 -> 1
///
/// A file for which no preset describes objects has only sections and changes. An outline owns its data. Every string
/// in it may hold any text of the user's, control characters included, so each format must escape it.
namespace reflectdiff {

/// What happened to an entry. One that only holds others, or a value of a new or deleted object, has `none`.
enum class Mark : char { none = ' ', modified = '~', inserted = '+', deleted = '-', moved = '>' };

/// A run of words. The ink gives its role: red is old, green is new, cyan is a name, and faint is an aside.
struct Phrase {
    Ink ink = Ink::plain;
    std::string text;

    friend auto operator<=>(const Phrase&, const Phrase&) = default;
};

/// A line that only one version of a long text has.
struct ChangedLine {
    Mark mark = Mark::inserted;  ///< Or `deleted`.
    std::size_t number = 0;      ///< From 1, in the version that has it.
    std::string text{};          ///< Without its line feed.

    friend auto operator<=>(const ChangedLine&, const ChangedLine&) = default;
};

/// Where an object is: its own offset plus those of its ancestors. Their rotations and scales are not applied.
struct ScenePoint {
    double x = 0;
    double y = 0;
    double z = 0;

    friend bool operator==(const ScenePoint&, const ScenePoint&) = default;
};

struct OutlineEntry {
    enum class Kind : std::uint8_t {
        change,   ///< One value, or a summary of many. It has no entries.
        section,  ///< A heading for the changes below one path.
        object,   ///< A thing in the scene. Its entries are its own changes, then its parts, then the objects below it.
        part,     ///< A component of an object.
        group,    ///< The same changes, made to each of `members`.
    };

    Kind kind = Kind::change;
    /// An object is `moved` if it has another parent, and `modified` if it was renamed; `phrases` then say from what.
    Mark mark = Mark::none;

    /// Where it is in the file: from the entry above, or from the root. See `shown_path` and `whole_path`.
    Path path{};
    bool starts_at_root = false;

    /// What people call it, shown in place of the path: an object's path in the scene, a component's type, an
    /// overridden property, or a group's members in short. Empty where the path says it.
    std::string title{};
    /// For an object, the end of `title` that the object above it does not have. Otherwise a label to show beside the
    /// path, as in `units[id=7] (Goblin)`.
    std::string name{};
    std::vector<std::string> part_names{};  ///< Of a new or deleted object, without those that every object has.
    std::vector<Phrase> phrases{};          ///< The rest of its line, such as `10 -> 7`.
    /// It follows from other changes, or another line tells of it. So does all that is below it.
    bool is_derived = false;

    /// For a group, the title of each object. For a change made to many elements of a list, the step to each.
    std::vector<std::string> members{};
    std::vector<ChangedLine> changed_lines{};  ///< Of a long text, in the order of a unified diff.

    /// What `OutlineOptions::spell_value` gave for each side that has a value.
    std::optional<std::string> old_value{};
    std::optional<std::string> new_value{};

    std::vector<OutlineEntry> entries{};
    std::size_t times = 1;  ///< For how many elements of a list it stands.
};

/// An object that appeared, vanished or went elsewhere. It has the point of each file in which it exists.
struct PlanMark {
    std::string title;
    /// What the points are measured in, such as a level. Empty for the whole file. Each needs a plan of its own.
    std::string frame{};
    std::optional<ScenePoint> before{};
    std::optional<ScenePoint> after{};
};

struct ReportOutline {
    /// The changes outside any object, then the objects as a tree, then the groups. An object with no change of its
    /// own is in the tree only where the ways to several others part.
    std::vector<OutlineEntry> entries{};
    std::vector<PlanMark> plan{};  ///< Only with `OutlineOptions::pictures`.
    /// For a plan: where each object of the new file is, by frame.
    std::map<std::string, std::vector<ScenePoint>> landmarks{};
    bool y_points_down = false;  ///< As on a screen.
};

struct OutlineOptions {
    bool derived = false;   ///< Keep the derived changes.
    bool shorten = true;    ///< Cut long values, sum up repeats, and give only the values of a new object that matter.
    bool pictures = false;  ///< Fill `ReportOutline::plan` and `ReportOutline::landmarks`.
    /// If set, it is called for the old and the new value of each change, and of each new or deleted thing.
    std::function<std::string(const Node&)> spell_value{};
    /// With false, `shorten` leaves each object and each change of a list an entry of its own, for a page that folds.
    bool sums_up = true;
};

/// Assets are named from the project that `Options::project` gave, or else from the one that the files are in.
[[nodiscard]] ReportOutline outline_of(const Comparison& comparison, const OutlineOptions& options = {});

/// The outline of a file that came or went as a whole: `mark` is `inserted` or `deleted`.
[[nodiscard]] ReportOutline outline_of_whole_file(const Document& document, const Reflector& reflector, Mark mark,
                                                  const OutlineOptions& options = {});

/// The entry's own part of its path. Below another entry it starts with its dot, so that the two can be pasted
/// together.
[[nodiscard]] std::string shown_path(const OutlineEntry& entry);

/// The path to paste into an option. `above` is what this gave for the entry above, and empty at the top.
[[nodiscard]] std::string whole_path(const std::string& above, const OutlineEntry& entry);

/// Whether this is an object that is in the tree only to hold other objects.
[[nodiscard]] bool only_holds_objects(const OutlineEntry& entry);

}  // namespace reflectdiff
