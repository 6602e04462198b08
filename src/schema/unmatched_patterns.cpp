// Whether a pattern matches is decided by the RuleSet that the comparison uses, so the two cannot disagree. To keep a
// large file folded, a first search enters only values whose text holds the pattern's next literal word: for
// `**.boss.hp` that is `boss`, and then `hp`. An escape or an alias can hide a word, so if that search finds nothing, a
// second one enters every value.
#include "schema/unmatched_patterns.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "base/text.hpp"
#include "reflect/rules.hpp"
#include "syntax/keys.hpp"

namespace reflectdiff {
namespace {

/// A key that a pattern names, or the value in one of its conditions.
struct LiteralWord {
    std::string text;
    bool is_key = false;
};

std::vector<LiteralWord> literal_words(const Path& pattern) {
    std::vector<LiteralWord> words;
    for (const Step& step : pattern) {
        if (step.kind == Step::Kind::key) words.push_back({step.name, true});
        if (step.kind == Step::Kind::where && !step.where.empty())
            words.push_back({replace_all(step.where.front().value, "\"", "")});
    }
    return words;
}

class PatternSearch {
public:
    /// Is given each match, and returns whether to stop there.
    using Visitor = std::function<bool(const Node&)>;

    PatternSearch(const Path& pattern, Visitor visit) : visit_(std::move(visit)) {
        rules_.add({pattern, {.only = true}});
    }

    /// Whether the visitor stopped the search. Only values that hold `words` in turn are entered.
    [[nodiscard]] bool run(std::span<const Document> documents, std::span<const LiteralWord> words = {}) const {
        const bool as_stream = std::ranges::any_of(
            documents, [](const Document& document) { return document.root().form() == Form::stream; });
        return std::ranges::any_of(documents, [&](const Document& document) {
            return enter(document.root(as_stream), *rules_.start(), words);
        });
    }

private:
    [[nodiscard]] bool enter(const Node& node, const RuleState& state, std::span<const LiteralWord> words) const {
        if (state.attributes.only && visit_(node)) return true;
        if (!node.is_container() || !state.reaches_only) return false;
        const ScopedUnfold container(node);
        std::string scratch;
        for (std::size_t i = 0; i < container->size(); ++i) {
            const Node& child = container->value(i);
            bool passes_word = false;
            if (!words.empty()) {
                const LiteralWord& word = words.front();
                const bool is_named = container->is_map() && key_name(container->key(i), scratch) == word.text;
                if (!is_named && !contains(child.source(), word.text)) continue;
                passes_word = word.is_key ? is_named : container->is_list();
            }
            const RuleState* next = rules_.next(state, *container, i, i);
            if (next && enter(child, *next, words.subspan(passes_word ? 1 : 0))) return true;
        }
        return false;
    }

    RuleSet rules_;
    Visitor visit_;
};

bool matches_in(const Path& pattern, std::span<const Document> documents) {
    const PatternSearch search(pattern, [](const Node&) { return true; });
    const std::vector<LiteralWord> words = literal_words(pattern);
    return search.run(documents, words) || (!words.empty() && search.run(documents));
}

/// The keys of the maps that `pattern` matches.
std::vector<std::string> keys_under(const Path& pattern, std::span<const Document> documents) {
    constexpr std::size_t most_keys = 10'000;
    std::set<std::string> keys;
    const PatternSearch search(pattern, [&](const Node& node) {
        if (!node.is_map()) return false;
        const ScopedUnfold map(node);
        for (std::size_t i = 0; i < map->size() && keys.size() < most_keys; ++i) keys.insert(key_name(map->key(i)));
        return keys.size() == most_keys;
    });
    std::ignore = search.run(documents);
    return {keys.begin(), keys.end()};
}

/// Looks for a key near the first step that leads nowhere, and else for the whole pattern deeper in the file.
std::string suggest_for(const Path& pattern, std::span<const Document> documents) {
    if (pattern.empty()) return {};
    Path reached(pattern.begin(), pattern.end() - 1);
    while (!reached.empty() && !matches_in(reached, documents)) reached.pop_back();
    if (const Step& failing = pattern[reached.size()]; failing.kind == Step::Kind::key) {
        const std::string near = did_you_mean(failing.name, keys_under(reached, documents));
        if (!near.empty()) return pattern.size() == 1 ? near : fmt::format("in place of '{}', {}", failing.name, near);
    }
    if (pattern.front().kind == Step::Kind::any_depth) return {};
    Path anywhere{Step{.kind = Step::Kind::any_depth}};
    anywhere.insert(anywhere.end(), pattern.begin(), pattern.end());
    return matches_in(anywhere, documents) ? fmt::format("did you mean '{}'?", to_string(anywhere)) : "";
}

}  // namespace

UnmatchedPatterns::UnmatchedPatterns(const Options& options) {
    for (const std::string& key : options.keys) {
        const std::string lists = key.substr(0, key.rfind('='));
        Path elements = lists.empty() ? Path() : parse_path(lists, "--key");
        if (!lists.empty()) patterns_.push_back({"--key", lists, elements});
        // Of several fields some may well be absent, but a lone one that no element has tells none apart.
        if (lists == key || contains(key.substr(lists.size()), ',')) continue;
        const Path field = parse_key_field(trim(std::string_view(key).substr(lists.size() + 1)), "--key");
        if (!std::ranges::all_of(field, [](const Step& step) { return step.kind == Step::Kind::key; })) continue;
        elements.push_back({.kind = Step::Kind::any_index});
        Path values = elements;
        values.insert(values.end(), field.begin(), field.end());
        patterns_.push_back({"--key", key, std::move(values), std::move(elements)});
    }
    const auto add = [&](const std::string& option, const std::vector<std::string>& texts) {
        for (const std::string& text : texts) patterns_.push_back({option, text, parse_path(text, option)});
    };
    add("--unordered", options.unordered);
    add("--ignore", options.ignore);
    add("--only", options.only);
}

void UnmatchedPatterns::look_in(std::span<const Document> documents) {
    std::erase_if(patterns_, [&](const Pattern& pattern) { return matches_in(pattern.path, documents); });
    for (Pattern& pattern : patterns_) {
        if (pattern.needs && matches_in(*pattern.needs, documents)) pattern.needs.reset();
        if (!pattern.needs && pattern.hint.empty()) pattern.hint = suggest_for(pattern.path, documents);
    }
}

std::vector<Diagnostic> UnmatchedPatterns::warnings(std::string_view where) const {
    std::vector<Diagnostic> warnings;
    warnings.reserve(patterns_.size());
    for (const Pattern& pattern : patterns_) {
        if (pattern.needs) continue;
        warnings.push_back(
            {.message = fmt::format("{} '{}' matches nothing in {}", pattern.option, pattern.text, where),
             .hint = pattern.hint,
             .severity = Severity::warning});
    }
    return warnings;
}

}  // namespace reflectdiff
