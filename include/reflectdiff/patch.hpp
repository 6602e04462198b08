#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "reflectdiff/format.hpp"
#include "reflectdiff/snapshot.hpp"

namespace reflectdiff {

/// A reversible change. It needs neither a schema nor the files that it was made from. Copies share their data; what
/// makes a new patch or writes one takes time in proportion to its size.
class Patch {
public:
    /// Both take the readable or the binary form.
    [[nodiscard]] static Patch load(const std::filesystem::path& path);
    [[nodiscard]] static Patch parse(std::string bytes, std::string name = "<patch>");

    [[nodiscard]] bool empty() const;
    /// Whether it also changes comments or layout, in the file that it was made from. `compose` leaves those edits out.
    [[nodiscard]] bool has_exact_edits() const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::string binary() const;
    /// Replaces the file atomically with the readable form.
    void save(const std::filesystem::path& path) const;
    /// The list of its changes that `rpatch show` prints.
    [[nodiscard]] std::string report(const WriteOptions& options = {}) const;

    /// Throws an Error for a one-way patch.
    [[nodiscard]] Patch inverse() const;
    /// One patch that acts as this and then `next`. Throws a Misfit if `next` expects other values than this leaves.
    [[nodiscard]] Patch then(const Patch& next) const;
    /// Without the old values: smaller, and not reversible.
    [[nodiscard]] Patch one_way() const;

    /// Throws a Misfit unless `snapshot` is, byte for byte, the file that this patch was made from.
    void require_exact_base(const Snapshot& snapshot) const;
    /// Whether this patch was made from the very file that `previous` was made to give.
    [[nodiscard]] bool follows(const Patch& previous) const;

private:
    friend struct Internals;
    struct State;
    explicit Patch(State state);
    std::shared_ptr<const State> state_;
};

/// The same as `first.then(second)`, but a patch that is moved in is not copied. That matters in a long chain.
[[nodiscard]] Patch compose(Patch first, Patch second);

/// Changes only the bytes of the values that the patch touches, in a new snapshot of the same name. Throws a Misfit
/// that lists every path at which `snapshot` is not as the patch expects.
[[nodiscard]] Snapshot apply(const Patch& patch, const Snapshot& snapshot);

/// A file in any of the patch formats, ours or an RFC's. It owns its text, and its copies share that. Only its syntax
/// is checked until it is used.
class PatchFile {
public:
    /// With no `format`, a JSON array is taken for RFC 6902 and all else for our own. A merge patch looks like any
    /// other object, so it must be named.
    [[nodiscard]] static PatchFile load(const std::filesystem::path& path, std::optional<Format> format = {});
    [[nodiscard]] static PatchFile parse(std::string bytes, std::string name = "<patch>",
                                         std::optional<Format> format = {});

    [[nodiscard]] const std::string& name() const;
    /// Whether it is in our own format, readable or binary. Only such a patch knows the old file.
    [[nodiscard]] bool is_native() const;
    /// Throws an Error unless the file is a valid patch in our own format.
    [[nodiscard]] Patch patch() const;

private:
    friend struct Internals;
    struct State;
    explicit PatchFile(State state);
    std::shared_ptr<const State> state_;
};

/// Throws an Error if the patch is malformed, and a Misfit if it does not fit.
[[nodiscard]] Snapshot apply(const PatchFile& patch, const Snapshot& snapshot);

}  // namespace reflectdiff
