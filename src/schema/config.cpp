#include "schema/config.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/text.hpp"

namespace reflectdiff {

Error Config::error(std::string message, std::string hint) const {
    return source_->error(span_, std::move(message), std::move(hint));
}

Error Config::expected(std::string_view what) const {
    const std::string found = is_null()   ? "nothing"
                              : is_list() ? "a list"
                              : is_map()  ? "a map"
                                          : fmt::format("'{}'", abbreviate(text_, 60));
    return errors().expected(what, found);
}

const std::string& Config::text() const {
    if (!is_scalar()) throw expected("text");
    return text_;
}

bool Config::boolean() const {
    const std::string word = lower_case(text_);
    if (word != "true" && word != "false") throw expected("true or false");
    return word == "true";
}

std::uint64_t Config::integer(std::uint64_t least, std::uint64_t most) const {
    constexpr double largest_exact_double = 0x1p53;
    const std::string digits = replace_all(text_, "_", "");
    std::optional<std::uint64_t> value = parse_unsigned(digits);
    if (const auto number = parse_real(digits); !value && number) {
        if (*number >= 0 && *number <= largest_exact_double && std::floor(*number) == *number) {
            value = static_cast<std::uint64_t>(*number);
        }
    }
    if (!value || *value < least || *value > most) {
        throw expected(fmt::format("a whole number from {} to {}", with_commas(least), with_commas(most)));
    }
    return *value;
}

double Config::real(double least, double most) const {
    const auto value = parse_real(text_);
    if (!value || *value < least || *value > most) throw expected(fmt::format("a number from {} to {}", least, most));
    return *value;
}

std::size_t Config::choice(std::span<const std::string> choices) const {
    const auto found = std::ranges::find(choices, text());
    if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
    throw error(fmt::format("expected one of {}, found '{}'", join(choices, ", "), abbreviate(text_, 60)),
                did_you_mean(text_, choices));
}

std::span<const Config> Config::items() const {
    if (!is_list() && !is_null()) throw expected("a list");
    return items_;
}

std::span<const Config> Config::one_or_many() const {
    return is_list() || is_null() ? std::span<const Config>(items_) : std::span(this, 1);
}

std::span<const ConfigEntry> Config::entries() const {
    if (!is_map() && !is_null()) throw expected("a map");
    return entries_;
}

const Config* Config::find(std::string_view key) const {
    for (const ConfigEntry& entry : entries()) {
        if (entry.key.text_ == key) return &entry.value;
    }
    return nullptr;
}

const Config& Config::at(std::string_view key) const {
    if (const Config* value = find(key)) return *value;
    throw errors().missing_key(key);
}

const Config& Config::section(std::string_view key) const {
    static const Config nothing{};
    const Config* value = find(key);
    return value ? *value : nothing;
}

void Config::allow_keys(std::span<const std::string_view> keys) const {
    for (const ConfigEntry& entry : entries()) {
        const std::string& key = entry.key.text();
        if (std::ranges::find(keys, key) == keys.end()) throw entry.key.errors().unknown_key(key, keys);
    }
}

void Config::allow_keys(std::initializer_list<std::string_view> keys) const {
    allow_keys(std::span(keys.begin(), keys.size()));
}

std::uint64_t Config::version(std::string_view format, std::uint64_t newest) const {
    const Config* value = find("version");
    if (!value) return 1;
    const std::uint64_t number = value->integer(1, 1'000'000);
    if (number <= newest) return number;
    throw value->errors().version_too_new(format, number, newest);
}

Span Config::span_of(Span in_text) const {
    const std::size_t start = source_->text().substr(span_.begin, span_.size()).find(text_);
    if (start == std::string_view::npos) return span_;
    return {span_.begin + start + in_text.begin, span_.begin + start + in_text.end};
}

}  // namespace reflectdiff
