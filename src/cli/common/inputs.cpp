#include "cli/common/inputs.hpp"

#include <algorithm>
#include <atomic>

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "cli/common/console.hpp"

namespace reflectdiff::cli {
namespace {

struct WatchedFile {
    std::filesystem::path path;
    std::string printable_name;
    platform::FileStatus at_first;
    const WatchedFile* next;

    /// A file that was deleted, or replaced by a rename, lives on in the mapping as it was.
    [[nodiscard]] bool has_changed() const noexcept {
        std::error_code missing;
        const platform::FileStatus now = platform::status_of(path, missing);
        if (missing || now.identity != at_first.identity) return false;
        return now.size != at_first.size || now.written != at_first.written;
    }
};

/// A signal handler may walk this list at any time, so it takes no lock and is never freed.
std::atomic<const WatchedFile*> watched_files;

FileAccess access_to_large_files = FileAccess::map;

}  // namespace

void check_inputs(const std::vector<std::string>& inputs) {
    if (std::ranges::count(inputs, "-") > 1) throw Error("only one file can be standard input");
}

void check_output(const std::string& option, const std::string& output, const std::vector<std::string>& inputs) {
    if (is_standard_output(output)) return;
    for (const std::string& input : inputs) {
        if (is_file(path_from(input)) && is_same_file(path_from(input), path_from(output)))
            throw Error(fmt::format("{} would overwrite the input {}", option, input));
    }
    require_writable(path_from(output));
}

unsigned parse_count(std::string_view option, std::string_view text, unsigned most) {
    const std::uint64_t count = parse_unsigned(text).value_or(0);
    if (count == 0 || count > most)
        throw Error(fmt::format("{}: expected a number from 1 to {}, found '{}'", option, most, text));
    return static_cast<unsigned>(count);
}

void expect_to_replace_inputs() {
    if (!platform::can_replace_mapped_file()) access_to_large_files = FileAccess::read;
}

Source open_input(const std::string& name) {
    const std::filesystem::path path = path_from(name);
    constexpr std::uint64_t smallest_mapped_file = 128 << 10;  // Below this, reading costs less.
    if (path == "-") return Source::open(path);
    std::error_code missing;
    const platform::FileStatus status = platform::status_of(path, missing);
    if (missing || status.size < smallest_mapped_file) return Source::open(path);
    auto* const file = new WatchedFile{path, printable(name), status, watched_files.load()};
    while (!watched_files.compare_exchange_weak(file->next, file)) {
    }
    return Source::open(path, access_to_large_files);
}

const char* changed_input() noexcept {
    for (const WatchedFile* file = watched_files.load(); file; file = file->next) {
        if (file->has_changed()) return file->printable_name.c_str();
    }
    return nullptr;
}

void require_unchanged_inputs() {
    if (const char* name = changed_input())
        throw Error(Diagnostic{.message = std::string(changed_input_message), .place = {.file = name}});
}

}  // namespace reflectdiff::cli
