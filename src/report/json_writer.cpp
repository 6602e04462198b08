#include "report/json_writer.hpp"

#include <cmath>

#include <fmt/core.h>
#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>

#include "base/json_allocator.hpp"
#include "report/escape.hpp"

namespace reflectdiff {

struct JsonWriter::State {
    using Utf8 = rapidjson::UTF8<>;
    using Buffer = rapidjson::GenericStringBuffer<Utf8, JsonAllocator>;

    Buffer buffer;
    rapidjson::PrettyWriter<Buffer, Utf8, Utf8, JsonAllocator> writer{buffer};
};

JsonWriter::JsonWriter() : state_(std::make_unique<State>()) {
    state_->writer.SetIndent(' ', 2);
}

JsonWriter::~JsonWriter() = default;

JsonWriter& JsonWriter::begin_object() {
    state_->writer.StartObject();
    return *this;
}

JsonWriter& JsonWriter::end_object() {
    state_->writer.EndObject();
    return *this;
}

JsonWriter& JsonWriter::begin_array() {
    state_->writer.StartArray();
    return *this;
}

JsonWriter& JsonWriter::end_array() {
    state_->writer.EndArray();
    return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    return string(name);
}

JsonWriter& JsonWriter::string(std::string_view text) {
    state_->writer.String(text.empty() ? "" : text.data(), static_cast<rapidjson::SizeType>(text.size()));
    return *this;
}

JsonWriter& JsonWriter::integer(std::uint64_t value) {
    state_->writer.Uint64(value);
    return *this;
}

JsonWriter& JsonWriter::real(double value) {
    return std::isfinite(value) ? raw(fmt::format("{}", value)) : null();
}

JsonWriter& JsonWriter::boolean(bool value) {
    state_->writer.Bool(value);
    return *this;
}

JsonWriter& JsonWriter::null() {
    state_->writer.Null();
    return *this;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
    state_->writer.RawValue(json.data(), json.size(), rapidjson::kObjectType);
    return *this;
}

std::string JsonWriter::text() const {
    return printable_json({state_->buffer.GetString(), state_->buffer.GetSize()}) + '\n';
}

}  // namespace reflectdiff
