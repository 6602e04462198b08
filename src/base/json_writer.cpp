#include "base/json_writer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace reflectdiff {
namespace {

constexpr std::size_t levels_in_buffer = 16;
constexpr std::size_t level_pool_chunk_bytes = 4096;

}  // namespace

// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): the pool writes to its buffer before it reads from it.
JsonWriter::JsonWriter(JsonLayout layout)
    : layout_(layout),
      level_pool_(level_buffer_.data(), level_buffer_.size(), level_pool_chunk_bytes, &heap_),
      writer_(output_, &level_pool_, levels_in_buffer) {
    writer_.SetIndent(' ', 2);
}

template <typename Write>
JsonWriter& JsonWriter::write_token(Write write) {
    std::string& text = output_.text;
    const std::size_t start = text.size();
    layout_ == JsonLayout::indented ? write(writer_) : write(static_cast<CompactWriter&>(writer_));
    if (pending_line_breaks_ == 0 && layout_ != JsonLayout::spaced) return *this;

    const bool has_separator = text[start] == ',' || text[start] == ':';
    if (pending_line_breaks_ > 0) {
        text.insert(start + (has_separator ? 1 : 0), std::exchange(pending_line_breaks_, 0), '\n');
    } else if (has_separator) {
        text.insert(start + 1, 1, ' ');
    }
    return *this;
}

void JsonWriter::begin_raw_value() {
    // RapidJSON would copy the text a byte at a time. It looks at the type only to check that a key is a string.
    write_token([](auto& writer) { writer.RawValue("", 0, rapidjson::kStringType); });
}

JsonWriter& JsonWriter::begin_object() {
    return write_token([](auto& writer) { writer.StartObject(); });
}

JsonWriter& JsonWriter::end_object() {
    return write_token([](auto& writer) { writer.EndObject(); });
}

JsonWriter& JsonWriter::begin_array() {
    return write_token([](auto& writer) { writer.StartArray(); });
}

JsonWriter& JsonWriter::end_array() {
    return write_token([](auto& writer) { writer.EndArray(); });
}

JsonWriter& JsonWriter::string(std::string_view text) {
    if (layout_ == JsonLayout::indented) {
        writer_.String(text.empty() ? "" : text.data(), static_cast<rapidjson::SizeType>(text.size()));
    } else {
        // The one-line layouts go into patches and their hashes, which fix the spelling of control characters.
        begin_raw_value();
        append_json_string(output_.text, text);
    }
    return *this;
}

JsonWriter& JsonWriter::integer(std::uint64_t value) {
    return write_token([value](auto& writer) { writer.Uint64(value); });
}

JsonWriter& JsonWriter::signed_integer(std::int64_t value) {
    return write_token([value](auto& writer) { writer.Int64(value); });
}

JsonWriter& JsonWriter::real(double value) {
    return std::isfinite(value) ? raw(fmt::format("{}", value)) : null();
}

JsonWriter& JsonWriter::boolean(bool value) {
    return write_token([value](auto& writer) { writer.Bool(value); });
}

JsonWriter& JsonWriter::null() {
    return write_token([](auto& writer) { writer.Null(); });
}

JsonWriter& JsonWriter::strings(std::span<const std::string> texts) {
    JsonWriter array(layout_ == JsonLayout::compact ? JsonLayout::compact : JsonLayout::spaced);
    array.begin_array();
    for (const std::string& text : texts) array.string(text);
    return raw(array.end_array().take());
}

JsonWriter& JsonWriter::raw(std::string_view json) {
    begin_raw_value();
    output_.text += json;
    return *this;
}

std::string JsonWriter::take_file() {
    output_.text += '\n';
    return take();
}

std::string JsonWriter::text() const {
    return printable_json(output_.text) + '\n';
}

std::string printable_json(std::string json) {
    const auto is_plain = [](char c) { return static_cast<unsigned char>(c) < 0x7F; };
    if (std::ranges::all_of(json, is_plain)) return json;
    std::string result;
    for (std::string_view rest = json; !rest.empty();) {
        const auto plain = static_cast<std::size_t>(std::ranges::find_if_not(rest, is_plain) - rest.begin());
        const std::size_t bytes = plain > 0 ? plain : first_code_point_or_surrogate(rest).bytes;
        if (plain > 0) {
            result += rest.substr(0, plain);
        } else {
            result += bytes > 0 ? printable(rest.substr(0, bytes)) : "\uFFFD";
        }
        rest.remove_prefix(std::max<std::size_t>(bytes, 1));
    }
    return result;
}

}  // namespace reflectdiff
