#pragma once

#include "patch/splice.hpp"
#include "syntax/document.hpp"

namespace reflectdiff {

struct PatchScript;

/// How a file holds its text.
struct FileForm {
    Syntax syntax = Syntax::json;
    Encoding encoding = Encoding::utf8;
    bool has_crlf = false;  ///< Every line ends in CRLF.
};

/// The way from the bytes of one file to those of another. It does not start from what the patch's changes give, since
/// a later release may lay those out better.
struct ExactEdits {
    FileForm before{};
    FileForm after{};
    std::vector<SplicePart> parts{};  ///< Of the text as UTF-8, with LF for CRLF if `has_crlf`.
};

/// Gives the patch of these files its ExactEdits, unless its changes alone lead from each to the very bytes of the other.
void make_exact(PatchScript& script, const Document& before, const Document& after);

/// The patch has ExactEdits, and `file` has its old hash. Throws an Error if they do not give its new hash.
[[nodiscard]] Document apply_exact_edits(const PatchScript& script, const Document& file);

}  // namespace reflectdiff
