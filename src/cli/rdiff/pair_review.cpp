// A folder or a commit holds images, scripts and prose too, so the first question about a file is whether it is ours.
// It surely is if its extension, its settings or a `%YAML` line say so, and then a fault in it is an error. Any other
// file is tried, and is ours if it parses to a list or a map.
//
// Much prose passes that test as YAML, such as a README that is one list. For two folders this does little harm. But
// it would fill the review of a commit, so there such a file also needs a preset that recognises it.
#include "cli/rdiff/pair_review.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "api/sources.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "syntax/dialect.hpp"
#include "syntax/registry.hpp"

namespace reflectdiff::cli {
namespace {

/// Most of the bytes of a game's commit are in these, so they are not even fetched from git.
bool is_media_or_archive(const std::string& name) {
    constexpr std::string_view extensions =
        ".png .jpg .jpeg .gif .bmp .tga .tif .tiff .psd .exr .hdr .dds .ktx2 .webp .aseprite .fbx .blend .glb .wav "
        ".ogg "
        ".mp3 .flac .aif .bank .mp4 .mov .webm .ttf .otf .pdf .dll .so .dylib .exe .zip .7z .gz";
    const std::string extension = lower_case(path_text(path_from(name).extension()));
    return std::ranges::count(split(extensions, ' '), extension) > 0;
}

bool is_lfs_pointer(const Source& source) {
    return source.text().starts_with("version https://git-lfs.github.com/spec/");
}

class PairReviewer {
public:
    PairReviewer(const DiffArguments& arguments, const FileSet& files, const FilePair& pair, Palette palette)
        : arguments_(arguments),
          pair_(pair),
          is_from_git_(files.is_from_git),
          write_options_{.color = palette.colored, .all = arguments.all},
          file_{.name = pair.name(),
                .status = !pair.before ? FileStatus::added
                          : pair.after ? FileStatus::modified
                                       : FileStatus::deleted,
                .old_name = pair.before && pair.before->name != pair.name() ? pair.before->name : ""} {}

    PairReview review() {
        try {
            read_and_compare();
        } catch (const Error& error) {
            // That a file has gone, or is in one folder only, is true whatever it holds.
            if (file_.status == FileStatus::deleted || (!is_from_git_ && file_.status == FileStatus::added))
                return {.difference = file_};
            const Diagnostic& first = error.diagnostics().front();
            const std::size_t line = first.place.line;
            list_as(FileStatus::error, line > 0 ? fmt::format("line {}: {}", line, first.message) : first.message);
            result_.messages = error.diagnostics();
        }
        return std::move(result_);
    }

private:
    void read_and_compare() {
        const bool is_pair = file_.status == FileStatus::modified;
        const bool shows_content = arguments_.format == Format::html || arguments_.format == Format::markdown;
        if (!is_pair && !is_from_git_ && !shows_content) return list_as(file_.status);
        if (is_from_git_ && is_media_or_archive(file_.name)) return pass_over();
        const std::vector<Source> sources = open_versions(pair_);
        if (is_pair && file_.old_name.empty() && sources[0].text() == sources[1].text()) return;
        settings_ = settings_of(arguments_, pair_);
        is_surely_ours_ = settings_.syntax || syntax_of_extension(file_.name) ||
                          (is_from_git_ &&
                           std::ranges::any_of(sources, [](const Source& s) { return s.body().starts_with("%YAML"); }));
        if (is_from_git_ && is_surely_ours_ && std::ranges::any_of(sources, is_lfs_pointer))
            return is_pair ? list_as(FileStatus::differs, "is kept in Git LFS") : list_as(file_.status);
        const std::vector<Snapshot> snapshots = parse_if_ours(sources);
        if (snapshots.empty()) return pass_over();
        try {
            is_pair ? compare(snapshots[0], snapshots[1]) : show_whole(snapshots[0]);
        } catch (const Error&) {
            if (!needs_preset(snapshots.back())) throw;
            return pass_over();  // It does not fit the --schema that was meant for the others.
        }
        if (needs_preset(snapshots.back()) && (file_.report->schema().empty() || !settings_.options.schema.empty()))
            pass_over();
    }

