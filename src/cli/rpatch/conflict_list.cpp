#include "cli/rpatch/conflict_list.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/json_writer.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace reflectdiff::cli {
namespace {

constexpr std::size_t longest_listed_value = 100;

/// How many bytes to leave out of long values, so that what is listed starts shortly before the first difference.
std::size_t bytes_before_difference(const ConflictPart& part) {
    constexpr std::size_t context = 30;
    const std::optional<ConflictValue>& first = part.ours ? part.ours : part.base;
    const std::optional<ConflictValue>& second = part.theirs ? part.theirs : part.base;
    if (!first || !second || first->one_line == second->one_line) return 0;
    const std::size_t shared = common_prefix(first->one_line, second->one_line);
    return shared + context > longest_listed_value ? shared - context : 0;
}

std::string listed_value(const std::optional<ConflictValue>& value, std::size_t skipped) {
    if (!value) return "(not there)";
    const std::string_view text = value->one_line;
    if (text.empty()) return "(empty)";
    if (skipped >= text.size()) skipped = 0;
    while (skipped > 0 && is_continuation_byte(text[skipped])) --skipped;
    return fmt::format("{}{}{}", skipped > 0 ? "..." : "", abbreviate(text.substr(skipped), longest_listed_value),
                       value->target.empty() ? "" : " (" + value->target + ')');
}

void write_conflict_part(JsonWriter& json, const ConflictPart& part) {
    json.begin_object().key("path").string(part.path).key("object").string(part.object);
    json.key("component").string(part.component).key("property").string(part.property);
    for (const auto& [side, value] : {std::pair("base", &part.base), {"ours", &part.ours}, {"theirs", &part.theirs}}) {
        json.key(side);
        *value ? json.string((*value)->text) : json.null();
    }
    json.end_object();
}

}  // namespace

std::string conflicts_as_text(const ConflictedFile& file, Palette palette) {
    constexpr std::size_t most_parts = 6;
    std::string text;
    const auto add = [&](std::string_view label, Ink ink, std::string_view content) {
        text += fmt::format("  {:8}{}\n", label, palette(ink, content));
    };
    for (const MarkedConflict& conflict : file.conflicts()) {
        const ConflictPart& part = conflict.parts.front();
        const std::size_t skipped = bytes_before_difference(part);
        text += fmt::format("{}: {}\n", palette(Ink::bold, part.name()), conflict.summary);
        add("at:", Ink::plain, part.path);
        if (file.knows_base()) add("base:", Ink::plain, listed_value(part.base, skipped));
        add("ours:", Ink::green, listed_value(part.ours, skipped));
        add("theirs:", Ink::cyan, listed_value(part.theirs, skipped));
        const std::size_t listed = conflict.parts.size() > most_parts + 1 ? most_parts : conflict.parts.size();
        for (std::size_t i = 1; i < listed; ++i) add("with:", Ink::plain, conflict.parts[i].name());
        if (listed < conflict.parts.size())
            add("with:", Ink::plain, count_of(conflict.parts.size() - listed, "more place"));
        text += '\n';
    }
    return text + (file.conflicts().empty() ? "no conflicts" : count_of(file.conflicts().size(), "conflict")) + '\n';
}

std::string conflicts_as_json(const ConflictedFile& file, const std::string& name) {
    JsonWriter json;
    json.begin_object().key("version").integer(1).key("file").string(name).key("knows_base").boolean(file.knows_base());
    json.key("conflicts").begin_array();
    for (const MarkedConflict& conflict : file.conflicts()) {
        json.begin_object()
            .key("name")
            .string(conflict.parts.front().name())
            .key("path")
            .string(conflict.parts.front().path);
        json.key("summary").string(conflict.summary).key("editable").boolean(conflict.is_editable);
        json.key("parts").begin_array();
        for (const ConflictPart& part : conflict.parts) write_conflict_part(json, part);
        json.end_array().end_object();
    }
    return json.end_array().end_object().text();
}

}  // namespace reflectdiff::cli
