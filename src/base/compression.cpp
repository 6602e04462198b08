#include "base/compression.hpp"

#include <new>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

namespace reflectdiff {
namespace {

/// zlib chooses the header by what is added to the size of its window.
int window_bits(Compression method) {
    constexpr int gzip_header = 16;
    return MAX_WBITS + (method == Compression::gzip ? gzip_header : 0);
}

void connect(z_stream& stream, std::string_view input, std::string& output) {
    stream.next_in = reinterpret_cast<const Bytef*>(input.data());
    stream.avail_in = static_cast<uInt>(input.size());
    stream.next_out = reinterpret_cast<Bytef*>(output.data());
    stream.avail_out = static_cast<uInt>(output.size());
}

}  // namespace

std::string compress(std::string_view bytes, Compression method) {
    if (method == Compression::none) return std::string(bytes);
    if (method == Compression::zstd) {
        std::string packed(ZSTD_compressBound(bytes.size()), '\0');
        const std::size_t size =
            ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), ZSTD_CLEVEL_DEFAULT);
        if (ZSTD_isError(size) != 0) throw std::bad_alloc();
        packed.resize(size);
        return packed;
    }
    constexpr int usual_memory_level = 8;
    z_stream stream{};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, window_bits(method), usual_memory_level,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
    std::string packed(deflateBound(&stream, static_cast<uLong>(bytes.size())), '\0');
    connect(stream, bytes, packed);
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

std::optional<std::string> decompress(std::string_view bytes, Compression method, std::size_t size) {
    if (method == Compression::none) return bytes.size() == size ? std::optional(std::string(bytes)) : std::nullopt;
    std::string unpacked(size, '\0');
    if (method == Compression::zstd) {
        if (ZSTD_decompress(unpacked.data(), size, bytes.data(), bytes.size()) != size) return std::nullopt;
        return unpacked;
    }
    z_stream stream{};
    if (inflateInit2(&stream, window_bits(method)) != Z_OK) throw std::bad_alloc();
    connect(stream, bytes, unpacked);
    const bool is_whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    if (!is_whole) return std::nullopt;
    return unpacked;
}

}  // namespace reflectdiff
