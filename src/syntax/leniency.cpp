#include "syntax/leniency.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "base/text.hpp"

namespace reflectdiff {
namespace {

/// `line 2: expected ...`; empty if the strict reader has no complaint.
std::string strict_complaint(const Document& document) {
    const Source& source = document.source();
    try {
        Arena arena;
        Folds folds(source.text());
        static_cast<void>(dialect_of(document.syntax()).read(source.body(), arena, &folds));
        return {};
    } catch (const SyntaxFault& fault) {
        return fmt::format("line {}: {}", source.place(source.span_of({fault.where, fault.where})).line, fault.message);
    }
}

}  // namespace

std::optional<Diagnostic> leniency_note(std::span<const Document> documents) {
    const auto is_lenient = [](const Document& document) { return document.dialect().is_lenient; };
    const auto first = std::ranges::find_if(documents, is_lenient);
    if (first == documents.end()) return std::nullopt;
    std::vector<std::string> others;
    for (const Document& document : documents) {
        const std::string& name = document.source().name();
        if (is_lenient(document) && name != first->source().name() && std::ranges::count(others, name) == 0)
            others.push_back(name);
    }
    std::string message = fmt::format("this is not strict {} ({}), so it is read leniently", first->dialect().title,
                                      strict_complaint(*first));
    if (!others.empty()) message += fmt::format(", as {} {}", others.size() == 1 ? "is" : "are", join(others, " and "));
    return Diagnostic{.message = message, .place = {.file = first->source().name()}, .severity = Severity::note};
}

}  // namespace reflectdiff
