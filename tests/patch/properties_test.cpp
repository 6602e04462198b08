#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "diff/walk.hpp"
#include "merge/merge.hpp"
#include "patch/apply.hpp"
#include "patch/compose.hpp"
#include "patch/format.hpp"
#include "patch/standard.hpp"
#include "support/markers.hpp"
#include "support/samples.hpp"
#include "support/shorthand.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(properties)

/// Three versions of one value, each a few edits from the one that it came from.
struct Case {
    explicit Case(std::uint64_t case_seed, bool branches = false)
        : seed(case_seed),
          dice(seed),
          syntax(static_cast<Syntax>(seed % 3)),
          a(random_sample(dice)),
          b(mutated(a, dice)),
          c(mutated(branches ? a : b, dice)),
          layout(dice.below(1'000'000)),
          first(render(a, syntax, layout)),
          second(render(b, syntax, dice.one_in(4) ? layout + 1 : layout)),
          third(render(c, syntax, layout)) {}

    std::uint64_t seed;
    Dice dice;
    Syntax syntax;
    Sample a, b, c;
    std::uint64_t layout;
    Document first, second, third;
};

/// `check` returns what went wrong, or nothing.
void for_all_cases(std::uint64_t count, bool branches, const std::function<std::string(Case&)>& check) {
    for (std::uint64_t seed = 0, failures = 0; seed < case_count(count) && failures < 3; ++seed) {
        Case sample(seed, branches);
        std::string fault;
        try {
            fault = check(sample);
        } catch (const std::exception& error) {
            fault = error.what();
        }
        failures += fault.empty() ? 0 : 1;
        BOOST_TEST(fault.empty(), "seed " << seed << ": " << fault << "\n==== first\n"
                                          << text_of(sample.first) << "\n==== second\n"
                                          << text_of(sample.second) << "\n==== third\n"
                                          << text_of(sample.third));
    }
}

std::string unless_it_gives(const PatchScript& script, const Document& from, const Sample& wanted,
                            const std::string& what) {
    const Document result = apply(script, from);
    return values_of(result) == wanted.canonical() ? ""
                                                   : what + " gave\n" + text_of(result) + '\n' + write_patch(script);
}

BOOST_AUTO_TEST_CASE(a_patch_gives_the_new_values_and_its_reverse_the_old) {
    for_all_cases(3000, false, [](Case& c) {
        if (values_of(c.first) != c.a.canonical()) return std::string("misread");
        const Comparison comparison = compared(c.first, c.second);
        if (comparison.differs() != (c.a.canonical() != c.b.canonical())) return std::string("wrong verdict");
        const PatchScript script = patch_of(comparison);
        return unless_it_gives(script, c.first, c.b, "apply") +
               unless_it_gives(inverse(script), c.second, c.a, "reverse") +
               unless_it_gives(stored(inverse(script)), apply(script, c.first), c.a, "reverse of the result") +
               unless_it_gives(stored(one_way(script)), c.first, c.b, "one-way");
    });
}

BOOST_AUTO_TEST_CASE(a_patch_serves_the_same_values_in_another_layout_or_syntax) {
    for_all_cases(1500, false, [](Case& c) {
        const bool crosses = c.syntax != Syntax::ron && c.b.values.size() > 1;
        const Syntax other = crosses ? c.dice.pick({Syntax::json, Syntax::yaml}) : c.syntax;
        const Document target = render(c.a, other, c.layout + 7);
        const auto is_stream = [](const Document& file) { return file.root().form() == Form::stream; };
        if (is_stream(target) != is_stream(c.first)) return std::string();
        return unless_it_gives(patch_of(compared(c.first, c.second)), target, c.b, "elsewhere") +
               unless_it_gives(patch_of(compared(c.first, render(c.b, other, c.layout))), c.first, c.b, "across");
    });
}

