// The Markdown report is judged by what cmark-gfm, GitHub's own renderer, makes of it.
#include <cstdio>

#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

struct MarkdownSandbox : Sandbox {
    /// Marks the test as skipped if there is none; return then.
    [[nodiscard]] bool has_renderer() const {
        const bool found = run("command -v cmark-gfm").status == 0;
        if (!found) std::puts("SKIPPED: there is no cmark-gfm on the PATH");
        return found;
    }

    /// What a Python program prints. Its `render()` runs rdiff on the folders `a` and `b`, and gives the Markdown, the
    /// elements of the rendered page, and each run of text with the element that it is in.
    [[nodiscard]] std::string python(std::string_view program) const {
        write("check.py", R"(
import json, os, subprocess
from html.parser import HTMLParser

def save(path, value):
    os.makedirs(os.path.dirname(path), exist_ok=True)
    json.dump(value, open(path, "w"))

def render(*options):
    markdown = subprocess.run(["rdiff", "a", "b", "--format", "markdown", *options], capture_output=True).stdout
    extensions = "-e table -e autolink -e strikethrough -e tasklist -e footnotes".split()
    html = subprocess.run(["cmark-gfm", "--unsafe", *extensions], input=markdown, capture_output=True).stdout
    tags, texts, open_tags, page = [], [], [], HTMLParser()
    page.handle_starttag = lambda tag, _: (tags.append(tag), open_tags.append(tag))
    def close(tag):
        assert open_tags.pop() == tag
    page.handle_endtag = close
    page.handle_data = lambda text: text.strip() and texts.append((open_tags[-1], text))
    page.feed(html.decode())
    assert not open_tags
    return markdown, tags, texts
)" + std::string(program));
        return run("python3 -X utf8 check.py 2>&1").out;
    }
};

BOOST_FIXTURE_TEST_SUITE(markdown, MarkdownSandbox)

BOOST_AUTO_TEST_CASE(the_summary_comes_first_and_the_detail_is_folded) {
    const Outcome outcome = run(R"(mkdir a b; cp $TESTDATA/world/old.json a/w.json; cp $TESTDATA/world/new.json b/w.json
        echo 1 > a/i.png; echo 2 > b/i.png; echo '{"hp": 3}' > b/rat.json
        rdiff a b --format markdown --only 'units[id=4]' --only hp --key units=id)");
    BOOST_TEST(outcome.status == 1);
    BOOST_TEST(outcome.out == R"(### `a` → `b`

3 of 3 files differ

| File | Changes |
|---|---|
| `w.json` | 2 changes: 2 modified |
| `rat.json` | added |
| `i.png` | differs, and is not JSON, YAML or RON |

<details><summary><code>w.json</code>: 2 changes: 2 modified</summary>

```diff
  units[id=4] (Goblin)
!   .health.current: 30 -> 9
!   .state: "Idle" -> {Fleeing: 2.5}
```

</details>

<details><summary><code>rat.json</code>: added</summary>

```diff
+ hp: 3
```

</details>
)");
}

BOOST_AUTO_TEST_CASE(equal_files_give_a_comment_that_says_so) {
    BOOST_TEST(run("echo 1 > a.json; rdiff a.json a.json --format markdown; echo $?").out ==
               "### `a.json` → `a.json`\n\nNo changes\n0\n");
}

BOOST_AUTO_TEST_CASE(names_keys_and_values_stay_text) {
    if (!has_renderer()) return;
    BOOST_TEST(python(R"py(
odd = ["`", "`` x ``", "````", "~~~", "a|b", "a\\|b", "a\\", "<img src=x>", "<!--", "&amp;", "[a](b)", "![a](b)",
       "**b** _i_ ~~s~~", "# h", "www.example.com", "a@example.com", "@team", ":smile:", "$x$", " padded ", "[^1]",
       "x\n\n```\n# h\n<b>", "\x1b[2J\r\u202e"]
for text in odd:
    for side in "ab":
        save(f"{side}/{text}.json", {text: text + side, "long": f"one\n{text}\n{side}</details>\n```\n{side}{text}\n",
                                     "units": [{"id": 1, "name": text, "hp": side}]})
    save(f"b/only/{text}", [text])
    save(f"a/bad/{text}.yaml", {})
    os.makedirs("b/bad", exist_ok=True)
    open(f"b/bad/{text}.yaml", "w").write("a: *" + text)
markdown, tags, texts = render()
print(sorted(set(tags)))
print(tags.count("td") // 2 == tags.count("tr") - 2 == 3 * len(odd), tags.count("pre") == 2 * len(odd))
code = [text for tag, text in texts if tag == "code"]
print([text for text in odd if text.isprintable() and (code.count(text + ".json") != 2 or code.count("only/" + text) != 2)])
print([text for tag, text in texts if tag != "code" and any(c in text for c in "`|<@$#*[")])
print(all(line.isprintable() for line in markdown.decode().split("\n")))
)py") == "['code', 'details', 'h3', 'p', 'pre', 'summary', 'table', 'tbody', 'td', 'th', 'thead', 'tr']\n"
         "True True\n[]\n[]\nTrue\n");
}

BOOST_AUTO_TEST_CASE(a_huge_change_fits_a_comment_and_leaves_room_for_a_small_one) {
    if (!has_renderer()) return;
    BOOST_TEST(python(R"py(
for n, side in enumerate("ab"):
    save(f"{side}/huge.json", {f"é{i}": i + n for i in range(10000)})
    save(f"{side}/long.json", {"text": side * 200000, "ticks": "`" * 1000 + side})
    save(f"{side}/small.json", {"hp": n})
for options in [], ["--all"]:
    markdown, tags, texts = render(*options)
    huge, long, small = [text for tag, text in texts if tag == "code" and "\n" in text]
    *shown, rest = huge.splitlines()
    print(60000 < len(markdown) <= 65000, len(shown) + int(rest.split()[2].replace(",", "")), small, end="")
print(markdown.decode().splitlines()[-1])
)py") == "True 10000 ! hp: 0 -> 1\nTrue 10000 ! hp: 0 -> 1\n"
         "To fit a comment, the changes of 1 file are cut short. `--format html` shows them all.\n");
}

BOOST_AUTO_TEST_CASE(a_thousand_files_fit_a_comment_and_all_are_counted) {
    if (!has_renderer()) return;
    BOOST_TEST(python(R"py(
for n, side in enumerate("ab"):
    for i in range(1000):
        save(f"{side}/{'<&' * 40}{i}.json", {f"key{k}": k + n for k in range(i % 50 + 1)})
markdown, tags, texts = render()
not_listed = next(int(text.split()[1]) for tag, text in texts if tag == "td" and text.startswith("and "))
left_out = int(markdown.decode().splitlines()[-1].split(" files are left out")[0].split()[-1])
print(len(markdown) <= 65000, tags.count("tr") - 3 + not_listed, tags.count("pre") + left_out)
)py") == "True 1000 1000\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