    [[nodiscard]] bool needs_preset(const Snapshot& snapshot) const {
        const bool has_own_schema = settings_.options.schema != arguments_.snapshots.options.schema;
        return is_from_git_ && !is_surely_ours_ && !has_own_schema && dialect_of(snapshot.syntax()).has_untyped_scalars;
    }

    [[nodiscard]] std::vector<Snapshot> parse_if_ours(std::span<const Source> sources) const {
        try {
            std::vector<Snapshot> snapshots = parse_snapshots(sources, settings_.syntax);
            if (is_surely_ours_ || std::ranges::any_of(snapshots, &Snapshot::holds_container)) return snapshots;
        } catch (const Error&) {
            if (is_surely_ours_ || (is_from_git_ && sources.size() == 2 && is_ours_alone(sources[0]))) throw;
        }
        return {};
    }

    /// A state file that a commit has damaged must not pass for a file of another kind.
    [[nodiscard]] bool is_ours_alone(const Source& source) const {
        try {
            const Snapshot snapshot = parse_snapshot(source);
            return snapshot.holds_container() &&
                   (!needs_preset(snapshot) ||
                    !FileReport::of_deleted(snapshot, {.presets = settings_.options.presets}, Format::json)
                         .schema()
                         .empty());
        } catch (const Error&) {
            return false;
        }
    }

    void compare(const Snapshot& before, const Snapshot& after) {
        const Diff changes = diff(before, after, settings_.options, arguments_.format);
        const Format format = arguments_.wants_output() ? arguments_.format : Format::stat;
        file_.report = FileReport::of(changes, format, write_options_);
        result_.was_compared = true;
        if (!arguments_.quiet) result_.messages = changes.warnings();
        if (!changes.empty()) {
            result_.difference = file_;
        } else if (!file_.old_name.empty()) {
            list_as(FileStatus::renamed);
        }
    }

    void show_whole(const Snapshot& snapshot) {
        // A file that is not to be shown is still checked, and its preset found.
        const bool is_shown = arguments_.wants_output() && (arguments_.all || !pair_.is_companion);
        const Format format = is_shown ? arguments_.format : Format::stat;
        file_.report = pair_.after ? FileReport::of_added(snapshot, settings_.options, format, write_options_)
                                   : FileReport::of_deleted(snapshot, settings_.options, format, write_options_);
        result_.difference = file_;
        if (!is_shown) result_.difference->report.reset();
    }

    void list_as(FileStatus status, std::string reason = {}) {
        result_.difference = {file_.name, status, std::nullopt, file_.old_name, std::move(reason)};
    }

    void pass_over() {
        result_ = {.is_foreign = is_from_git_};
        if (is_from_git_) return;
        file_.status == FileStatus::modified ? list_as(FileStatus::differs, "is not JSON, YAML or RON")
                                             : list_as(file_.status);
    }

    const DiffArguments& arguments_;
    const FilePair& pair_;
    bool is_from_git_;
    WriteOptions write_options_;
    ReviewedFile file_;
    Settings settings_;
    bool is_surely_ours_ = false;
    PairReview result_;
};

}  // namespace

std::vector<Source> open_versions(const FilePair& pair) {
    std::vector<Source> sources;
    if (pair.before) sources.push_back(pair.before->open());
    if (pair.after) sources.push_back(pair.after->open());
    return sources;
}

Settings settings_of(const DiffArguments& arguments, const FilePair& pair) {
    return arguments.snapshots.settings_for(
        std::array{pair.after ? pair.after->path : "", pair.before ? pair.before->path : ""});
}

PairReview review_pair(const DiffArguments& arguments, const FileSet& files, const FilePair& pair, Palette palette) {
    return PairReviewer(arguments, files, pair, palette).review();
}

}  // namespace reflectdiff::cli