BOOST_AUTO_TEST_CASE(bytes_outside_the_changed_containers_stay) {
    for_all_cases(1500, false, [](Case& c) {
        const Comparison comparison = compared(c.first, c.second);
        const std::string before = text_of(c.first);
        // Writing out an alias is an edit of a value that does not change.
        if (!comparison.change || contains(before, '&') || comparison.change->op != Change::Op::descend ||
            comparison.as_streams)
            return std::string();
        std::vector<bool> may_change(before.size());
        visit_leaves(comparison, [&](const Visit& visit) {
            const bool is_edit = visit.change.op == Change::Op::modify || visit.change.op == Change::Op::replace;
            const Node& node = is_edit && !visit.change.before->is_container() && !visit.change.after->is_container()
                                   ? *visit.change.before
                                   : *visit.parent->change.before;
            Span span = c.first.span_of(node);
            if (c.syntax == Syntax::yaml)
                span = {before.find_last_not_of(" \r\n", span.begin - 1) + 1,
                        std::min(before.find('\n', span.end), before.size() - 1) + 1};
            if (node.form() == Form::block) span.begin = before.find_last_of(":-", span.begin - 1) + 1;
            if (span.begin > c.first.span_of(node).begin || &node == &c.first.root()) span.begin = 0;
            std::fill(may_change.begin() + static_cast<std::ptrdiff_t>(std::min(span.begin, span.end)),
                      may_change.begin() + static_cast<std::ptrdiff_t>(span.end), true);
        });
        const std::string after = text_of(apply(patch_of(comparison), c.first));
        const bool has_moves = comparison.changes().moved > 0;
        for (std::size_t begin = 0, end = 0, found = 0; begin < before.size(); begin = end + 1) {
            for (end = begin; end < before.size() && !may_change[end];) ++end;
            found = after.find(before.substr(begin, end - begin), has_moves ? 0 : found);
            if (found == std::string::npos) return "lost '" + before.substr(begin, end - begin) + "' from\n" + after;
        }
        return std::string();
    });
}

BOOST_AUTO_TEST_CASE(options_leave_nothing_that_they_would_still_report) {
    for_all_cases(1500, false, [](Case& c) {
        Options options;
        if (c.dice.one_in(2)) options.unordered = {c.dice.pick<const char*>({"**", "*", "."})};
        if (c.dice.one_in(2)) options.ignore = {c.dice.pick<const char*>({"**.a", "**.v", "hp"})};
        if (c.dice.one_in(3)) options.keys = {c.dice.pick<const char*>({"**=id", "*=a,b", ".=v"})};
        if (c.dice.one_in(4)) options.tolerance = "1";
        const PatchScript script = patch_of(compared(c.first, c.second, options));
        const Document result = apply(script, c.first);
        const Comparison rest = compared(result, c.second, options);
        if (rest.differs()) return "left over: " + changes_of(rest) + write_patch(script);
        // A tolerance leaves small changes out of the patch, but what is in it must be undone exactly.
        options.tolerance.clear();
        const Comparison back = compared(apply(inverse(script), result), c.first, options);
        return back.differs() ? "not undone: " + changes_of(back) + write_patch(script) : "";
    });
}

BOOST_AUTO_TEST_CASE(inverting_twice_is_the_identity) {
    for_all_cases(1000, false, [](Case& c) {
        const PatchScript script = patch_of(compared(c.first, c.second));
        const std::string twice = write_patch(inverse(stored(inverse(script))));
        return twice == write_patch(script) ? "" : write_patch(script) + twice;
    });
}

BOOST_AUTO_TEST_CASE(a_composed_patch_acts_as_one_then_the_other) {
    for_all_cases(3000, false, [](Case& c) {
        const PatchScript p = patch_of(compared(c.first, c.second));
        const PatchScript both = stored(compose(p, patch_of(compared(c.second, c.third))));
        const PatchScript nothing = compose(p, inverse(p));
        return unless_it_gives(both, c.first, c.c, "composed") +
               unless_it_gives(inverse(both), c.third, c.a, "composed, reversed") +
               (nothing.stages.empty() ? "" : "did not cancel: " + write_patch(nothing));
    });
}

