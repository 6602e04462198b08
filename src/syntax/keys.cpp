#include "syntax/keys.hpp"

#include "syntax/to_json.hpp"

namespace reflectdiff {

namespace {

/// RON's `(x)` and `Some(x)`, which JSON writes as `x`.
bool is_written_as_its_value(const Node& key) {
    return key.form() == Form::parenthesized && key.is_list() && key.size() == 1 &&
           (key.tag().empty() || key.tag() == "Some");
}

}  // namespace

bool is_complex_key(const Node& key) {
    const ScopedUnfold open(key);
    return is_written_as_its_value(*open) ? is_complex_key(open->value(0)) : key.is_container();
}

std::string_view key_name(const Node& key, std::string& scratch) {
    if (!key.is_container()) return key.text();
    const ScopedUnfold open(key);
    return scratch = is_written_as_its_value(*open) ? key_name(open->value(0)) : canonical_json(*open);
}

std::string key_name(const Node& key) {
    std::string scratch;
    return std::string(key_name(key, scratch));
}

}  // namespace reflectdiff
