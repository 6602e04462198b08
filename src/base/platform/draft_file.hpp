#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <system_error>

#include "base/platform/file.hpp"

/// The steps by which a file's content is replaced whole or not at all. `write_atomically` puts them together.
namespace reflectdiff::platform {

/// Where a write to a path would go.
struct WriteTarget {
    std::filesystem::path path;            ///< After all links, of which the last may name a file that is yet to be.
    std::optional<FileKind> kind{};        ///< Nothing if there is no such file.
    std::optional<Handle> already_open{};  ///< For `/dev/stdout` and other names of this process's open files.

    [[nodiscard]] std::filesystem::path folder() const { return path.has_parent_path() ? path.parent_path() : "."; }
};

[[nodiscard]] WriteTarget find_write_target(const std::filesystem::path& path);

/// Why this process may not write to a file, or make files in a folder; no error if it may.
[[nodiscard]] std::error_code write_refusal(const std::filesystem::path& path);

/// The next content of a regular file, kept out of sight in the same folder. Write to `handle`, then take the steps
/// below in order. A draft that is not put in place leaves nothing behind.
class DraftFile {
public:
    /// If there is no file at `target` yet, the draft is made no more readable than `as_private_as`, if that exists.
    DraftFile(WriteTarget target, const std::filesystem::path& as_private_as);
    DraftFile(const DraftFile&) = delete;
    DraftFile& operator=(const DraftFile&) = delete;
    ~DraftFile();

    [[nodiscard]] Handle handle() const { return file_.handle(); }

    /// Gives the draft the mode or the access list of the file that it replaces, if there is one. Where we may set
    /// them, it also gets the owner, the group and the attributes.
    void take_over_permissions() const;
    /// Waits until the content is on the disk.
    void sync() const;
    /// Gives the draft a temporary name, unless it has one, and closes it. This is the last step that takes room on the
    /// disk.
    void give_name();
    /// Waits a moment for a program that holds the target open in a way that forbids replacing it, and then fails.
    void wait_until_replaceable() const;
    /// Renames it over the target.
    void put_in_place();

private:
    struct Permissions;

    WriteTarget target_;
    std::unique_ptr<Permissions> replaced_;  ///< Null if the draft replaces no file.
    std::filesystem::path temporary_name_;   ///< Empty while the file has no such name.
    OpenFile file_;
};

}  // namespace reflectdiff::platform