BOOST_AUTO_TEST_CASE(json_patch_gives_the_new_values) {
    for_all_cases(1500, false, [](Case& c) {
        const auto is_stream = [](const Document& file) { return file.root().form() == Form::stream; };
        if (c.syntax == Syntax::ron || is_stream(c.first) || is_stream(c.second)) return std::string();
        const std::string patch = write_json_patch(compared(c.first, c.second));
        return values_of(apply_json_patch(document(patch), c.first)) == c.b.canonical() ? "" : patch;
    });
}

MergeResult merged(const Document& base, const Document& ours, const Document& theirs,
                   std::optional<Side> prefer = {}) {
    return merge({base, ours, theirs}, std::make_shared<Reflector>(), {.prefer = prefer});
}

std::string values_in(const std::string& text, Syntax syntax) {
    return values_of(Document::parse(Source("merged", text), syntax));
}

BOOST_AUTO_TEST_CASE(merging_with_an_unchanged_side_gives_the_other) {
    for_all_cases(1500, true, [](Case& c) {
        const auto written = [&](const Sample& sample, std::uint64_t layout) {
            return render(sample, c.syntax, c.layout + layout, Respelling::meaningless);
        };
        const Document base = written(c.a, 0);
        const Document changed = written(c.b, c.dice.one_in(4) ? 1 : 0);
        // In another layout, so that the bytes do not give it away.
        const Document same = written(c.a, 3);
        if ((same.root().form() == Form::stream) != (base.root().form() == Form::stream)) return std::string();
        for (const MergeResult& result :
             {merged(base, changed, same), merged(base, same, changed), merged(base, changed, written(c.b, 0))}) {
            if (!result.is_clean() || values_in(result.bytes, c.syntax) != c.b.canonical())
                return "merged to\n" + result.bytes;
        }
        return std::string();
    });
}

BOOST_AUTO_TEST_CASE(a_merge_does_not_depend_on_which_side_is_which) {
    for_all_cases(2000, true, [](Case& c) {
        const MergeResult forth = merged(c.first, c.second, c.third);
        const MergeResult back = merged(c.first, c.third, c.second);
        const auto says = [&](std::string_view words) {
            const auto has_them = [&](const Diagnostic& message) { return contains(message.message, words); };
            return std::ranges::any_of(forth.messages, has_them) || std::ranges::any_of(back.messages, has_them);
        };
        if (says("would not hold")) return "the audit failed:\n" + forth.bytes;
        // An alias that is written out no longer follows its anchor, and whether it must be depends on ours' layout.
        if (says("an alias would have lost its anchor")) return std::string();
        if (forth.is_clean() != back.is_clean()) return "only one is clean:\n" + forth.bytes + "\n----\n" + back.bytes;
        if (forth.is_clean()) {
            const auto parsed = [&](const MergeResult& result) {
                return Document::parse(Source("merged", result.bytes), c.syntax);
            };
            return compared(parsed(forth), parsed(back), {.unordered = {"**"}}).differs()
                       ? forth.bytes + "\n----\n" + back.bytes
                       : "";
        }
        const MergeResult with_base = merge({c.first, c.second, c.third}, std::make_shared<Reflector>(),
                                            {.conflict_style = ConflictStyle::diff3});
        for (const Side side : {Side::ours, Side::theirs}) {
            if (values_in(keeping(with_base.bytes, side), c.syntax) != values_in(keeping(forth.bytes, side), c.syntax))
                return "other sides with the base shown:\n" + with_base.bytes;
            if (values_in(keeping(forth.bytes, side), c.syntax) !=
                values_in(merged(c.first, c.second, c.third, side).bytes, c.syntax))
                return "wrong markers:\n" + forth.bytes;
        }
        return std::string();
    });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
