#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "reflectdiff/error.hpp"
#include "reflectdiff/format.hpp"
#include "reflectdiff/kind.hpp"
#include "reflectdiff/options.hpp"
#include "reflectdiff/patch.hpp"
#include "reflectdiff/snapshot.hpp"

namespace reflectdiff {

/// A diff that owns all its data: plain values, to keep or inspect after the snapshots are gone.
struct DiffTree {
    enum class Op { no_change, modified, replaced, inserted, deleted, moved };

    Op op = Op::no_change;
    Kind kind = Kind::opaque;  ///< Of a value that is modified or replaced.
    std::string path = ".";
    std::string old_value{};  ///< As JSON; empty where there is none, or `children` tell the difference.
    std::string new_value{};
    std::size_t moved_to = 0;  ///< An index into the new list.
    bool is_derived = false;   ///< The schema says that the value follows from others.
    std::vector<DiffTree> children{};
};

/// How two snapshots differ. It points into them, and keeps them in memory for as long as it lives. Copies share their
/// data. Each report, patch or list of warnings is worked out when it is asked for, and is not kept.
class Diff {
public:
    /// Whether `rdiff` would exit 0. Renumbered entities are a difference, except under Match::content.
    [[nodiscard]] bool empty() const;
    /// The number of changed values. An entity whose only change is its id is not counted.
    [[nodiscard]] std::size_t size() const;
    /// The number of entities whose ids changed.
    [[nodiscard]] std::size_t renumbered() const;

    /// What `rdiff --format` writes. Throws an Error if a patch format cannot express the change.
    [[nodiscard]] std::string write(Format format, const WriteOptions& options = {}) const;
    /// Short for `write` with Format::text and Format::json.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::string json() const;

    [[nodiscard]] DiffTree tree() const;
    [[nodiscard]] Patch patch() const;

    /// What `rdiff` warns of in the files: repeated keys, and lists whose changes may not be the fewest. For mistakes
    /// in the options, see PatternCheck.
    [[nodiscard]] std::vector<Diagnostic> warnings() const;

private:
    friend struct Internals;
    struct State;
    explicit Diff(State state);
    std::shared_ptr<const State> state_;
};

/// Compares two snapshots, and throws an Error if one does not fit a schema that `options` names. It looks for no
/// `.rdiff.yaml` (see `apply_project_settings`), but does read the user's presets unless `options` says not to.
///
/// The result can be written in any format, though two of them cost a second comparison: a patch from a RON file to a
/// file in another syntax, and an RFC patch of files with entities.
[[nodiscard]] Diff diff(const Snapshot& before, const Snapshot& after, const Options& options = {});

/// The same for a caller that knows which format it will write. Like `rdiff`, it makes only the comparison that this
/// format needs. For an RFC patch that is one by id, whatever `options.match` says.
[[nodiscard]] Diff diff(const Snapshot& before, const Snapshot& after, const Options& options, Format format);

/// The comments that only one of the two has, with their line numbers, as `rdiff --git` shows them below the changed
/// values. Empty if there are none. It reads both files whole.
[[nodiscard]] std::string comments_report(const Snapshot& before, const Snapshot& after,
                                          const WriteOptions& write_options = {});

/// Every value and comment of a file that came or went as a whole, as `rdiff --git` shows them.
[[nodiscard]] std::string added_file_report(const Snapshot& snapshot, const Options& options = {},
                                            const WriteOptions& write_options = {});
[[nodiscard]] std::string deleted_file_report(const Snapshot& snapshot, const Options& options = {},
                                              const WriteOptions& write_options = {});

}  // namespace reflectdiff
