#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.hpp"
#include "syntax/field_errors.hpp"

namespace reflectdiff {

class Document;
struct ConfigEntry;

/// One value of a file that people write for us: a schema, manifest, workload, baseline or `.rdiff.yaml`.
/// Every accessor checks what it is asked for and throws an Error that points at the value.
class Config {
public:
    enum class Shape { null, scalar, list, map };

    /// Reads one document: YAML through yaml-cpp, and JSON or RON, which yaml-cpp cannot read with their comments,
    /// through the snapshot readers. An empty file is null. Repeated keys are refused; `<<` is resolved.
    [[nodiscard]] static Config parse(const Source& source);
    /// The same, for a caller that has had to parse the file as a snapshot already.
    [[nodiscard]] static Config load(const Document& document);
    /// The same result without yaml-cpp, for text of our own making, such as the built-in presets. Git starts rdiff
    /// once for each file, and yaml-cpp needs three times the instructions of a whole small diff to load one large
    /// preset.
    [[nodiscard]] static Config of(const Document& document);

    [[nodiscard]] bool is_null() const { return shape_ == Shape::null; }
    [[nodiscard]] bool is_scalar() const { return shape_ == Shape::scalar; }
    [[nodiscard]] bool is_list() const { return shape_ == Shape::list; }
    [[nodiscard]] bool is_map() const { return shape_ == Shape::map; }
    /// Whether a scalar was written without quotes, and so may be a number or a boolean.
    [[nodiscard]] bool is_plain() const { return plain_; }

    /// Any scalar, as text.
    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] bool boolean() const;
    /// Takes `100000`, `100_000` and `1e5`.
    [[nodiscard]] std::uint64_t integer(std::uint64_t least, std::uint64_t most) const;
    [[nodiscard]] double real(double least, double most) const;
    /// The index of this scalar among `choices`.
    [[nodiscard]] std::size_t choice(std::span<const std::string> choices) const;

    /// A list's items. Null has none.
    [[nodiscard]] std::span<const Config> items() const;
    /// The same, but a lone value stands for a list of one.
    [[nodiscard]] std::span<const Config> one_or_many() const;

    /// A map's entries, in the file's order. Null has none.
    [[nodiscard]] std::span<const ConfigEntry> entries() const;
    [[nodiscard]] const Config* find(std::string_view key) const;
    [[nodiscard]] const Config& at(std::string_view key) const;
    /// The same for a list or map that may be left out: an absent one is null, and so has no items and no entries.
    [[nodiscard]] const Config& section(std::string_view key) const;
    /// Refuses any other key, suggesting the nearest of these.
    void allow_keys(std::span<const std::string_view> keys) const;
    void allow_keys(std::initializer_list<std::string_view> keys) const;

    /// Reads this map's `version`, which is 1 when absent, and refuses one above `newest`. `format` is for the message.
    std::uint64_t version(std::string_view format, std::uint64_t newest) const;

    [[nodiscard]] const Source& source() const { return *source_; }
    [[nodiscard]] Span span() const { return span_; }
    /// Where a range of `text()` stands in the file; the whole scalar if escapes or folding make that unknown.
    [[nodiscard]] Span span_of(Span in_text) const;
    [[nodiscard]] Error error(std::string message, std::string hint = {}) const;

private:
    friend class ConfigReader;

    [[nodiscard]] FieldErrors errors() const { return {*source_, span_}; }
    [[nodiscard]] Error expected(std::string_view what) const;

    std::shared_ptr<const Source> source_;
    Span span_;
    Shape shape_ = Shape::null;
    bool plain_ = false;
    std::string text_;
    std::vector<Config> items_;
    std::vector<ConfigEntry> entries_;
};

struct ConfigEntry {
    Config key;
    Config value;
};

}  // namespace reflectdiff
