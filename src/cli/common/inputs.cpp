#include "cli/common/inputs.hpp"

#include <algorithm>
#include <atomic>

#include <fmt/core.h>

#include "base/files.hpp"
#include "base/platform/file.hpp"
#include "base/text.hpp"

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

}  // namespace

void check_inputs(const std::vector<std::string>& inputs) {
    if (std::ranges::count(inputs, "-") > 1) throw Error("only one file can be standard input");
}

void check_output(const std::string& option, const std::string& output, const std::vector<std::string>& inputs) {
    if (output.empty() || output == "-") return;
    std::error_code missing;
    for (const std::string& input : inputs) {
        if (std::filesystem::is_regular_file(input, missing) && std::filesystem::equivalent(input, output, missing))
            throw Error(fmt::format("{} would overwrite the input {}", option, input));
    }
    require_writable(output);
}

Source open_input(const std::string& path) {
    constexpr std::uint64_t smallest_mapped_file = 128 << 10;  // Below this, reading costs less.
    if (path == "-") return Source::open(path);
    std::error_code missing;
    const platform::FileStatus status = platform::status_of(path, missing);
    if (missing || status.size < smallest_mapped_file) return Source::open(path);
    auto* const file = new WatchedFile{path, printable(path), status, watched_files.load()};
    while (!watched_files.compare_exchange_weak(file->next, file)) {
    }
    return Source::open(path, FileAccess::map);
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
