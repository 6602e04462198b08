// A write that stops half way must not cost the user a file. `rpatch undo save.json` replaces both the file and its
// history, and a full disk could strike between the two. So every new content is first written to a draft beside its
// file and synced. Only when all drafts are complete are they renamed into place, which needs no more room. Requests to
// end the program wait meanwhile, so that no draft is left behind.
#include <algorithm>
#include <deque>
#include <vector>

#include "base/file_lock.hpp"
#include "base/files.hpp"
#include "base/paths.hpp"
#include "base/platform/draft_file.hpp"
#include "base/platform/signals.hpp"

namespace reflectdiff {
namespace {

constexpr std::string_view cannot_write = "cannot write";

/// A file that is to be written, and where its path leads.
struct Destination {
    const FileContent& content;
    std::string name;  ///< As the user gave it.
    platform::WriteTarget target;

    explicit Destination(const FileContent& file)
        : content(file),
          name(path_text(file.path)),
          target(attempt([&] { return platform::find_write_target(file.path); })) {}

    /// A stream cannot be replaced, only written to.
    [[nodiscard]] bool is_stream() const {
        return target.already_open || (target.kind && target.kind != platform::FileKind::regular);
    }

    template <class Call>
    std::invoke_result_t<Call> attempt(const Call& call) const {
        return explain_failure(name, cannot_write, call);
    }
};

void check_permission(const Destination& to) {
    if (to.target.already_open) return;
    if (to.target.kind == platform::FileKind::folder)
        throw system_failure(to.name, cannot_write, std::make_error_code(std::errc::is_a_directory));
    if (to.target.kind) {
        if (const std::error_code refusal = platform::write_refusal(to.content.path))
            throw system_failure(to.name, cannot_write, refusal);
    }
    if (to.is_stream()) return;
    if (const std::error_code refusal = platform::write_refusal(to.target.folder())) {
        const bool is_forbidden = refusal == std::errc::permission_denied;
        throw system_failure(to.name, is_forbidden ? "cannot write in its folder" : cannot_write, refusal);
    }
}

void write_stream(const Destination& to) {
    if (to.target.already_open) return write_all(*to.target.already_open, to.content.bytes, to.name);
    const platform::OpenFile device = to.attempt([&] { return platform::open_for_writing(to.content.path); });
    write_all(device.handle(), to.content.bytes, to.name);
}

void fill_draft(const platform::DraftFile& draft, const Destination& to) {
    write_all(draft.handle(), to.content.bytes, to.name);
    explain_failure(to.name, "cannot keep the mode", [&] { draft.take_over_permissions(); });
    to.attempt([&] { draft.sync(); });
}

void replace_files(const std::vector<Destination>& files) {
    std::deque<platform::DraftFile> drafts;
    // A draft with no name has to stay open, and a process may have only so many open files.
    constexpr std::size_t most_open = 64;
    for (std::size_t first = 0; first < files.size(); first += most_open) {
        const std::size_t end = std::min(first + most_open, files.size());
        for (std::size_t i = first; i < end; ++i) {
            files[i].attempt([&] { drafts.emplace_back(files[i].target, files[i].content.as_private_as); });
            fill_draft(drafts.back(), files[i]);
        }
        for (std::size_t i = first; i < end; ++i) files[i].attempt([&] { drafts[i].give_name(); });
    }
    for (std::size_t i = 0; i < files.size(); ++i) files[i].attempt([&] { drafts[i].wait_until_replaceable(); });
    for (const Destination& to : files) {
        if (to.content.as_read) to.content.as_read->require_unchanged();
    }
    for (std::size_t i = 0; i < files.size(); ++i) files[i].attempt([&] { drafts[i].put_in_place(); });
}

}  // namespace

void write_atomically(std::span<const FileContent> files) {
    std::vector<Destination> streams;
    std::vector<Destination> replaced;
    for (const FileContent& file : files) {
        Destination to(file);
        check_permission(to);
        (to.is_stream() ? streams : replaced).push_back(std::move(to));
    }
    // A pipe may block for ever, so these are written while the program can still be interrupted.
    for (const Destination& stream : streams) write_stream(stream);
    platform::run_uninterrupted([&] { replace_files(replaced); });
}

void write_atomically(const std::filesystem::path& path, std::string_view bytes) {
    const FileContent file{path, bytes};
    write_atomically({&file, 1});
}

void require_writable(const std::filesystem::path& path) {
    const FileContent file{path, {}};
    check_permission(Destination(file));
}

}  // namespace reflectdiff
