#include "cli/rpatch/replay_report.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/json_writer.hpp"
#include "base/text.hpp"

namespace reflectdiff::cli {
namespace {

struct OutcomeWords {
    ReplayOutcome outcome;
    std::string_view json;
    std::string_view label;
    std::string_view meaning;
    Ink ink;
};

/// In the order of ReplayOutcome.
constexpr std::array<OutcomeWords, 7> outcome_words{{
    {ReplayOutcome::same_as_git, "same", "same", "clean, with the same bytes as git's merge", Ink::plain},
    {ReplayOutcome::settled, "settled", "settled", "clean, where git has conflicts", Ink::green},
    {ReplayOutcome::both_conflict, "conflict", "conflict", "conflicts, as in git", Ink::yellow},
    {ReplayOutcome::new_conflict, "new-conflict", "new conflict", "conflicts, where git's merge is clean", Ink::red},
    {ReplayOutcome::other_than_git, "different", "different", "clean, with other bytes than git's merge", Ink::cyan},
    {ReplayOutcome::left_to_git, "text", "text", "not readable by value, so left to git", Ink::faint},
    {ReplayOutcome::skipped, "skipped", "skipped", "not replayed", Ink::faint},
}};

struct CommittedWords {
    std::string_view json;
    std::string_view text;
};

/// In the order of CommittedFile.
constexpr std::array<CommittedWords, 5> committed_words{{
    {"same-bytes", "the commit has the same bytes"},
    {"same-values", "the commit has the same values"},
    {"other-values", "the commit has other values"},
    {"unreadable", "the commit has a file that cannot be read"},
    {"deleted", "the commit has no such file"},
}};

const OutcomeWords& words_for(ReplayOutcome outcome) {
    return outcome_words.at(static_cast<std::size_t>(outcome));
}

const CommittedWords& words_for(CommittedFile committed) {
    return committed_words.at(static_cast<std::size_t>(committed));
}

template <typename Predicate>
std::size_t count_replayed(const Replay& replay, Predicate predicate) {
    std::size_t count = 0;
    for (const ReplayedMerge& merge : replay.merges)
        count += static_cast<std::size_t>(std::ranges::count_if(merge.files, predicate));
    return count;
}

std::size_t count_outcome(const Replay& replay, ReplayOutcome outcome) {
    return count_replayed(replay, [&](const ReplayedFile& file) { return file.outcome == outcome; });
}

std::size_t count_all_files(const Replay& replay) {
    return count_replayed(replay, [](const ReplayedFile&) { return true; });
}

std::string replayed_file_lines(const ReplayedFile& file, Palette palette) {
    const OutcomeWords& words = words_for(file.outcome);
    std::string remark = file.committed ? std::string(words_for(*file.committed).text) : abbreviate(file.detail, 200);
    if (file.conflicts > 1) remark += fmt::format(" (and {} more)", with_commas(file.conflicts - 1));
    return fmt::format("{} {}  {}\n{:16}{}\n", file.needs_review() ? palette(Ink::bold_red, "!") : " ",
                       palette(words.ink, fmt::format("{:<12}", words.label)), palette(Ink::plain, file.path), "",
                       palette(Ink::faint, remark));
}

std::string replay_summary(const Replay& replay, Palette palette) {
    std::string out =
        palette(Ink::bold, fmt::format("{}, with {} that both sides changed", count_of(replay.merge_count, "merge"),
                                       count_of(count_all_files(replay), "JSON, YAML or RON file"))) +
        '\n';
    for (const OutcomeWords& words : outcome_words) {
        if (const std::size_t count = count_outcome(replay, words.outcome)) {
            out += fmt::format("{:>7}  {}  {}\n", with_commas(count),
                               palette(words.ink, fmt::format("{:<12}", words.label)), words.meaning);
        }
    }
    if (replay.octopus_count > 0)
        out += fmt::format("Not replayed: {} of more than two parents.\n", count_of(replay.octopus_count, "merge"));
    const std::size_t settled = count_outcome(replay, ReplayOutcome::settled);
    if (const std::size_t in_git = settled + count_outcome(replay, ReplayOutcome::both_conflict)) {
        out += fmt::format("The driver settles {} of the {} in which git has conflicts.\n", with_commas(settled),
                           count_of(in_git, "file"));
    }
    if (const std::size_t count = replay.files_to_review())
        out += fmt::format("Review {} marked '!'.\n", count == 1 ? "the file" : "the " + count_of(count, "file"));
    return out;
}

void write_replayed_file(JsonWriter& json, const ReplayedFile& file) {
    json.begin_object().key("path").string(file.path).key("outcome").string(words_for(file.outcome).json);
    if (file.committed) json.key("committed").string(words_for(*file.committed).json);
    if (file.conflicts > 0) json.key("conflicts").integer(file.conflicts);
    if (!file.detail.empty()) json.key("detail").string(file.detail);
    json.key("review").boolean(file.needs_review()).end_object();
}

}  // namespace

bool ReplayedFile::needs_review() const {
    return outcome == ReplayOutcome::new_conflict ||
           (outcome != ReplayOutcome::same_as_git && committed == CommittedFile::other_values);
}

std::size_t Replay::files_to_review() const {
    return count_replayed(*this, [](const ReplayedFile& file) { return file.needs_review(); });
}

std::string replay_as_text(const Replay& replay, Palette palette) {
    constexpr std::size_t short_id = 10;
    std::string out;
    for (const auto& [merge, files] : replay.merges) {
        std::string lines;
        for (const ReplayedFile& file : files) {
            if (file.outcome != ReplayOutcome::same_as_git) lines += replayed_file_lines(file, palette);
        }
        if (lines.empty()) continue;
        out += fmt::format("{}  {}  {}\n{}\n", palette(Ink::bold_yellow, merge.commit.substr(0, short_id)),
                           palette(Ink::plain, merge.date), palette(Ink::bold, abbreviate(merge.subject, 90)), lines);
    }
    return out + replay_summary(replay, palette);
}

std::string replay_as_json(const Replay& replay) {
    JsonWriter json;
    json.begin_object().key("version").integer(1).key("summary").begin_object();
    json.key("merges").integer(replay.merge_count).key("octopus").integer(replay.octopus_count);
    json.key("files").integer(count_all_files(replay)).key("review").integer(replay.files_to_review());
    for (const OutcomeWords& words : outcome_words) json.key(words.json).integer(count_outcome(replay, words.outcome));
    json.end_object().key("merges").begin_array();
    for (const auto& [merge, files] : replay.merges) {
        json.begin_object().key("commit").string(merge.commit).key("date").string(merge.date);
        json.key("subject").string(merge.subject).key("files").begin_array();
        for (const ReplayedFile& file : files) write_replayed_file(json, file);
        json.end_array().end_object();
    }
    return json.end_array().end_object().text();
}

}  // namespace reflectdiff::cli
