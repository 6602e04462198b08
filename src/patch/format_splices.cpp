#include "patch/format_splices.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/limits.hpp"
#include "syntax/scan.hpp"

namespace reflectdiff {
namespace {

// In the order of the enumerators.
constexpr std::array<std::string_view, 3> splice_units{"text", "source", "numbers"};

template <typename Enum, typename Names>
Enum read_choice(const Fields& fields, const Node& node, const Names& names) {
    const auto found = std::ranges::find(names, fields.string(node));
    if (found == names.end())
        throw fields.error(node, fmt::format("expected one of {}, found {}", fmt::join(names, ", "), describe(node)));
    return static_cast<Enum>(found - names.begin());
}

void write_parts(JsonWriter& json, const std::vector<SplicePart>& parts) {
    json.key("parts").begin_array();
    for (const SplicePart& part : parts) {
        json.new_line().begin_array().integer(part.at);
        part.before ? json.string(*part.before) : json.integer(part.length);
        json.string(part.after).end_array();
    }
    json.end_array();
}

/// They are written into a file as they are, so nothing else may hide among them.
bool is_spaced_numbers(const std::string& text) {
    const char* at = scan::number(text.c_str());
    while (at && *at == ' ') at = scan::number(at + 1);
    return at == text.data() + text.size();
}

std::vector<SplicePart> read_parts(const Fields& fields, const Node& holder, Splice::Of unit, bool may_withhold) {
    std::vector<SplicePart> parts;
    for (const Node& folded : fields.list(fields.at(holder, "parts"))) {
        const ScopedUnfold item(folded);
        const std::span<const Node> members = fields.list(*item);
        if (members.size() != 3) throw fields.error(folded, "expected a place, what was there, and what is to be");
        SplicePart part{.at = fields.number(members[0]), .after = std::string(fields.string(members[2]))};
        if (!may_withhold || members[1].shape() == Shape::string) part.before = fields.string(members[1]);
        part.length = part.before ? length_in(unit, *part.before) : fields.number(members[1]);
        const bool is_in_order = parts.empty() || part.at >= parts.back().at + parts.back().length;
        if (!is_in_order || std::max(part.at, part.length) >= limits::file_bytes)
            throw fields.error(folded, "expected a place in the value, past the part before");
        const bool has_numbers =
            part.length > 0 && is_spaced_numbers(part.after) && (!part.before || is_spaced_numbers(*part.before));
        if (unit == Splice::Of::numbers && !has_numbers)
            throw fields.error(folded, "expected numbers with a space between them");
        parts.push_back(std::move(part));
    }
    return parts;
}

void write_file_form(JsonWriter& json, const FileForm& form) {
    json.begin_object().key("syntax").string(name_of(form.syntax));
    json.key("encoding").string(encoding_names.at(static_cast<std::size_t>(form.encoding)));
    json.key("crlf").boolean(form.has_crlf).end_object();
}

FileForm read_file_form(const Fields& fields, const Node& node) {
    fields.allow(node, {"syntax", "encoding", "crlf"});
    return {read_choice<Syntax>(fields, fields.at(node, "syntax"), syntax_names()),
            read_choice<Encoding>(fields, fields.at(node, "encoding"), encoding_names), fields.flag(node, "crlf")};
}

}  // namespace

void write_splice(JsonWriter& json, const Splice& splice) {
    json.key("of").string(splice_units.at(static_cast<std::size_t>(splice.of)));
    json.key("was").string(to_hex(splice.was)).key("is").string(to_hex(splice.is));
    if (splice.indent > 0) json.key("indent").integer(splice.indent);
    write_parts(json, splice.parts);
}

Splice read_splice(const Fields& fields, const Node& change, bool is_one_way) {
    fields.allow(change, {"op", "path", "of", "was", "is", "indent", "parts"});
    const auto unit = read_choice<Splice::Of>(fields, fields.at(change, "of"), splice_units);
    Splice splice{unit, read_parts(fields, change, unit, is_one_way), fields.hexadecimal(fields.at(change, "was")),
                  fields.hexadecimal(fields.at(change, "is"))};
    constexpr std::uint64_t deepest_indent = 1 << 16;
    if (const Node* indent = change.find("indent")) splice.indent = std::min(fields.number(*indent), deepest_indent);
    if (splice.parts.empty()) throw fields.error(change, "expected at least one part");
    return splice;
}

void write_exact_edits(JsonWriter& json, const ExactEdits& edits) {
    write_file_form(json.begin_object().key("old"), edits.before);
    write_file_form(json.key("new"), edits.after);
    write_parts(json, edits.parts);
    json.end_object();
}

ExactEdits read_exact_edits(const Fields& fields, const Node& node) {
    fields.allow(node, {"old", "new", "parts"});
    return {read_file_form(fields, fields.at(node, "old")), read_file_form(fields, fields.at(node, "new")),
            read_parts(fields, node, Splice::Of::text, true)};
}

}  // namespace reflectdiff
