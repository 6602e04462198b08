#include "syntax/edit/overwrite.hpp"

#include <utility>

#include "base/text.hpp"

namespace reflectdiff {

std::string TextEditList::with_line_ends(std::string_view text) const {
    return style_.newline == "\n" ? std::string(text) : replace_all(text, "\n", style_.newline);
}

void TextEditList::add(const TextEdit& edit) {
    const std::string_view text = source_.text();
    TextEdit needed = narrowed(text, edit);
    // A value that was empty uses up the space after its colon, unless what follows is rewritten too.
    if (!edits_.empty() && end_of_last() == needed.span.begin + 1 && text[needed.span.begin] == ' ')
        --edits_.back().span.end;
    edits_.push_back(std::move(needed));
}

std::vector<TextEdit> TextEditList::exchange(std::vector<TextEdit> others) {
    return std::exchange(edits_, std::move(others));
}

}  // namespace reflectdiff
