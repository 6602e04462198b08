#include <zstd.h>

#include "fuzz/checks.hpp"
#include "patch/apply.hpp"
#include "patch/compose.hpp"
#include "patch/format.hpp"
#include "patch/history_file.hpp"
#include "patch/standard.hpp"
#include "report/reports.hpp"
#include "syntax/equality.hpp"
#include "syntax/to_json.hpp"

namespace reflectdiff::fuzz {
namespace {

PatchScript script_in(const std::string& bytes) {
    const Document file = open_patch(Source("patch", bytes));
    return read_patch(file, file.root());
}

void check_own_format(const PatchScript& script, const std::optional<Document>& file) {
    const std::string text = write_patch(script);
    const PatchScript again = must("a written patch is valid", [&] { return script_in(text); });
    const std::string settled = write_patch(again);
    require_equal(write_patch(script_in(settled)), settled, "a written patch reads back");
    require(!patch_report(script, {}, false).empty() || script.stages.empty(), "a patch can be shown");
    for (const auto& derived : {unless_refused([&] { return inverse(script); }), std::optional(one_way(script)),
                                unless_refused([&] { return compose(script, script); })}) {
        if (derived) must("a derived patch is valid", [&] { return script_in(write_patch(*derived)); });
    }
    if (!file) return;
    const auto result = unless_refused([&] { return apply(script, *file); });
    if (!result) return;
    must("a patched file is valid",
         [&] { return Document::parse(Source("result", result->source().bytes()), result->syntax()); });
    if (script.stages.empty())
        require_equal(result->source().text(), file->source().text(), "an empty patch does nothing");
}

void check_standard_formats(const Document& patch, const Document& file) {
    if (patch.root().is_list()) unless_refused([&] { return apply_json_patch(patch, file); });
    const auto once = unless_refused([&] { return apply_merge_patch(patch, file); });
    if (once && !patch.root().is_map() && file.syntax() == Syntax::json)
        require_equal(canonical_json(once->root()), canonical_json(patch.root()),
                      "a merge patch that is no map replaces");
}

std::string frame_of(const std::string& text) {
    std::string frame(ZSTD_compressBound(text.size()), '\0');
    frame.resize(ZSTD_compress(frame.data(), frame.size(), text.data(), text.size(), 1));
    return frame;
}

}  // namespace

void fuzz_patch(std::string_view input) {
    const auto [text, file_text] = parts_of<2>(input);
    const std::optional<Document> patch = parsed(text, Syntax::json);
    if (!patch) return;
    const std::optional<Document> file = parsed(file_text);
    if (const auto script = unless_refused([&] { return read_patch(*patch, patch->root()); })) {
        check_own_format(*script, file);
    } else if (file) {
        check_standard_formats(*patch, *file);
    }
}

void fuzz_binary_patch(std::string_view input) {
    constexpr std::size_t header_bytes = 5;
    static const std::string header = write_binary_patch({}).substr(0, header_bytes);
    const auto [words, numbers, flips] = parts_of<3>(input);
    std::string bytes = header + frame_of(words) + frame_of(numbers);
    for (std::size_t i = 0; i < std::min(flips.size(), bytes.size()); ++i)
        bytes[i] = static_cast<char>(bytes[i] ^ flips[i]);
    const Hash checksum = hash_bytes(bytes);
    for (int shift = 0; shift < 64; shift += 8) bytes += static_cast<char>(checksum >> shift);

    const std::optional<PatchScript> script = unless_refused([&] { return script_in(bytes); });
    if (!script) return;
    std::string binary = write_binary_patch(*script);
    const Document text = must("a written binary patch is valid", [&] { return open_patch(Source("patch", binary)); });
    require_equal(text.source().text(), write_patch(*script), "both forms hold the same patch");
    binary[checksum % binary.size()] ^= 1;
    require(!unless_refused([&] { return script_in(binary); }), "damage is noticed");
}

void fuzz_history(std::string_view input) {
    const auto history = unless_refused([&] { return HistoryFile::read(Source("history", std::string(input))); });
    if (!history) return;
    const std::string text = history->write();
    const HistoryFile again =
        must("a written history is valid", [&] { return HistoryFile::read(Source("history", text)); });
    require_equal(again.write(), text, "a written history reads back");
    for (std::size_t i = 0; i < history->entries.size(); ++i) {
        const auto version = unless_refused([&] { return history->text_of(i, "history"); });
        require(!version || hash_bytes(encode(*version, history->entries[i].encoding)) == history->entries[i].hash,
                "a restored version has its hash");
    }
}

}  // namespace reflectdiff::fuzz
