#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "reflectdiff/diff.hpp"

/// One report on many files, as `rdiff` writes it for two folders or two revisions.
///
///     Review review{.old_name = "main", .new_name = "fight"};
///     review.files.push_back({.name = "level.json", .report = FileReport::of(changes, Format::html)});
///     review.files.push_back({.name = "old.json", .status = FileStatus::deleted});
///     const std::string page = review.write(Format::html);
namespace reflectdiff {

/// One file's part of a Review, in one format. It is worked out at once and keeps no snapshot in memory, so a review of
/// a thousand files never holds them all. Copies share their data.
class FileReport {
public:
    /// Each throws an Error for a patch format.
    [[nodiscard]] static FileReport of(const Diff& changes, Format format, const WriteOptions& write_options = {});
    /// What a file holds that came or went as a whole. Format::stat, tree and json show nothing of that.
    [[nodiscard]] static FileReport of_added(const Snapshot& snapshot, const Options& options, Format format,
                                             const WriteOptions& write_options = {});
    [[nodiscard]] static FileReport of_deleted(const Snapshot& snapshot, const Options& options, Format format,
                                               const WriteOptions& write_options = {});

    /// The name of the schema or preset through which the file was read; empty if there is none.
    [[nodiscard]] const std::string& schema() const;

private:
    friend struct Internals;
    struct State;
    explicit FileReport(State state);
    std::shared_ptr<const State> state_;
};

/// The `status` of a file in the JSON report. Later releases add others at the end.
enum class FileStatus {
    modified,
    added,
    deleted,
    differs,  ///< Its bytes differ, and it cannot be read by value.
    error,    ///< It should be readable, but is damaged or does not fit its schema.
    renamed,  ///< With no change to its values.
};

struct ReviewedFile {
    std::string name;
    FileStatus status = FileStatus::modified;
    std::optional<FileReport> report{};  ///< Without one, the file is only listed.
    std::string old_name{};              ///< Empty unless it was renamed.
    std::string reason{};                ///< Why it has no report. For `differs`, it follows "X differs, and".
};

struct Review {
    std::string old_name;  ///< What the two sides are called, such as two folders or revisions.
    std::string new_name;
    std::vector<ReviewedFile> files{};  ///< Those that differ, in the order in which to show them.
    std::string summary{};              ///< One line on the whole. By default it counts `files`.

    /// Throws an Error for a patch format, or if a file's report was made for another format.
    [[nodiscard]] std::string write(Format format, const WriteOptions& options = {}) const;
};

}  // namespace reflectdiff
