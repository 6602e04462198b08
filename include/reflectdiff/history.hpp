#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace reflectdiff {

/// The versions of a file, kept in `FILE.rhistory` beside it. Each call reads that file and writes it atomically under
/// a lock, so neither a kill nor two processes at once lose anything. Failures throw an Error.
class History {
public:
    struct Version {
        std::size_t number = 0;  ///< From 1.
        std::string message;
        std::int64_t time = 0;    ///< Seconds since 1970.
        std::size_t changes = 0;  ///< Since the version before.
        std::string patch;        ///< From the version before; empty for the first.
        bool is_current = false;
    };

    explicit History(std::filesystem::path file) : file_(std::move(file)) {}

    /// Records the file as it is now, and drops the versions that could have been redone. Nothing if it has not
    /// changed.
    std::optional<Version> record(const std::string& message = {}) const;

    /// Both give the file the exact bytes of the neighbouring version and return that one. They throw a Misfit if there
    /// is none, or if the file has edits that are not recorded.
    Version undo() const;
    Version redo() const;

    /// Oldest first; empty if nothing was recorded.
    [[nodiscard]] std::vector<Version> log() const;

private:
    std::filesystem::path file_;
};

}  // namespace reflectdiff
