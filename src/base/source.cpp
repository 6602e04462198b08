#include "base/source.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <functional>

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/limits.hpp"
#include "base/paths.hpp"
#include "base/platform/streams.hpp"
#include "base/text.hpp"

namespace reflectdiff {
namespace {

void check_file_size(const std::string& name, std::uint64_t bytes) {
    if (bytes < limits::file_bytes) return;
    throw Error(Diagnostic{.message = "the file size limit is reached: a file must be smaller than 4 GiB",
                           .place = {.file = name}});
}

/// A file's bytes, with zeros behind them.
struct PaddedBytes {
    std::shared_ptr<void> memory;
    std::size_t size = 0;
    bool is_mapped = false;
};

/// The buffer grows through realloc, which moves the pages of a large block instead of copying them.
PaddedBytes read_to_end(platform::Handle file, const std::string& name, std::size_t expected) {
    std::unique_ptr<char, decltype(&std::free)> buffer(nullptr, std::free);
    std::size_t capacity = 0;
    std::size_t filled = 0;
    while (true) {
        if (filled == capacity) {
            capacity = std::clamp<std::uint64_t>(std::max(2 * filled, expected + 1), 4096, limits::file_bytes);
            char* const old = buffer.release();
            char* const larger = static_cast<char*>(std::realloc(old, capacity + Source::padding));
            buffer.reset(larger ? larger : old);
            if (!larger) {
                throw Error(Diagnostic{
                    .message = fmt::format("the memory limit is reached: there is no room for a file of {} MiB or more",
                                           with_commas(std::max(filled, expected) >> 20)),
                    .place = {.file = name}});
            }
        }
        const std::size_t count = read_some(file, {buffer.get() + filled, capacity - filled}, name);
        if (count == 0) break;
        filled += count;
        check_file_size(name, filled);
    }
    std::memset(buffer.get() + filled, 0, Source::padding);
    return {std::move(buffer), filled};
}

constexpr std::string_view cannot_open = "cannot open the file";

PaddedBytes load_bytes(platform::Handle file, const std::string& name, FileAccess access) {
    const platform::FileStatus status = explain_failure(name, cannot_open, [&] { return platform::status_of(file); });
    const std::uint64_t size = status.kind == platform::FileKind::regular ? status.size : 0;
    check_file_size(name, size);
    if (access == FileAccess::map && size > 0) {
        if (auto mapped = platform::map_with_padding(file, size, Source::padding))
            return {std::move(mapped), size, true};
    }
    return read_to_end(file, name, size);
}

PaddedBytes load_bytes(const std::filesystem::path& path, const std::string& name, FileAccess access) {
    if (path == "-") return load_bytes(platform::handle_of(platform::StandardStream::input), name, FileAccess::read);
    const auto file = explain_failure(name, cannot_open, [&] { return platform::open_for_reading(path); });
    return load_bytes(file.handle(), name, access);
}

/// `count` gives the number of characters in a part of the text.
template <class Count>
Place place_in_line(const Source& source, Span span, std::size_t line, std::size_t line_start, const Count& count) {
    constexpr std::size_t context = 48;
    const std::string_view text = source.text();
    if (line_start == 0) line_start = std::min(span.begin, text.size() - source.body().size());
    const std::string_view before = text.substr(line_start, span.begin - line_start);
    std::string_view rest = first_characters(text.substr(span.begin), 2 * context + 1);
    rest = rest.substr(0, rest.find_first_of("\r\n"));
    const std::size_t least = std::max<std::size_t>(first_code_point(rest).bytes, 1);
    const std::string_view marked = first_characters(rest.substr(0, std::max(span.size(), least)), context);
    const std::string_view shown_before = last_characters(before, context);
    const std::string_view after = first_characters(rest.substr(marked.size()), context);
    return {.file = source.name(),
            .line = line,
            .column = count(before) + 1,
            .before = std::string(shown_before.size() < before.size() ? "..." : "").append(shown_before),
            .marked = std::string(marked),
            .after = std::string(after).append(marked.size() + after.size() < rest.size() ? "..." : "")};
}

Span clamp_to(std::string_view text, Span span) {
    const std::size_t begin = std::min(span.begin, text.size());
    return {begin, std::clamp(span.end, begin, text.size())};
}

}  // namespace

Source::Source(std::string name, std::string bytes) : name_(std::move(name)), encoding_(detect_encoding(bytes)) {
    Decoded decoded = encoding_ == Encoding::utf8 ? Decoded{std::move(bytes)} : decode_utf16(bytes, encoding_);
    check_file_size(name_, decoded.text.size());
    const std::size_t size = decoded.text.size();
    const auto storage = std::make_shared<const std::string>(std::move(decoded.text.append(padding, '\0')));
    text_ = {storage->data(), size};
    storage_ = storage;
    if (!decoded.complete) throw error({text_.size(), text_.size()}, "invalid UTF-16: half of a character is missing");
}

Source Source::open(const std::filesystem::path& path, FileAccess access) {
    const std::string name = path == "-" ? "<stdin>" : path_text(path);
    PaddedBytes bytes = load_bytes(path, name, access);
    Source source(name, {});
    source.text_ = {static_cast<const char*>(bytes.memory.get()), bytes.size};
    source.storage_ = std::move(bytes.memory);
    source.is_mapped_ = bytes.is_mapped;
    if (detect_encoding(source.text_) != Encoding::utf8) return {name, std::string(source.text_)};
    return source;
}

Source Source::with_text(std::string text) const {
    Source source(name_, std::move(text));
    source.encoding_ = encoding_;
    source.lines_for_ = lines_for_;
    return source;
}

Source Source::abridged(std::function<std::size_t(std::string_view)> lines_for) const {
    Source source = *this;
    source.lines_for_ = std::move(lines_for);
    return source;
}

void Source::set_aside(Span span) const {
    if (is_mapped_) platform::set_aside_mapped(text_.substr(span.begin, span.size()));
}

Source Source::with_name(std::string name) const {
    Source source = *this;
    source.name_ = std::move(name);
    return source;
}

std::string_view Source::body() const {
    return text_.substr(text_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

std::string Source::bytes() const {
    return encode(std::string(text_), encoding_);
}

Hash Source::hash() const {
    return encoding_ == Encoding::utf8 ? hash_bytes(text_) : hash_bytes(bytes());
}

bool Source::holds(std::string_view part) const {
    const std::less_equal<> ordered;
    return ordered(text_.data(), part.data()) && ordered(part.data() + part.size(), text_.data() + text_.size());
}

Span Source::span_of(std::string_view part) const {
    const auto begin = static_cast<std::size_t>(part.data() - text_.data());
    return {begin, begin + part.size()};
}

Place Source::place(Span span) const {
    if (lines_for_) return LineIndex(*this).place(span);
    span = clamp_to(text_, span);
    const std::string_view above = text_.substr(0, span.begin);
    const auto line = static_cast<std::size_t>(std::ranges::count(above, '\n')) + 1;
    return place_in_line(*this, span, line, above.rfind('\n') + 1, count_characters);
}

Error Source::error(Span span, std::string message, std::string hint) const {
    return Error(Diagnostic{.message = std::move(message), .place = place(span), .hint = std::move(hint)});
}

LineIndex::LineIndex(Source source) : source_(std::move(source)), line_starts_{0} {
    const std::string_view text = source_.text();
    for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
        line_starts_.push_back(at + 1);
    }
    for (std::size_t k = 0, number = 1; source_.lines_for_ && k < line_starts_.size(); ++k) {
        if (k > 0)
            number += source_.lines_for_(text.substr(line_starts_[k - 1], line_starts_[k] - line_starts_[k - 1]));
        line_numbers_.push_back(number);
    }
    for (std::size_t at = 0, characters = 0; at <= text.size(); at += block_bytes) {
        characters_before_block_.push_back(characters);
        characters += count_characters(text.substr(at, block_bytes));
    }
}

std::size_t LineIndex::characters_before(std::size_t offset) const {
    const std::size_t rest = offset % block_bytes;
    return characters_before_block_[offset / block_bytes] +
           count_characters(source_.text().substr(offset - rest, rest));
}

Place LineIndex::place(Span span) const {
    span = clamp_to(source_.text(), span);
    const auto next = std::ranges::upper_bound(line_starts_, span.begin);
    const auto count = [&](std::string_view part) {
        return characters_before(source_.span_of(part).end) - characters_before(source_.span_of(part).begin);
    };
    const auto line = static_cast<std::size_t>(next - line_starts_.begin());
    return place_in_line(source_, span, line_numbers_.empty() ? line : line_numbers_[line - 1], *(next - 1), count);
}

}  // namespace reflectdiff
