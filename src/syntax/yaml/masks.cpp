#include "syntax/yaml/masks.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "syntax/builder.hpp"
#include "syntax/escapes.hpp"

namespace reflectdiff::yaml {
namespace {

struct Mask {
    std::string_view original;
    std::string_view noncharacter;
};

/// Only YAML 1.1, and so libyaml, takes these three characters for line breaks.
constexpr std::array<Mask, 3> line_break_masks{{{"\xC2\x85", "\uFDD0"}, {"\u2028", "\uFDD1"}, {"\u2029", "\uFDD2"}}};
constexpr Mask hash_sign_mask{"#", "\uFDD3"};
constexpr Mask empty_key_mask{"", "\uFDD4"};
constexpr Mask backslash_mask{"\\", "\uFDD5"};
constexpr std::array all_masks{line_break_masks[0], line_break_masks[1], line_break_masks[2],
                               hash_sign_mask,      empty_key_mask,      backslash_mask};

/// libyaml passes over one at the start of a line, but counts it as indentation.
void refuse_stray_byte_order_mark(std::string_view body) {
    for (std::size_t at = body.find(byte_order_mark); at != std::string_view::npos;
         at = body.find(byte_order_mark, at + 1)) {
        if (at > 0 && body[at - 1] != '\n') continue;
        throw SyntaxFault{body.data() + at, "expected a byte order mark only at the start of the file, found one here",
                          "delete it; joining two files can leave one"};
    }
}

void refuse_noncharacters(std::string_view body) {
    for (const Mask& mask : all_masks) {
        if (const std::size_t at = body.find(mask.noncharacter); at != std::string_view::npos)
            throw SyntaxFault{body.data() + at, "expected text, found a noncharacter"};
    }
}

/// `value` with the escapes that were masked decoded, as libyaml has decoded the others.
std::string with_surrogates_decoded(std::string_view value) {
    const std::string_view mask = backslash_mask.noncharacter;
    constexpr std::size_t unit_length = std::string_view("uD83C").size();
    std::string decoded;
    for (std::size_t at = value.find(mask); at != std::string_view::npos; at = value.find(mask)) {
        decoded += value.substr(0, at);
        value.remove_prefix(at);
        std::string escapes;
        while (value.starts_with(mask)) {
            escapes.append("\\").append(value.substr(mask.size(), unit_length));
            value.remove_prefix(std::min(mask.size() + unit_length, value.size()));
        }
        for (const char* next = escapes.c_str(); next && *next != '\0';) next = decode_unicode_escape(next, decoded);
    }
    return decoded.append(value);
}

}  // namespace

MaskedText::MaskedText(std::string_view body, const Masks& masks) : body_(body) {
    if (const auto bad = find_invalid_utf8(body)) throw SyntaxFault{body.data() + *bad, "invalid UTF-8"};
    refuse_bare_carriage_return(body);
    is_ascii_ = count_characters(body) == body.size();
    if (!is_ascii_) refuse_stray_byte_order_mark(body);

    text_.reserve(body.size() + 1);
    std::string_view rest = body;
    std::size_t counted_bytes = 0;
    std::size_t characters = 0;
    for (const auto& [part, text] : replacements_for(masks)) {
        text_.append(rest.data(), part.data());
        if (part.empty()) {
            characters += count_characters(std::string_view(text_).substr(counted_bytes));
            counted_bytes = text_.size();
            insertions_.push_back(characters);
        }
        text_ += text;
        has_noncharacters_ |= text.starts_with(noncharacter_start);
        rest = {part.data() + part.size(), rest.data() + rest.size()};
    }
    text_ += rest;
    for (const auto& [line_break, noncharacter] : line_break_masks) {
        if (is_ascii_ || !contains(text_, line_break)) continue;
        text_ = replace_all(text_, line_break, noncharacter);
        has_noncharacters_ = true;
    }
    if (has_noncharacters_) refuse_noncharacters(body);
    if (!text_.ends_with('\n')) text_ += '\n';
}

std::vector<MaskedText::Replacement> MaskedText::replacements_for(const Masks& masks) {
    std::vector<Replacement> replacements;
    for (const auto& [handle, suffix] : masks.object_headers) {
        // An undeclared handle such as `!x!` becomes `!x_`, the start of a local tag.
        replacements.push_back({handle.substr(handle.size() - 1), "_"});
        if (!suffix.empty()) replacements.push_back({suffix, std::string(suffix.size(), ' ')});
    }
    for (const std::string_view name : masks.anchor_names)
        replacements.push_back({name, std::string(count_characters(name), '_')});
    const auto add_each = [&](std::span<const char* const> places, const Mask& mask) {
        for (const char* place : places)
            replacements.push_back({{place, mask.original.size()}, std::string(mask.noncharacter)});
    };
    add_each(masks.hash_signs, hash_sign_mask);
    add_each(masks.surrogate_escapes, backslash_mask);
    add_each(masks.empty_keys, empty_key_mask);
    std::ranges::sort(replacements, {}, [](const Replacement& each) { return each.part.data(); });
    return replacements;
}

const char* MaskedText::position(std::size_t index) {
    index -= static_cast<std::size_t>(std::ranges::lower_bound(insertions_, index) - insertions_.begin());
    if (is_ascii_) return body_.data() + std::min(index, body_.size());
    for (; cursor_characters_ < index && cursor_bytes_ < body_.size(); ++cursor_characters_) {
        do ++cursor_bytes_;
        while (cursor_bytes_ < body_.size() && is_continuation_byte(body_[cursor_bytes_]));
    }
    for (; cursor_characters_ > index; --cursor_characters_) {
        do --cursor_bytes_;
        while (is_continuation_byte(body_[cursor_bytes_]));
    }
    return body_.data() + cursor_bytes_;
}

std::string_view MaskedText::unmasked(std::string_view value, bool is_double_quoted) {
    if (!has_noncharacters_ || !contains(value, noncharacter_start)) return value;
    unmasked_ = is_double_quoted ? with_surrogates_decoded(value) : std::string(value);
    for (const auto& [original, noncharacter] : all_masks) unmasked_ = replace_all(unmasked_, noncharacter, original);
    return unmasked_;
}

}  // namespace reflectdiff::yaml
