#include "base/platform/byte_search.hpp"

#include <cstring>

namespace reflectdiff::platform {
namespace {

std::size_t offset_in(std::string_view text, const void* found) {
    return found ? static_cast<std::size_t>(static_cast<const char*>(found) - text.data()) : std::string_view::npos;
}

}  // namespace

// An empty view may hold a null pointer, which the C library must not be given.

std::size_t find_bytes(std::string_view text, std::string_view part) {
    if (text.empty() || part.empty()) return text.find(part);
    return offset_in(text, ::memmem(text.data(), text.size(), part.data(), part.size()));
}

std::size_t find_last_byte(std::string_view text, char byte) {
    return text.empty() ? std::string_view::npos : offset_in(text, ::memrchr(text.data(), byte, text.size()));
}

}  // namespace reflectdiff::platform
