#include "reflectdiff/history.hpp"

#include <array>
#include <ctime>
#include <utility>

#include "base/file_lock.hpp"
#include "base/files.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "diff/text_diff.hpp"
#include "patch/format.hpp"
#include "patch/from_diff.hpp"
#include "patch/history_file.hpp"
#include "schema/settings.hpp"

namespace reflectdiff {
namespace {

/// A file and its history, locked for as long as this lives. The lock is on the folder, since both files get replaced.
class OpenHistory {
public:
    explicit OpenHistory(const std::filesystem::path& file)
        : file_(file), store_(std::filesystem::path(file) += ".rhistory"), lock_(file) {
        if (!is_absent(store_)) history_ = HistoryFile::read(Source::open(store_));
        if (const auto target = std::exchange(history_.heading_for, std::nullopt)) {
            if (Source::open(file_).hash() == history_.entries[*target].hash) history_.current = *target;
        }
    }

    [[nodiscard]] std::vector<History::Version> versions() const {
        std::vector<History::Version> versions;
        for (const HistoryFile::Entry& entry : history_.entries) versions.push_back(entry.version);
        if (!versions.empty()) versions[history_.current].is_current = true;
        return versions;
    }

    std::optional<History::Version> record(const std::string& message) {
        const Source source = Source::open(file_);
        const Document now = Document::parse(source);
        HistoryFile::Entry entry{.version = {.message = printable(message), .time = std::time(nullptr)},
                                 .hash = source.hash(),
                                 .encoding = source.encoding()};
        if (!history_.entries.empty()) {
            if (history_.entries[history_.current].hash == entry.hash) return std::nullopt;
            describe_step(entry, source.with_text(history_.text_of(history_.current, path_text(store_))), now);
            history_.entries.resize(++history_.current);
        }
        entry.version.number = history_.current + 1;
        history_.entries.push_back(std::move(entry));
        history_.newest = source.text();
        const std::string stored = history_.write();
        write_atomically(std::array{FileContent{.path = store_, .bytes = stored, .as_private_as = file_}});
        return versions().back();
    }

    History::Version step(bool forward) {
        const auto refuse = [&](std::string message, std::string hint = {}) {
            return Misfit(Diagnostic{
                .message = std::move(message), .place = {.file = path_text(file_)}, .hint = std::move(hint)});
        };
        if (history_.entries.empty())
            throw refuse("nothing is recorded for this file", "'rpatch record' starts its history");
        const FileLock lock(file_);
        const FileStamp as_read(file_);
        if (Source::open(file_).hash() != history_.entries[history_.current].hash) {
            throw refuse("the file has unrecorded edits, which would be lost", "'rpatch record' keeps them");
        }
        if (history_.current == (forward ? history_.entries.size() - 1 : 0))
            throw refuse(forward ? "there is nothing to redo" : "there is nothing to undo");
        const std::size_t target = forward ? history_.current + 1 : history_.current - 1;
        const std::string bytes =
            encode(history_.text_of(target, path_text(store_)), history_.entries[target].encoding);
        history_.heading_for = target;
        const std::string under_way = history_.write();
        history_.current = *std::exchange(history_.heading_for, std::nullopt);
        const std::string done = history_.write();
        write_atomically(
            std::array<FileContent, 3>{{{store_, under_way}, {file_, bytes, {}, &as_read}, {store_, done}}});
        return versions()[target];
    }

private:
    static void describe_step(HistoryFile::Entry& entry, const Source& previous, const Document& now) {
        for (const auto& [from, to] : diff_texts(now.source().text(), previous.text(), now.syntax())) {
            entry.back.push_back({from.begin, from.size(), std::string(previous.text().substr(to.begin, to.size()))});
        }
        const std::array documents{Document::parse(previous), now};
        // A file that was rewritten in another syntax may need a schema to compare; its version is kept all the same.
        if (documents[0].syntax() != now.syntax()) return;
        const Comparison comparison = compare(documents[0], now, make_reflector({}, documents));
        entry.version.changes = comparison.changes().total();
        entry.version.patch = write_patch(make_script(comparison));
    }

    std::filesystem::path file_;
    std::filesystem::path store_;
    FolderLock lock_;
    HistoryFile history_;
};

}  // namespace

std::optional<History::Version> History::record(const std::string& message) const {
    return OpenHistory(file_).record(message);
}

History::Version History::undo() const {
    return OpenHistory(file_).step(false);
}

History::Version History::redo() const {
    return OpenHistory(file_).step(true);
}

std::vector<History::Version> History::log() const {
    return OpenHistory(file_).versions();
}

}  // namespace reflectdiff
