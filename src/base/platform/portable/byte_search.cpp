// For the systems whose C library lacks memmem or memrchr.
#include "base/platform/byte_search.hpp"

#include <algorithm>
#include <functional>

namespace reflectdiff::platform {

std::size_t find_bytes(std::string_view text, std::string_view part) {
    constexpr std::size_t worth_a_table = 1024;
    if (text.size() < worth_a_table || part.empty()) return text.find(part);
    const auto found =
        std::search(text.begin(), text.end(), std::boyer_moore_horspool_searcher(part.begin(), part.end()));
    return found == text.end() ? std::string_view::npos : static_cast<std::size_t>(found - text.begin());
}

std::size_t find_last_byte(std::string_view text, char byte) {
    return text.rfind(byte);
}

}  // namespace reflectdiff::platform
