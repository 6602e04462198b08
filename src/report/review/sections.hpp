#pragma once

#include <span>
#include <string>
#include <vector>

#include "reflectdiff/review.hpp"
#include "report/terminal.hpp"

/// A report on many files is made in two steps. Each file gives its FilePart while its documents are in memory, and
/// those are then put together.
namespace reflectdiff {

/// The lines of a Markdown report about one object. The first names it.
using Passage = std::vector<std::string>;

struct FilePart {
    std::string schema{};
    std::string summary{};  ///< What happened in the file, as plain text on one line.
    std::string body{};     ///< In the format of the report, except for Markdown.
    /// For Markdown, which can be cut to size only when all the files are known.
    std::vector<Passage> passages{};
    std::size_t open_lines = 0;  ///< For the page: how many lines of `body` show before anything is unfolded.
};

struct FileSection {
    const ReviewedFile& file;
    const FilePart* part;  ///< Null if the file is only listed.
};

struct Sections {
    std::string old_name;
    std::string new_name;
    std::string summary;
    std::vector<FileSection> files{};
};

/// The word for it in the JSON report.
[[nodiscard]] std::string_view name_of(FileStatus status);

/// What happened to the file, as plain text on one line: `added; 3 objects`.
[[nodiscard]] std::string outcome_of(const FileSection& section);
/// What stands between that and the file's `reason`; empty if it has none.
[[nodiscard]] std::string_view words_before_reason(const ReviewedFile& file);

/// What needs a reviewer's eye comes first: damaged files, then those with changes to show, then those only listed.
[[nodiscard]] std::vector<const FileSection*> by_importance(const Sections& sections);

/// For Format::text, stat and tree. Empty if there are no files.
[[nodiscard]] std::string text_review(const Sections& sections, Format format, Palette palette);
[[nodiscard]] std::string json_review(const Sections& sections);

}  // namespace reflectdiff
