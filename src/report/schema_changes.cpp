#include "report/schema_changes.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/json_writer.hpp"
#include "base/text.hpp"

namespace reflectdiff {
namespace {

using SchemaEffect = SchemaChange::Effect;

std::string line_of_schema_change(const SchemaChange& change, Palette palette) {
    const bool is_added = change.op == SchemaChange::Op::added;
    const bool is_removed = change.op == SchemaChange::Op::removed;
    const std::string sign = is_added     ? palette(Ink::green, "+")
                             : is_removed ? palette(Ink::red, "-")
                                          : palette(Ink::yellow, "~");
    return fmt::format("  {} {}: {}{}\n", sign, palette(Ink::bold, change.path),
                       palette(Ink::plain, change.description),
                       change.hint.empty() ? "" : palette(Ink::faint, " (" + change.hint + ')'));
}

}  // namespace

std::string schema_text_report(const std::string& old_name, const std::string& new_name,
                               std::span<const SchemaChange> changes, Palette palette) {
    struct Section {
        SchemaEffect effect;
        Ink ink;
        std::string_view heading;
    };
    constexpr std::array<Section, 3> sections{{
        {SchemaEffect::may_refuse, Ink::bold_red, "Breaks old files, and 'rpatch migrate' may refuse them"},
        {SchemaEffect::migrates, Ink::bold_yellow, "Breaks old files until 'rpatch migrate' has run"},
        {SchemaEffect::none, Ink::bold, "Old files still fit"},
    }};
    if (changes.empty()) return {};
    std::string text = palette(Ink::bold, old_name + " -> " + new_name) + '\n';
    for (const Section& section : sections) {
        if (std::ranges::count(changes, section.effect, &SchemaChange::effect) == 0) continue;
        text += fmt::format("\n{}\n", palette(section.ink, section.heading));
        for (const SchemaChange& change : changes) {
            if (change.effect == section.effect) text += line_of_schema_change(change, palette);
        }
    }
    const auto harmless =
        static_cast<std::size_t>(std::ranges::count(changes, SchemaEffect::none, &SchemaChange::effect));
    return text + fmt::format("\n{}, {} breaking\n", count_of(changes.size(), "change"),
                              harmless == changes.size() ? "none" : with_commas(changes.size() - harmless));
}

std::string schema_json_report(const std::string& old_name, const std::string& new_name,
                               std::span<const SchemaChange> changes) {
    constexpr std::array<std::string_view, 4> ops{"added", "removed", "renamed", "modified"};
    constexpr std::array<std::string_view, 3> effects{"none", "migrates", "may_refuse"};
    const auto breaks = [](const SchemaChange& change) { return change.effect != SchemaEffect::none; };
    JsonWriter json;
    json.begin_object().key("old").string(old_name).key("new").string(new_name);
    json.key("breaking").boolean(std::ranges::any_of(changes, breaks)).key("changes").begin_array();
    for (const SchemaChange& change : changes) {
        json.begin_object().key("op").string(ops.at(static_cast<std::size_t>(change.op)));
        json.key("path").string(change.path).key("description").string(change.description);
        json.key("breaking")
            .boolean(breaks(change))
            .key("effect")
            .string(effects.at(static_cast<std::size_t>(change.effect)));
        if (!change.hint.empty()) json.key("hint").string(change.hint);
        json.end_object();
    }
    return json.end_array().end_object().text();
}

}  // namespace reflectdiff
