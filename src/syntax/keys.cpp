#include "syntax/keys.hpp"

#include "syntax/to_json.hpp"

namespace reflectdiff {

std::string_view key_name(const Node& key, std::string& scratch) {
    if (key.is_container()) return scratch = canonical_json(key);
    return key.text();
}

std::string key_name(const Node& key) {
    std::string scratch;
    return std::string(key_name(key, scratch));
}

}  // namespace reflectdiff
