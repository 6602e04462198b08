#include "report/review/sections.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/json_writer.hpp"
#include "base/text.hpp"

namespace reflectdiff {
namespace {

/// The file's name and status, followed in the same object by the members of its own report, if it has one.
std::string section_as_json(const FileSection& section) {
    const ReviewedFile& file = section.file;
    JsonWriter json(JsonLayout::compact);
    json.begin_object().key("file").string(file.name).key("status").string(name_of(file.status));
    if (!file.old_name.empty()) json.key("old_file").string(file.old_name);
    if (!section.part || section.part->body.empty()) return printable_json(json.end_object().take());
    // The report is a finished object. It takes the place of our closing brace, without its opening one.
    return printable_json(json.take()) + ',' + std::string(trim(section.part->body).substr(1));
}

/// The line above the file's own report; empty where that report names the file itself.
std::string heading_as_text(const Sections& sections, const ReviewedFile& file, Format format, Palette palette) {
    switch (file.status) {
        case FileStatus::added: return palette(Ink::green, fmt::format("only in {}: {}", sections.new_name, file.name));
        case FileStatus::deleted: return palette(Ink::red, fmt::format("only in {}: {}", sections.old_name, file.name));
        case FileStatus::differs:
            return palette(Ink::yellow,
                           fmt::format("{} differs{}{}", file.name, words_before_reason(file), file.reason));
        case FileStatus::error: return palette(Ink::bold_red, file.name + " could not be compared");
        case FileStatus::renamed: return palette(Ink::cyan, fmt::format("renamed: {} -> {}", file.old_name, file.name));
        case FileStatus::modified: break;
    }
    if (format != Format::tree && file.report) return {};
    return palette(Ink::bold, file.old_name.empty() ? file.name : file.old_name + " -> " + file.name);
}

}  // namespace

std::string_view name_of(FileStatus status) {
    constexpr std::array<std::string_view, 6> words{"modified", "added", "deleted", "differs", "error", "renamed"};
    return words.at(static_cast<std::size_t>(status));
}

std::string outcome_of(const FileSection& section) {
    const ReviewedFile& file = section.file;
    const bool has_summary = section.part && !section.part->summary.empty();
    std::vector<std::string> words;
    if (file.status == FileStatus::error) {
        words.emplace_back("could not be compared");
    } else if (file.status != FileStatus::modified || !has_summary) {
        words.emplace_back(name_of(file.status));
    }
    if (has_summary) words.push_back(section.part->summary);
    return join(words, ": ");
}

std::string_view words_before_reason(const ReviewedFile& file) {
    return file.reason.empty() ? "" : file.status == FileStatus::differs ? ", and " : ": ";
}

std::vector<const FileSection*> by_importance(const Sections& sections) {
    std::vector<const FileSection*> files;
    for (const FileSection& section : sections.files) files.push_back(&section);
    std::ranges::stable_sort(files, {}, [](const FileSection* section) {
        const FileStatus status = section->file.status;
        return status == FileStatus::error ? 0 : status == FileStatus::modified ? 1 : section->part ? 2 : 3;
    });
    return files;
}

std::string text_review(const Sections& sections, Format format, Palette palette) {
    std::string out;
    for (const FileSection& section : sections.files) {
        const std::string heading = heading_as_text(sections, section.file, format, palette);
        if (!heading.empty()) out.append(heading).append("\n");
        if (section.part) out += section.part->body;
        out += '\n';
    }
    return out.empty() ? out : out + palette(Ink::bold, sections.summary) + '\n';
}

std::string json_review(const Sections& sections) {
    JsonWriter json(JsonLayout::compact);
    json.begin_object().key("files").begin_array();
    for (const FileSection& section : sections.files) json.new_line().raw(section_as_json(section));
    if (sections.files.empty()) json.new_line();
    return json.new_line().end_array().end_object().take_file();
}

}  // namespace reflectdiff
