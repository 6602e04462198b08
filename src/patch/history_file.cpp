#include "patch/history_file.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/json_writer.hpp"
#include "syntax/edit/text_edit.hpp"
#include "syntax/fields.hpp"

namespace reflectdiff {
namespace {

constexpr std::uint64_t history_version = 1;

HistoryFile::Entry read_entry(const Fields& fields, const Node& node) {
    fields.allow(node, {"message", "time", "changes", "hash", "encoding", "back", "patch"});
    HistoryFile::Entry entry{.version = {.message = std::string(fields.string(fields.at(node, "message"))),
                                         .time = static_cast<std::int64_t>(fields.number(fields.at(node, "time"))),
                                         .changes = fields.number(fields.at(node, "changes")),
                                         .patch = std::string(fields.string(fields.at(node, "patch")))},
                             .hash = fields.hexadecimal(fields.at(node, "hash"))};
    const Node& encoding = fields.at(node, "encoding");
    const auto known = std::ranges::find(encoding_names, encoding.text());
    if (known == encoding_names.end()) throw fields.error(encoding, "expected utf-8, utf-16le or utf-16be");
    entry.encoding = static_cast<Encoding>(known - encoding_names.begin());
    for (const Node& item : fields.list(fields.at(node, "back"))) {
        const std::span<const Node> parts = fields.list(item);
        if (parts.size() != 3) throw fields.error(item, "expected [offset, length, text]");
        entry.back.push_back({fields.number(parts[0]), fields.number(parts[1]), std::string(fields.string(parts[2]))});
    }
    return entry;
}

void write_entry(JsonWriter& json, const HistoryFile::Entry& entry) {
    const History::Version& version = entry.version;
    json.begin_object().key("message").string(version.message).key("time").signed_integer(version.time);
    json.key("changes").integer(version.changes).key("hash").string(to_hex(entry.hash));
    json.key("encoding").string(encoding_names.at(static_cast<std::size_t>(entry.encoding)));
    json.key("back").begin_array();
    for (const auto& [at, length, text] : entry.back)
        json.begin_array().integer(at).integer(length).string(text).end_array();
    json.end_array().key("patch").string(version.patch).end_object();
}

}  // namespace

HistoryFile HistoryFile::read(const Source& source) {
    const Document document = Document::parse(source, Syntax::json);
    const Fields fields(document);
    const Node& root = document.root();
    fields.check_version(root, "rhistory", "history", history_version);
    fields.allow(root, {"rhistory", "current", "heading_for", "versions", "newest"});
    HistoryFile history{.newest = std::string(fields.string(fields.at(root, "newest")))};
    for (const Node& node : fields.list(fields.at(root, "versions"))) {
        history.entries.push_back(read_entry(fields, node));
        history.entries.back().version.number = history.entries.size();
    }
    const auto index_of = [&](const Node& number) {
        if (fields.number(number) == 0 || fields.number(number) > history.entries.size())
            throw fields.error(number, "expected the number of a version");
        return fields.number(number) - 1;
    };
    history.current = index_of(fields.at(root, "current"));
    if (const Node* target = root.find("heading_for")) history.heading_for = index_of(*target);
    return history;
}

std::string HistoryFile::write() const {
    JsonWriter json(JsonLayout::compact);
    json.begin_object().key("rhistory").integer(history_version).key("current").integer(current + 1);
    if (heading_for) json.key("heading_for").integer(*heading_for + 1);
    json.key("versions").begin_array();
    for (const Entry& entry : entries) write_entry(json.new_line(), entry);
    return json.new_line().end_array().key("newest").string(newest).end_object().take_file();
}

std::string HistoryFile::text_of(std::size_t index, const std::string& name) const {
    const auto damaged = [&] {
        return Error(
            Diagnostic{.message = fmt::format("the history is damaged: version {} cannot be restored", index + 1),
                       .place = {.file = name}});
    };
    std::string text = newest;
    for (std::size_t at = entries.size() - 1; at > index; --at) {
        std::vector<TextEdit> edits;
        for (const ByteEdit& back : entries[at].back) {
            if (back.at < (edits.empty() ? 0 : edits.back().span.end) || back.at > text.size() ||
                back.length > text.size() - back.at)
                throw damaged();
            edits.push_back({{back.at, back.at + back.length}, back.text});
        }
        text = splice(text, edits);
    }
    if (hash_bytes(encode(text, entries[index].encoding)) != entries[index].hash) throw damaged();
    return text;
}

}  // namespace reflectdiff
