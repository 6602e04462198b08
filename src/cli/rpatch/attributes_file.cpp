#include "cli/rpatch/attributes_file.hpp"

#include <algorithm>
#include <deque>

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/paths.hpp"
#include "base/source.hpp"
#include "base/text.hpp"

namespace reflectdiff::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view block_start = "# reflectdiff: each clone turns these on with 'rpatch git-setup'";
constexpr std::string_view lfs_heading = "# reflectdiff: these stay with Git LFS";
constexpr std::string_view block_end = "# end of reflectdiff";

}  // namespace

AttributesFile::AttributesFile(fs::path path) : path_(std::move(path)), as_read_(path_) {
    if (!is_absent(path_)) original_ = Source::open(path_).bytes();
    const std::size_t start = original_.find(block_start);
    head_ = original_.substr(0, start);
    if (start == std::string::npos) return;
    const std::size_t inside = start + block_start.size();
    const std::size_t end = original_.find(block_end, start);
    if (end == std::string::npos) {
        throw Source(path_text(path_), original_)
            .error({start, inside}, fmt::format("expected a line '{}' after this one", block_end));
    }
    std::vector<std::string>* part = &lines_;
    for (const std::string_view line : split(std::string_view(original_).substr(inside, end - inside), '\n')) {
        if (trim(line) == lfs_heading) {
            part = &lfs_lines_;
        } else if (!trim(line).empty()) {
            part->emplace_back(trim(line));
        }
    }
    if (const std::size_t last = original_.find('\n', end); last != std::string::npos)
        tail_ = original_.substr(last + 1);
}

void AttributesFile::add(const std::string& line) {
    if (std::ranges::find(lines_, line) == lines_.end()) lines_.push_back(line);
}

std::string AttributesFile::text() const {
    const std::string newline = contains(original_, "\r\n") ? "\r\n" : "\n";
    std::string text = head_;
    if (has_block()) {
        if (!text.empty() && !text.ends_with('\n')) text += newline;
        text += fmt::format("{1}{0}{2}{0}", newline, block_start, join(lines_, newline));
        if (!lfs_lines_.empty()) text += fmt::format("{1}{0}{2}{0}", newline, lfs_heading, join(lfs_lines_, newline));
        text += std::string(block_end) + newline;
    }
    return text + tail_;
}

void AttributesFile::check_writable() const {
    if (text() == original_) return;
    if (path_.filename() == ".gitattributes" && platform::is_link(path_)) {
        throw Error(Diagnostic{.message = "git does not read attributes through a symbolic link",
                               .place = {.file = path_text(path_)},
                               .hint = "replace it with a file, or use --local"});
    }
    require_writable(is_folder(path_.parent_path()) ? path_ : path_.parent_path());
}

void AttributesFile::save(const std::vector<const AttributesFile*>& files) {
    std::deque<std::string> texts;
    std::vector<FileContent> changed;
    for (const AttributesFile* file : files) {
        if (texts.emplace_back(file->text()) == file->original_) continue;
        platform::make_folders(file->path_.parent_path());
        changed.push_back({.path = file->path_, .bytes = texts.back(), .as_read = &file->as_read_});
    }
    write_atomically(changed);
    for (const FileContent& file : changed) {
        if (file.bytes.empty()) platform::remove_file(file.path);
    }
}

}  // namespace reflectdiff::cli
