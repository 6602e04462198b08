// The binary form of a patch, for when size matters more than reading it. A large patch repeats the same words with
// other numbers on every line, and the numbers break up the repetitions that a compressor looks for. So the readable
// patch is split into two texts: its numbers, and all the rest. From
//
//     {"op":"modify","path":["hp"],"old":1200,"new":950}
//
// `1200` and `950` go to the one, and the line with a mark in their places to the other. The rest is then nearly all
// repetition and the numbers have an alphabet of a dozen characters, so both compress better.
//
// Layout: the magic, one byte of version, a zstd frame for each text, and eight bytes of XXH3 over all that comes
// before them, least significant first.
#include <algorithm>
#include <memory>

#include <fmt/format.h>
#include <zstd.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "patch/format.hpp"

namespace reflectdiff {
namespace {

/// The first byte is not UTF-8, so no text file starts like this.
constexpr std::string_view binary_magic = "\x89RPB";
constexpr char binary_version = 1;
constexpr std::size_t checksum_bytes = 8;

/// Neither frame may expand past both this many bytes and this many times the size of the file.
constexpr std::size_t free_expansion = std::size_t{32} << 20;
constexpr std::size_t expansion_factor = 1000;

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
std::string take_frame(const Source& file, std::string_view& frame) {
    const auto claimed = ZSTD_getFrameContentSize(frame.data(), frame.size());
    if (claimed == ZSTD_CONTENTSIZE_ERROR || claimed == ZSTD_CONTENTSIZE_UNKNOWN)
        throw damaged(file, "is damaged: it holds no compressed text");
    if (claimed >= limits::file_bytes)
        throw damaged(file, "reaches the file size limit: its text must be smaller than 4 GiB");
    if (claimed > std::max(free_expansion, expansion_factor * file.text().size())) {
        throw damaged(file,
                      fmt::format("reaches the expansion limit: it may not expand more than {}-fold and past {} MiB",
                                  with_commas(expansion_factor), free_expansion >> 20));
    }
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
    frame.remove_prefix(input.pos);
    return text;
}

std::string compressed(std::string_view text) {
    // The best level takes about half a second for each megabyte.
    const int level = text.size() < (std::size_t{1} << 20) ? 19 : 9;
    std::string frame(ZSTD_compressBound(text.size()), '\0');
    const std::size_t size = ZSTD_compress(frame.data(), frame.size(), text.data(), text.size(), level);
    if (ZSTD_isError(size) != 0) throw Error(fmt::format("cannot compress the patch: {}", ZSTD_getErrorName(size)));
    frame.resize(size);
    return frame;
}

/// Stands where a number was taken out, and ends it among the numbers. JSON text cannot hold this byte.
constexpr char number_mark = '\x01';

/// A number here is a run of hexadecimal digits and points that has a digit and is too long to be common.
std::pair<std::string, std::string> separate_numbers(std::string_view text) {
    constexpr std::string_view characters = "0123456789abcdef.";
    constexpr std::size_t shortest = 3;
    std::string words;
    std::string numbers;
    while (!text.empty()) {
        const std::string_view run = text.substr(0, std::max<std::size_t>(text.find_first_not_of(characters), 1));
        if (run.size() >= shortest && std::ranges::any_of(run, is_digit)) {
            words += number_mark;
            numbers.append(run).push_back(number_mark);
        } else {
            words += run;
        }
        text.remove_prefix(run.size());
    }
    return {std::move(words), std::move(numbers)};
}

std::string join_numbers(std::string_view words, std::string_view numbers) {
    std::string text;
    for (const char c : words) {
        const std::string_view part =
            c == number_mark ? numbers.substr(0, numbers.find(number_mark)) : std::string_view(&c, 1);
        text += part;
        if (c == number_mark) numbers.remove_prefix(std::min(part.size() + 1, numbers.size()));
    }
    return text;
}

}  // namespace

std::string write_binary_patch(const PatchScript& script) {
    const auto [words, numbers] = separate_numbers(write_patch(script));
    std::string bytes = std::string(binary_magic) + binary_version + compressed(words) + compressed(numbers);
    // Zeros after the frames keep a patch that compresses extremely well within the expansion limit.
    if (const std::size_t longest = std::max(words.size(), numbers.size()); longest > free_expansion)
        bytes.resize(std::max(bytes.size(), longest / expansion_factor), '\0');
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
    std::string_view frames = body.substr(header);
    const std::string words = take_frame(file, frames);
    return Document::parse(Source(file.name(), join_numbers(words, take_frame(file, frames))), Syntax::json);
}

}  // namespace reflectdiff
