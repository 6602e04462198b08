// Finds the syntax of a file. Its name is only a hint: games save JSON as `.sav` and YAML as `.asset`.
//
// Trying each reader until one succeeds would accept damaged files, since almost any text is valid YAML and much broken
// JSON is valid RON. Take `{"hp": tru}`: it is a YAML map, but the user needs to hear that it is broken JSON. So each
// dialect says how likely the text is to be its own, the likeliest reads first, and after a failure another gets its
// turn only if the text shows a sign of its syntax.
//
// The lenient reading of a syntax comes last, and its errors are not shown.
#include "syntax/detect.hpp"

#include <algorithm>
#include <vector>

#include "base/unicode.hpp"
#include "syntax/builder.hpp"
#include "syntax/equality.hpp"
#include "syntax/foreign.hpp"

namespace reflectdiff {
namespace {

struct Candidate {
    const Dialect* dialect;
    Likelihood likelihood;
};

TextClues clues_from(std::string_view body, std::string_view file_name) {
    std::size_t start = 0;
    for (const Syntax syntax : all_syntaxes()) {
        const TriviaRules& trivia = dialect_of(syntax).trivia;
        if (trivia.block_comments != BlockComments::none) start = std::max(start, skip_trivia(trivia, body, 0));
    }
    return {body, body.substr(start), syntax_of_extension(file_name)};
}

std::vector<Candidate> candidates_for(const TextClues& clues) {
    std::vector<Candidate> candidates;
    for (const Syntax syntax : all_syntaxes()) {
        const Candidate candidate{&dialect_of(syntax), dialect_of(syntax).likelihood(clues)};
        if (candidate.likelihood == Likelihood::certain) return {candidate};
        if (candidate.likelihood != Likelihood::none) candidates.push_back(candidate);
    }
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::likelihood);
    return candidates;
}

/// Whether the first of the `remaining` candidates may try a text at which a likelier one stopped with `fault`.
bool gets_a_turn(std::span<const Candidate> remaining, const TextClues& clues, const SyntaxFault& fault) {
    if (!clues.is_bracketed()) return true;
    const auto sign_of = [&](const Candidate& candidate) { return candidate.dialect->sign_in(clues, fault); };
    const Sign own = sign_of(remaining.front());
    return own == Sign::clear ||
           (own == Sign::weak && std::ranges::count(remaining.subspan(1), Sign::clear, sign_of) == 0);
}

Node read_strictly(Syntax syntax, std::string_view body, Arena& arena, Folds* folds) {
    try {
        return dialect_for(syntax, body).read(body, arena, folds);
    } catch (const SyntaxFault& fault) {
        // Each of these explains the failure better than the place where the reader happened to stop.
        refuse_conflict_markers(body);
        if (const auto bad = find_invalid_utf8(body)) {
            throw SyntaxFault{body.data() + *bad, "invalid UTF-8", "save the file as UTF-8, or as UTF-16 with a BOM"};
        }
        throw template_fault(body, fault.where).value_or(fault);
    }
}

/// Nothing if the syntax has no lenient dialect, or if that refuses the text too.
std::optional<Node> try_leniently(Syntax syntax, const TextClues& clues, Arena& arena, Folds* folds) {
    const Dialect* dialect = lenient_dialect_of(syntax);
    if (!dialect || dialect->likelihood(clues) == Likelihood::none) return std::nullopt;
    try {
        return dialect->read(clues.body, arena, folds);
    } catch (const SyntaxFault&) {
        return std::nullopt;
    }
}

std::optional<Node> try_leniently(std::span<const Candidate> candidates, const TextClues& clues, Arena& arena,
                                  Folds* folds) {
    for (const Candidate& candidate : candidates) {
        if (std::optional<Node> root = try_leniently(candidate.dialect->id.syntax(), clues, arena, folds)) return root;
    }
    return std::nullopt;
}

void refuse_foreign_file(std::string_view body) {
    if (std::optional<SyntaxFault> fault = foreign_file_fault(body)) throw SyntaxFault(std::move(*fault));
}

}  // namespace

Node read_as(Syntax syntax, std::string_view body, Arena& arena, Folds* folds) {
    refuse_foreign_file(body);
    try {
        return read_strictly(syntax, body, arena, folds);
    } catch (const SyntaxFault&) {
        if (const std::optional<Node> root = try_leniently(syntax, clues_from(body, {}), arena, folds)) return *root;
        throw;
    }
}

Node read_any_syntax(std::string_view body, std::string_view file_name, Arena& arena, Folds* folds) {
    refuse_foreign_file(body);
    const TextClues clues = clues_from(body, file_name);
    const std::vector<Candidate> candidates = candidates_for(clues);
    const bool first_error_stands = candidates.front().likelihood >= Likelihood::probable;
    std::optional<SyntaxFault> best;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        const auto [dialect, likelihood] = candidates[i];
        if (best && !gets_a_turn(std::span(candidates).subspan(i), clues, *best)) continue;
        try {
            const Node root = read_strictly(dialect->id.syntax(), body, arena, folds);
            if (!best || likelihood != Likelihood::last_resort) return root;
            // `{hp:1}` is valid YAML too, but there `hp:1` is a key with no value.
            const std::optional<Node> lenient = try_leniently(candidates, clues, arena, folds);
            if (lenient && !same_value(*lenient, root)) return *lenient;
            if (dialect->is_plausible(root, clues)) return root;
        } catch (const SyntaxFault& fault) {
            if (!best || (!first_error_stands && fault.where > best->where)) best = fault;
        }
        arena.rewind({});
    }
    if (const std::optional<Node> root = try_leniently(candidates, clues, arena, folds)) return *root;
    throw SyntaxFault(*best);
}

}  // namespace reflectdiff
