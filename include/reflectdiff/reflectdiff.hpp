#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reflectdiff/error.hpp"
#include "reflectdiff/history.hpp"
#include "reflectdiff/kind.hpp"
#include "reflectdiff/options.hpp"
#include "reflectdiff/syntax.hpp"

/// Load, diff, patch and merge:
///
///     const auto before = Snapshot::load("old.json");
///     const Diff changes = diff(before, Snapshot::load("new.json"));
///     apply(changes.patch(), before).save("copy-of-new.json");
///
/// Bad input throws an Error, and a patch that does not fit a Misfit. Nothing prints or exits. Copies of these objects
/// are cheap and share their data; a Snapshot is parsed lazily, so use it and its copies from one thread at a time.
namespace reflectdiff {

/// A JSON, YAML or RON file that has been checked.
class Snapshot {
public:
    /// With no `syntax` it is found from the content, helped by the name's extension.
    [[nodiscard]] static Snapshot load(const std::filesystem::path& path, std::optional<Syntax> syntax = {});
    [[nodiscard]] static Snapshot parse(std::string bytes, std::string name = "<text>",
                                        std::optional<Syntax> syntax = {});

    [[nodiscard]] Syntax syntax() const;
    /// In the file's own encoding.
    [[nodiscard]] std::string bytes() const;
    /// Replaces the file atomically.
    void save(const std::filesystem::path& path) const;

private:
    friend struct Internals;
    struct State;
    explicit Snapshot(State state);
    std::shared_ptr<const State> state_;
};

/// A reversible change. It needs neither a schema nor the files that it was made from.
class Patch {
public:
    /// Both take the readable or the binary form.
    [[nodiscard]] static Patch load(const std::filesystem::path& path);
    [[nodiscard]] static Patch parse(std::string bytes, std::string name = "<patch>");

    [[nodiscard]] bool empty() const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::string binary() const;
    /// Replaces the file atomically with the readable form.
    void save(const std::filesystem::path& path) const;

    /// Throws an Error for a one-way patch.
    [[nodiscard]] Patch inverse() const;
    /// One patch that acts as this and then `next`.
    [[nodiscard]] Patch then(const Patch& next) const;
    /// Without the old values: smaller, and not reversible.
    [[nodiscard]] Patch one_way() const;

private:
    friend struct Internals;
    struct State;
    explicit Patch(State state);
    std::shared_ptr<const State> state_;
};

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

/// How two snapshots differ. It points into them, and keeps them in memory for as long as it lives.
class Diff {
public:
    /// Whether `rdiff` would exit 0. Renumbered entities are a difference, except under Match::content.
    [[nodiscard]] bool empty() const;
    /// The number of changed values. An entity that only has another id is none.
    [[nodiscard]] std::size_t size() const;
    /// The number of entities whose ids changed.
    [[nodiscard]] std::size_t renumbered() const;

    /// `rdiff`'s reports.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::string json() const;

    [[nodiscard]] DiffTree tree() const;
    [[nodiscard]] Patch patch() const;

private:
    friend struct Internals;
    struct State;
    explicit Diff(State state);
    std::shared_ptr<const State> state_;
};

/// Unlike `rdiff`, this and `merge` look for no `.rdiff.yaml`: they go by `options` alone.
[[nodiscard]] Diff diff(const Snapshot& before, const Snapshot& after, const Options& options = {});

/// Changes only the bytes of the values that the patch touches.
[[nodiscard]] Snapshot apply(const Patch& patch, const Snapshot& snapshot);

struct Merged {
    std::string bytes;                  ///< With markers around any conflicts.
    std::vector<Diagnostic> conflicts;  ///< Empty if the merge is clean.
    std::vector<Diagnostic> notes;      ///< The conflicts that `prefer` settled, and the entities that got other ids.
};

/// Which side wins where both changed one value.
enum class Prefer { neither, ours, theirs };

/// Splices what `theirs` changed since `base` into the text of `ours`.
[[nodiscard]] Merged merge(const Snapshot& base, const Snapshot& ours, const Snapshot& theirs,
                           const Options& options = {}, Prefer prefer = Prefer::neither);

}  // namespace reflectdiff
