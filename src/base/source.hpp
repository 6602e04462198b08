#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash.hpp"
#include "base/unicode.hpp"
#include "reflectdiff/error.hpp"
#include <functional>

namespace reflectdiff {

/// Half-open range of bytes in a Source's text, BOM included.
struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;

    [[nodiscard]] std::size_t size() const { return end - begin; }
    friend bool operator==(const Span&, const Span&) = default;
};

/// Mapping is faster, but a mapped file that shrinks raises SIGBUS, which only a program can handle.
enum class FileAccess { read, map };

/// A file's name and text. Copies are cheap and share the text, which never moves.
class Source {
public:
    /// This many zero bytes follow the text, so that scanners may read ahead and stop at them.
    static constexpr std::size_t padding = 32;

    Source() : Source({}, {}) {}
    /// UTF-16 is decoded; `encoding()` remembers it.
    Source(std::string name, std::string bytes);

    /// Reads a file or a pipe; `-` is standard input.
    [[nodiscard]] static Source open(const std::filesystem::path& path, FileAccess access = FileAccess::read);

    /// A later version of this file: the same name and encoding, with `text` (UTF-8).
    [[nodiscard]] Source with_text(std::string text) const;
    [[nodiscard]] Source with_name(std::string name) const;
    /// This text as the abridged form of a file. `lines_for` says how many lines of that one of these stands for, and
    /// places are given accordingly, in later versions too.
    [[nodiscard]] Source abridged(std::function<std::size_t(std::string_view)> lines_for) const;

    [[nodiscard]] const std::string& name() const { return name_; }
    /// UTF-8, unless the file is invalid. A byte order mark stays in place.
    [[nodiscard]] std::string_view text() const { return text_; }
    /// The text after any byte order mark.
    [[nodiscard]] std::string_view body() const;
    [[nodiscard]] Encoding encoding() const { return encoding_; }
    /// The file as stored, and its hash. Both take linear time.
    [[nodiscard]] std::string bytes() const;
    [[nodiscard]] Hash hash() const;

    /// Whether `part` points into the text, and where.
    [[nodiscard]] bool holds(std::string_view part) const;
    [[nodiscard]] Span span_of(std::string_view part) const;

    /// Says that a part will not be read for a while. If the file is mapped, it then takes no memory until it is.
    void set_aside(Span span) const;

    /// Counts lines from the top: linear time. For many places use a LineIndex.
    [[nodiscard]] Place place(Span span) const;
    [[nodiscard]] Error error(Span span, std::string message, std::string hint = {}) const;

private:
    friend class LineIndex;

    std::string name_;
    std::function<std::size_t(std::string_view)> lines_for_;
    bool is_mapped_ = false;
    std::shared_ptr<const void> storage_;
    std::string_view text_;
    Encoding encoding_ = Encoding::utf8;
};

/// Finds many places in one Source, each in logarithmic time.
class LineIndex {
public:
    explicit LineIndex(Source source);
    [[nodiscard]] Place place(Span span) const;

private:
    static constexpr std::size_t block_bytes = 256;

    [[nodiscard]] std::size_t characters_before(std::size_t offset) const;

    Source source_;
    std::vector<std::size_t> line_starts_;
    std::vector<std::size_t> line_numbers_;  ///< Only for an abridged file.
    std::vector<std::size_t> characters_before_block_;  ///< A generated file may be one long line.
};

}  // namespace reflectdiff
