#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <fast_float/fast_float.h>

#include <fmt/format.h>

#include "base/unicode.hpp"

namespace reflectdiff {
namespace {

/// Edits needed to turn `a` into `b`; swapping two neighbours is one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> above(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    for (std::size_t j = 0; j <= b.size(); ++j) row[j] = j;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(above);
        above.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
    }
    return row.back();
}

/// Controls, line separators, whatever sets the direction of text, and the two characters that XML forbids.
bool needs_escape(char32_t c) {
    return c < 0x20 || (c >= 0x7F && c < 0xA0) || c == 0x061C || c == 0x200E || c == 0x200F ||
           (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069) || (c >= 0xD800 && c <= 0xDFFF) ||
           c == 0xFFFE || c == 0xFFFF;
}

}  // namespace

std::string_view trim(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

constexpr std::array<std::size_t, 4> compared_blocks{4096, 256, 16, 1};

// These two go by ever smaller blocks, which the C library compares with the widest instructions that it finds.

std::size_t common_prefix(std::string_view a, std::string_view b) {
    const std::size_t most = std::min(a.size(), b.size());
    std::size_t count = 0;
    for (const std::size_t block : compared_blocks) {
        while (most - count >= block && a.substr(count, block) == b.substr(count, block)) count += block;
    }
    return count;
}

std::size_t common_suffix(std::string_view a, std::string_view b) {
    const std::size_t most = std::min(a.size(), b.size());
    std::size_t count = 0;
    for (const std::size_t block : compared_blocks) {
        while (most - count >= block &&
               a.substr(a.size() - count - block, block) == b.substr(b.size() - count - block, block))
            count += block;
    }
    return count;
}

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return result;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
    std::string result;
    for (const std::string& part : parts) {
        if (&part != parts.data()) result += separator;
        result += part;
    }
    return result;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

std::optional<std::uint64_t> parse_unsigned(std::string_view text) {
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

std::optional<double> parse_real(std::string_view text) {
    double value = 0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    const bool is_number = error != std::errc::invalid_argument && end == text.data() + text.size();
    return is_number && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::string with_commas(std::uint64_t number) {
    std::string digits = std::to_string(number);
    for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, 1, ',');
    return digits;
}

std::string count_of(std::uint64_t count, std::string_view singular, std::string_view plural) {
    if (count != 1 && plural.empty()) return fmt::format("{} {}s", with_commas(count), singular);
    return fmt::format("{} {}", with_commas(count), count == 1 ? singular : plural);
}

std::string abbreviate(std::string_view text, std::size_t characters) {
    if (first_characters(text, characters).size() == text.size()) return std::string(text);
    return std::string(first_characters(text, characters > 3 ? characters - 3 : 0)) + "...";
}

std::string printable(std::string_view text) {
    std::string result;
    result.reserve(text.size());
    while (!text.empty()) {
        const auto [value, bytes] = first_code_point_or_surrogate(text);
        if (bytes == 0) {
            result += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
        } else if (value == '\n' || value == '\t' || value == '\r') {
            result += value == '\n' ? "\\n" : value == '\t' ? "\\t" : "\\r";
        } else if (needs_escape(value)) {
            result += fmt::format("\\u{:04x}", static_cast<unsigned>(value));
        } else {
            result += text.substr(0, bytes);
        }
        text.remove_prefix(std::max<std::size_t>(bytes, 1));
    }
    return result;
}

void append_json_string(std::string& out, std::string_view text) {
    out += '"';
    std::size_t copied = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        const bool is_surrogate = c == '\xED' && starts_with_surrogate(text.substr(at));
        if (static_cast<unsigned char>(c) >= 0x20 && c != '"' && c != '\\' && !is_surrogate) continue;
        out += text.substr(copied, at - copied);
        copied = at + (is_surrogate ? 3 : 1);
        if (c == '"' || c == '\\') {
            out += {'\\', c};
        } else {
            out += printable(text.substr(at, copied - at));
        }
    }
    out += text.substr(copied);
    out += '"';
}

std::string json_string(std::string_view text) {
    std::string result;
    append_json_string(result, text);
    return result;
}

std::string did_you_mean(std::string_view word, std::span<const std::string> candidates) {
    constexpr std::size_t longest_word = 300;
    if (word.size() > longest_word) return {};
    const std::string wanted = lower_case(word);
    const std::string* best = nullptr;
    std::size_t best_distance = std::clamp<std::size_t>(word.size() / 3, 1, 3) + 1;
    for (const std::string& candidate : candidates) {
        const auto [shorter, longer] = std::minmax({candidate.size(), word.size()});
        if (longer - shorter >= best_distance) continue;
        const std::size_t distance = edit_distance(wanted, lower_case(candidate));
        if (distance < best_distance && distance < word.size()) {
            best = &candidate;
            best_distance = distance;
        }
    }
    return best ? fmt::format("did you mean '{}'?", *best) : std::string();
}

std::string suggest_one_of(std::string_view word, std::span<const std::string> candidates) {
    std::string hint = did_you_mean(word, candidates);
    if (!hint.empty() || candidates.empty()) return hint;
    return "the choices are " + abbreviate(join(candidates, ", "), 240);
}

}  // namespace reflectdiff
