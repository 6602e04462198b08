#include "base/hash.hpp"

#define XXH_INLINE_ALL
#include <fmt/format.h>
#include <xxhash.h>

namespace reflectdiff {

Hash hash_bytes(std::string_view bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

std::string to_hex(Hash hash) {
    return fmt::format("{:016x}", hash);
}

}  // namespace reflectdiff
