#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <rapidjson/prettywriter.h>

#include "base/json_allocator.hpp"

namespace reflectdiff {

enum class JsonLayout : std::uint8_t {
    indented,  ///< Each member and element on a line of its own, indented by two spaces a level.
    spaced,    ///< `{"a": 1, "b": [2, 3]}`
    compact,   ///< `{"a":1,"b":[2,3]}`
};

/// The one wrapper of RapidJSON's writer. All the JSON that we emit is written through it.
///
///     JsonWriter json(JsonLayout::compact);                  {"ids":[
///     json.begin_object().key("ids").begin_array();          1,
///     json.new_line().integer(1).new_line().integer(2);      2
///     json.new_line().end_array().end_object();              ]}
///     return json.take_file();
///
/// Making a writer allocates nothing, so it is cheap to use one for a single small value.
class JsonWriter {
public:
    explicit JsonWriter(JsonLayout layout = JsonLayout::indented);
    JsonWriter(const JsonWriter&) = delete;
    JsonWriter& operator=(const JsonWriter&) = delete;
    ~JsonWriter() = default;

    JsonWriter& begin_object();
    JsonWriter& end_object();
    JsonWriter& begin_array();
    JsonWriter& end_array();
    JsonWriter& key(std::string_view name) { return string(name); }

    JsonWriter& string(std::string_view text);
    JsonWriter& integer(std::uint64_t value);
    JsonWriter& signed_integer(std::int64_t value);
    /// The shortest digits that read back as `value`; null if it is not finite.
    JsonWriter& real(double value);
    JsonWriter& boolean(bool value);
    JsonWriter& null();
    /// An array of strings, which stays on one line in every layout.
    JsonWriter& strings(std::span<const std::string> texts);
    /// A value, or a key with its quotes, that is JSON already. It is copied unchecked.
    JsonWriter& raw(std::string_view json);

    /// Puts a line break before the next element or closing bracket, behind the comma if there is one. This is how a
    /// compact file gets one record to a line.
    JsonWriter& new_line() {
        ++pending_line_breaks_;
        return *this;
    }

    /// How many bytes have been written.
    [[nodiscard]] std::size_t size() const { return output_.text.size(); }
    /// Hands over what was written, exactly. The writer is spent afterwards.
    [[nodiscard]] std::string take() { return std::move(output_.text); }
    /// The same with a final newline.
    [[nodiscard]] std::string take_file();
    /// What was written, as a report that may go to a terminal: through `printable_json`, with a final newline.
    [[nodiscard]] std::string text() const;

private:
    // NOLINTBEGIN(readability-identifier-naming): RapidJSON chooses the names.
    struct Output {
        using Ch = char;
        void Put(char c) { text.push_back(c); }
        void Flush() {}

        std::string text;
    };
    // NOLINTEND(readability-identifier-naming)
    using LevelPool = rapidjson::MemoryPoolAllocator<JsonAllocator>;
    using CompactWriter = rapidjson::Writer<Output, rapidjson::UTF8<>, rapidjson::UTF8<>, LevelPool>;
    using IndentingWriter = rapidjson::PrettyWriter<Output, rapidjson::UTF8<>, rapidjson::UTF8<>, LevelPool>;

    /// Calls `write` with the RapidJSON writer for the layout, then adds the blank space that RapidJSON cannot.
    template <typename Write>
    JsonWriter& write_token(Write write);
    /// Writes the comma or colon before a value whose own text the caller then appends.
    void begin_raw_value();

    JsonLayout layout_;
    std::size_t pending_line_breaks_ = 0;
    Output output_;
    /// RapidJSON keeps a stack of the open brackets. It starts out in this buffer, and moves to the heap if it must.
    alignas(std::max_align_t) std::array<std::byte, 512> level_buffer_;
    JsonAllocator heap_;
    LevelPool level_pool_;
    IndentingWriter writer_;  ///< Its base class is the compact writer.
};

/// The same JSON values, with `\u` escapes for the control characters that JSON allows bare. Bytes that are not UTF-8
/// become U+FFFD.
[[nodiscard]] std::string printable_json(std::string json);

}  // namespace reflectdiff
