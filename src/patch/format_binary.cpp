// Layout: the magic, one byte of version, one zstd frame that holds the readable patch, and eight bytes of XXH3 over
// all that comes before them, least significant first.
#include <algorithm>
#include <memory>

#include <fmt/core.h>
#include <zstd.h>

#include "base/limits.hpp"
#include "patch/format.hpp"

namespace reflectdiff {
namespace {

/// The first byte is not UTF-8, so no text file starts like this.
constexpr std::string_view binary_magic = "\x89RPB";
constexpr char binary_version = 1;
constexpr std::size_t checksum_bytes = 8;

std::string checksum_of(std::string_view bytes) {
    std::string checksum;
    for (Hash hash = hash_bytes(bytes); checksum.size() < checksum_bytes; hash >>= 8)
        checksum += static_cast<char>(hash);
    return checksum;
}

Error damaged(const Source& file, std::string_view why) {
    return Error(Diagnostic{.message = fmt::format("this binary patch {}", why), .place = {.file = file.name()}});
}

/// Memory is taken as the text arrives, never on the word of the frame's header.
std::string decompress(const Source& file, std::string_view frame) {
    const auto claimed = ZSTD_getFrameContentSize(frame.data(), frame.size());
    if (claimed == ZSTD_CONTENTSIZE_ERROR || claimed == ZSTD_CONTENTSIZE_UNKNOWN)
        throw damaged(file, "is damaged: it holds no compressed text");
    if (claimed >= limits::file_bytes)
        throw damaged(file, "reaches the file size limit: its text must be smaller than 4 GiB");
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!context) throw std::bad_alloc();
    std::string text;
    std::string block(ZSTD_DStreamOutSize(), '\0');
    ZSTD_inBuffer input{frame.data(), frame.size(), 0};
    for (std::size_t more = 1; more != 0;) {
        ZSTD_outBuffer output{block.data(), block.size(), 0};
        more = ZSTD_decompressStream(context.get(), &output, &input);
        const bool is_stuck = more != 0 && output.pos == 0 && input.pos == input.size;
        if (ZSTD_isError(more) != 0 || is_stuck || text.size() > claimed)
            throw damaged(file, "is damaged: it does not decompress");
        text.append(block, 0, output.pos);
    }
    return text;
}

}  // namespace

std::string write_binary_patch(const Script& script) {
    const std::string text = write_patch(script);
    // The best level takes about half a second for each megabyte.
    const int level = text.size() < (std::size_t{1} << 20) ? 19 : 9;
    std::string frame(ZSTD_compressBound(text.size()), '\0');
    const std::size_t size = ZSTD_compress(frame.data(), frame.size(), text.data(), text.size(), level);
    if (ZSTD_isError(size) != 0) throw Error(fmt::format("cannot compress the patch: {}", ZSTD_getErrorName(size)));
    const std::string bytes = std::string(binary_magic) + binary_version + frame.substr(0, size);
    return bytes + checksum_of(bytes);
}

bool is_binary_patch(std::string_view bytes) {
    return !bytes.empty() && bytes[0] == binary_magic[0];
}

Document open_patch(const Source& file) {
    const std::string_view bytes = file.text();
    if (!is_binary_patch(bytes)) return Document::parse(file, Syntax::json);
    const std::size_t header = binary_magic.size() + 1;
    if (bytes.size() < header + checksum_bytes || !bytes.starts_with(binary_magic))
        throw damaged(file, "is damaged or cut short");
    const std::string_view body = bytes.substr(0, bytes.size() - checksum_bytes);
    if (!bytes.ends_with(checksum_of(body)))
        throw damaged(file, "is damaged or cut short: its checksum does not match");
    if (const char version = bytes[binary_magic.size()]; version != binary_version) {
        throw damaged(file, fmt::format("has version {}, and this release reads up to version {}",
                                        static_cast<int>(version), static_cast<int>(binary_version)));
    }
    return Document::parse(Source(file.name(), decompress(file, body.substr(header))), Syntax::json);
}

}  // namespace reflectdiff
