// The steps: bring the three files to one numbering of entities; carry over theirs' comments; merge the values, once
// letting ours win each conflict and, if there was any, once letting theirs; and put markers round the lines in which
// those two results differ. Both results are whole, checked files, which is why either side of the markers is valid.
#include "merge/merge.hpp"

#include <algorithm>
#include <set>

#include "diff/text_diff.hpp"
#include "merge/comments.hpp"
#include "merge/numbering.hpp"
#include "merge/values.hpp"
#include "reflect/transcribe.hpp"
#include "schema/integrity.hpp"
#include "schema/validate.hpp"
#include "syntax/edit/editor.hpp"
#include "syntax/edit/style.hpp"
#include "syntax/edit/text_edit.hpp"

namespace reflectdiff {
namespace {

std::string with_markers(const Document& ours, const Document& theirs, std::size_t size) {
    const std::string newline = Style::of(ours).newline;
    const std::string_view text = ours.source().body();
    const auto whole_lines = [&](std::string_view lines) {
        return std::string(lines) + (lines.empty() || lines.ends_with('\n') ? "" : newline);
    };
    std::vector<TextEdit> edits;
    for (const auto& [mine, other] : diff_texts(text, theirs.source().body(), ours.syntax())) {
        std::string block = mine.begin > 0 && text[mine.begin - 1] != '\n' ? newline : "";
        block += std::string(size, '<') + " ours" + newline + whole_lines(text.substr(mine.begin, mine.size()));
        block +=
            std::string(size, '=') + newline + whole_lines(theirs.source().body().substr(other.begin, other.size()));
        edits.push_back({mine, block.append(size, '>').append(" theirs").append(newline)});
    }
    return std::string(ours.source().text().substr(0, ours.source().text().size() - text.size())) + splice(text, edits);
}

Document in_syntax_of(const Document& document, const Document& model, const Reflector& reflector) {
    const bool has_absent = document.root().shape() == Shape::absent || model.root().shape() == Shape::absent;
    if (has_absent || (document.syntax() == Syntax::ron) == (model.syntax() == Syntax::ron)) return document;
    return model.syntax() == Syntax::ron ? json_to_ron(document, reflector, model.root())
                                         : ron_to_json(document, reflector, model.root());
}

/// Each side may be sound and the two together not: one deletes an entity, and the other adds a reference to it.
void add_new_defects(const MergeInputs& inputs, const Document& merged, const Reflector& reflector,
                     std::vector<Diagnostic>& messages) {
    std::vector<Defect> defects = check_integrity(merged, reflector);
    if (defects.empty()) return;
    std::set<std::string> known;
    for (const Document* side : {&inputs.ours, &inputs.theirs}) {
        for (Defect& defect : check_integrity(*side, reflector)) known.insert(defect.diagnostic.message);
    }
    for (Defect& defect : defects) {
        if (known.contains(defect.diagnostic.message)) continue;
        defect.diagnostic.message.insert(0, "conflict: ").append(", once both sides are merged");
        messages.push_back(std::move(defect.diagnostic));
    }
}

}  // namespace

bool MergeResult::is_clean() const {
    return std::ranges::find(messages, Severity::error, &Diagnostic::severity) == messages.end();
}

MergeResult merge(const MergeInputs& inputs, const std::shared_ptr<const Reflector>& reflector,
                  const MergeOptions& options) {
    const auto& [base, ours, theirs] = inputs;
    for (const Document* document : {&base, &ours, &theirs}) enforce(*document, *reflector);
    if (theirs.source().text() == base.source().text() || theirs.source().text() == ours.source().text())
        return {ours.source().bytes()};
    if (ours.source().text() == base.source().text()) return {theirs.source().bytes()};

    const CommonNumbering numbering(
        {in_syntax_of(base, ours, *reflector), ours, in_syntax_of(theirs, ours, *reflector)}, reflector, options.match);
    MergeInputs files = numbering.inputs();
    files.ours = with_their_comments(files, *reflector);

    MergeResult result{.bytes = {}, .messages = numbering.notes()};
    const auto merge_for = [&](Side winner, std::vector<Diagnostic>* conflicts) {
        ValueMerger merger(files, *reflector, winner);
        const Document merged = merger.run();
        if (conflicts) *conflicts = merger.conflicts();
        return numbering.settle(merged, merger.orders());
    };
    std::vector<Diagnostic> conflicts;
    const Document merged = merge_for(options.prefer.value_or(Side::ours), &conflicts);
    const bool is_settled = conflicts.empty() || options.prefer;
    result.bytes = is_settled ? merged.source().bytes()
                              : encode(with_markers(merged, merge_for(Side::theirs, nullptr), options.marker_size),
                                       ours.source().encoding());
    for (Diagnostic& conflict : conflicts) {
        if (options.prefer) conflict.severity = Severity::note;
        if (options.prefer) conflict.message += options.prefer == Side::ours ? "; kept ours" : "; took theirs";
        result.messages.push_back(std::move(conflict));
    }
    if (is_settled) add_new_defects(files, merged, *reflector, result.messages);
    return result;
}

}  // namespace reflectdiff
