#pragma once

#include <string>

#include "syntax/document.hpp"

namespace reflectdiff {

/// How a file is laid out, as far as a new value needs to know. The same list goes into one file as `[1, 2]`, and into
/// another with a line for each number and a trailing comma. People's files are not consistent, so each habit is the
/// one that most of the file's containers show.
struct Style {
    const Dialect* dialect;
    std::string newline = "\n";
    bool multiline = true;      ///< False for a file that keeps each top-level value on one line.
    std::string indent = "  ";  ///< One level.
    std::string colon = ": ";
    std::string comma = ", ";  ///< Between the entries of one line.
    bool padded_braces = false;
    bool padded_brackets = false;
    bool trailing_comma = false;
    bool inline_number_lists = false;
    bool inline_scalar_lists = false;
    bool inline_scalar_maps = false;
    std::size_t list_indent = 2;     ///< In a block: from a key to the dashes of its list.
    bool space_after_empty = false;  ///< In a block: `key: ` rather than `key:`.
    bool wraps_braces = false;       ///< A map in braces goes on in the next line when its own is full.
    Form string_form = Form::plain;
    Form key_form = Form::plain;

    /// Takes a vote among the first few hundred containers.
    [[nodiscard]] static Style of(const Document& document);

    [[nodiscard]] Syntax syntax() const { return dialect->id.syntax(); }

    /// Only the dialect that read an object can write its header, so that one takes over if it is of this syntax.
    /// Does nothing if `object` is null.
    void prepare_for(const Node* object);

    /// Names the broad layout. Text from a file with the same fingerprint looks at home here.
    [[nodiscard]] std::string fingerprint() const;
};

}  // namespace reflectdiff
