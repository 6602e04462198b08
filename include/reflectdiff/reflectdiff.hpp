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

class Document;
struct Comparison;
struct Script;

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
    explicit Snapshot(const Document& document);
    std::shared_ptr<const Document> document_;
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

    [[nodiscard]] Patch inverse() const;
    /// One patch that acts as this and then `next`.
    [[nodiscard]] Patch then(const Patch& next) const;
    /// Without the old values: smaller, and not reversible.
    [[nodiscard]] Patch one_way() const;

private:
    friend struct Internals;
    explicit Patch(Script script);
    std::shared_ptr<const Script> script_;
};

/// A diff that owns all its data: plain values, to keep or inspect after the snapshots are gone.
struct DiffTree {
    enum class Op { no_change, modified, replaced, inserted, deleted, moved };

    Op op = Op::no_change;
    Kind kind = Kind::opaque;  ///< Of a value that is modified or replaced.
    std::string path = ".";
    std::string old_value{};  ///< As JSON; empty where there is none, or `children` tell the difference.
    std::string new_value{};
    std::size_t moved_to = 0;
    bool is_derived = false;
    std::vector<DiffTree> children{};
};

/// How two snapshots differ. It points into them, and keeps them in memory for as long as it lives.
class Diff {
public:
    [[nodiscard]] bool empty() const;
    /// The number of changes, and of entities whose ids changed.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] std::size_t renumbered() const;

    /// `rdiff`'s reports.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::string json() const;

    [[nodiscard]] DiffTree tree() const;
    [[nodiscard]] Patch patch() const;

private:
    friend struct Internals;
    explicit Diff(Comparison comparison);
    std::shared_ptr<const Comparison> comparison_;
};

[[nodiscard]] Diff diff(const Snapshot& before, const Snapshot& after, const Options& options = {});

/// Changes only the bytes of the values that the patch touches.
[[nodiscard]] Snapshot apply(const Patch& patch, const Snapshot& snapshot);

struct Merged {
    std::string bytes;                  ///< With markers around any conflicts.
    std::vector<Diagnostic> conflicts;  ///< Empty if the merge is clean.
};

[[nodiscard]] Merged merge(const Snapshot& base, const Snapshot& ours, const Snapshot& theirs,
                           const Options& options = {});

}  // namespace reflectdiff
