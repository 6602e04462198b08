#include "patch/exact.hpp"

#include "base/text.hpp"
#include "patch/apply.hpp"

namespace reflectdiff {
namespace {

FileForm form_of_file(const Document& file) {
    const std::string_view text = file.source().text();
    bool has_crlf = contains(text, '\n');
    for (std::size_t at = text.find('\n'); has_crlf && at != std::string_view::npos; at = text.find('\n', at + 1))
        has_crlf = at > 0 && text[at - 1] == '\r';
    return {file.syntax(), file.source().encoding(), has_crlf};
}

std::string text_with_lf(const Document& file, const FileForm& form) {
    return form.has_crlf ? replace_all(file.source().text(), "\r\n", "\n") : std::string(file.source().text());
}

bool leads_to_bytes(const PatchScript& script, const Document& from) {
    try {
        return apply(script, from).source().hash() == script.new_hash;
    } catch (const Error&) {
        return false;
    }
}

}  // namespace

void make_exact(PatchScript& script, const Document& before, const Document& after) {
    if (before.root().is_abridged())
        throw Error("an exact patch needs two whole files, and this diff is of two objects",
                    "save them, and compare the files");
    if (leads_to_bytes(script, before) && leads_to_bytes(inverse(script), after)) return;
    ExactEdits edits{form_of_file(before), form_of_file(after)};
    edits.parts = parts_that_differ(text_with_lf(before, edits.before), text_with_lf(after, edits.after));
    script.exact = std::move(edits);
}

Document apply_exact_edits(const PatchScript& script, const Document& file) {
    const ExactEdits& edits = script.exact.value();
    std::string text = with_parts(text_with_lf(file, edits.before), edits.parts).value_or("");
    if (edits.after.has_crlf) text = replace_all(text, "\n", "\r\n");
    const bool is_text = edits.after.encoding == Encoding::utf8 || !find_invalid_utf8(text);
    std::string bytes = is_text ? encode(std::move(text), edits.after.encoding) : "";
    if (hash_bytes(bytes) != script.new_hash) {
        throw Error(
            Diagnostic{.message = "the patch is damaged: its exact edits do not give the file that it was made for",
                       .place = {.file = file.source().name()}});
    }
    return Document::parse_against(file, Source(file.source().name(), std::move(bytes)), edits.after.syntax);
}

}  // namespace reflectdiff
