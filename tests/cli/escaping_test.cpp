// A user's text may hold anything. It must neither steer a terminal nor become markup, in any output.
#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

struct EscapingSandbox : Sandbox {
    /// ESC, CR, LF, NUL, DEL, a C1 control, direction marks, a character that XML forbids, and every kind of markup.
    static constexpr std::string_view in_json =
        R"(q\u001b[2J\r\n::error::\u0000\u007f\u009b\u202e\u200f\uffff<b a='&amp;'>\"\\]]>%0A{0}[a](b))";
    /// What a file name or an argument can hold of that, and invalid UTF-8.
    static constexpr std::string_view in_shell = R"($'q\e[2J\r\n\x7f\xc2\x9b\xe2\x80\xae\xff<b>,')";

    void write_with_controls(const std::string& name, std::string_view text) const {
        write(name, replace_all(text, "@", in_json));
    }

    /// Runs the commands with $N set to the odd name, and keeps what the `n`th prints on both streams in `n.out`.
    /// Each must show the escape of ESC, and none anything that is not printable.
    void expect_escapes(const std::vector<std::string>& commands) const {
        for (std::size_t n = 0; n < commands.size(); ++n) {
            const std::string out = run(with_name("exec 2>&1; " + commands[n])).out;
            write(std::to_string(n) + ".out", out);
            BOOST_TEST(contains(lower_case(out), "u001b"), commands[n] << " prints " << printable(out));
            for (const std::string_view line : split(out, '\n'))
                BOOST_TEST((printable(line) == line), commands[n] << " prints " << printable(line));
        }
    }

    static std::string with_name(const std::string& command) { return "N=" + std::string(in_shell) + "; " + command; }

    /// What a Python program prints on both streams. It has the odd text as `odd`.
    [[nodiscard]] std::string python(std::string_view program) const {
        write("check.py", "import json\nodd = \"" + std::string(in_json) + "\"\n" + std::string(program));
        return run("python3 -X utf8 check.py 2>&1").out;
    }
};

BOOST_FIXTURE_TEST_SUITE(escaping, EscapingSandbox)

BOOST_AUTO_TEST_CASE(keys_values_labels_and_file_names_in_diffs_patches_and_merges) {
    for (const std::string n : {"1", "2", "3"})
        write_with_controls(n, replace_all(R"({"@": "@#", "units": [{"id": 1, "name": "@", "hp": #}]})", "#", n));
    run(with_name(R"(mkdir a b; cp 1 "$N"; cp 1 "a/$N"; cp 2 "b/$N"; cp 2 "b/$N$N"; rdiff 1 2 -o p)"));
    expect_escapes(
        {R"(rdiff "$N" 2 --format json)", R"(rdiff "$N" 2 --format html)", "rdiff a b --format json", R"(rdiff "$N" 2)",
         "rdiff 1 2 --all", "rdiff 1 2 --format stat", "rdiff 1 2 --format tree", "rdiff a b", "rpatch show p",
         "rpatch apply 3 p", R"(rpatch merge 1 2 3 --name "$N" -o merged)",
         R"(rpatch record "$N" -m "$N"; cp 2 "$N"; rpatch record "$N"; rpatch undo "$N"; rpatch log -p "$N")",
         R"(rschema validate "$N" --type 'Map<String, u8>')"});
    BOOST_TEST(python(R"(
from html.parser import HTMLParser
change = json.load(open("0.out"))["changes"][0]
print(change["path"] == [odd], change["new"] == odd + "2")
tags, texts = set(), []
page = HTMLParser()
page.handle_starttag, page.handle_data = lambda tag, _: tags.add(tag), texts.append
page.feed(open("1.out").read())
print("b" in tags, "<b a='&amp;'>" in "".join(texts))
print(json.load(open("2.out"))["files"][0]["file"] == "q\x1b[2J\r\n\x7f\x9b\u202e\ufffd<b>,")
)") == "True True\nFalse True\nTrue\n");
}

BOOST_AUTO_TEST_CASE(the_id_of_a_despawned_entity_that_another_has_taken) {
    write("s.yaml", "rules: [{path: entities, defines: entities}]");
    write("a.ron", "(entities: {\"a\": (hp: 1, name: \"ann\"), \"q\x1b\u009b\": (mp: 2, kind: \"rock\")})");
    write("b.ron", "(entities: {\"q\x1b\u009b\": (hp: 1, name: \"ann\")})");
    const std::string diff = "rdiff a.ron b.ron --schema s.yaml --match content --format ";
    expect_escapes({diff + "json", diff + "text", diff + "tree", diff + "html"});
    BOOST_TEST(python(R"(print(json.load(open("0.out"))["changes"][0]["path"] == ["entities", "q\x1b\x9b"]))") ==
               "True\n");
}

BOOST_AUTO_TEST_CASE(comments_and_hunks_for_git) {
    write("a.json", "[1] // \x1b[2J\n");
    write("b.json", "[2] /* \x1b[2J\n\u202e */\n");
    write("c.json", "\x1b[2J\xff\r\n");
    const std::string driver = R"(rdiff --git --color never -- "$N" )";
    expect_escapes({driver + "a.json 0 100644 b.json 0 100644", driver + "a.json 0 100644 c.json 0 100644",
                    driver + "/dev/null . . b.json 0 100644", driver});
}

BOOST_AUTO_TEST_CASE(system_schedule_and_component_names_in_every_report) {
    write_with_controls("m.json", R"({"schedules": {"@": {"sets": [{"name": "set @"}], "systems": [
        {"name": "@1", "writes": ["A\u009b\u202e"], "in_set": ["set @"]}, {"name": "@2", "reads": ["A\u009b\u202e"], "after": ["typo @"]}]}}})");
    run(with_name(R"(cp m.json "$N")"));
    const std::string check = R"(rcheck "$N" 2>/dev/null --format )";
    expect_escapes({check + "json", check + "sarif", check + "junit", check + "github", check + "dot", R"(rcheck "$N")",
                    R"(rcheck plan "$N")", R"(rcheck plan "$N" --format json)", R"(rcheck "$N" --write-baseline -)"});
    BOOST_TEST(python(R"(
import xml.etree.ElementTree as xml
print(json.load(open("0.out"))["findings"][0]["systems"] == [odd + "1", odd + "2"])
print('{{0}}[a] (b)' in json.load(open("1.out"))["runs"][0]["results"][0]["message"]["text"])
suites = xml.parse("2.out").getroot()
print([element.tag for element in suites.iter()], "<b a='&amp;'>" in suites[0].get("name"))
print(["%250A" in line for line in open("3.out")])
)") == "True\nTrue\n['testsuites', 'testsuite', 'testcase', 'failure'] True\n[True]\n");
}

BOOST_AUTO_TEST_CASE(arguments_and_excerpts_in_messages) {
    write("bad.json", "{\"a\": \x1b[2J\xff\r\u009b}");
    write_with_controls("key.json", R"({"@": [{"id": 1}]})");
    expect_escapes({R"(rdiff "$N" "$N")", R"(rdiff "--$N")", R"(rdiff a b --format "$N")", R"(rpatch "$N")",
                    R"(rdiff key.json key.json --only "[${N:0:5}")", R"(rschema show "$N")",
                    R"(rsim delta --set "$N=1")", "rdiff bad.json key.json", "rcheck key.json", "rsim reserve key.json",
                    "rschema show key.json", "rsim delta --set ticks=1 --storage hash --replay key.json key.json",
                    "rsim delta --set ticks=1 --storage hash --replay key.json key.json --format html"});
}

BOOST_AUTO_TEST_CASE(a_patched_file_is_escaped_only_on_a_terminal) {
    write("a.ron", "(a: 1,\t// \x1b[2J\r\n)");
    write("b.ron", "(a: 2)");
    BOOST_TEST(run("rdiff a.ron b.ron -o p; rpatch apply a.ron p").out == "(a: 2,\t// \x1b[2J\r\n)");
    const std::string shown = python(R"(
import os, pty, subprocess, tty
try:
    screen, terminal = pty.openpty()
except OSError:
    exit("SKIPPED: there are no pseudo-terminals")
tty.setraw(terminal)
subprocess.run(["rpatch", "apply", "a.ron", "p"], stdout=terminal, check=True)
print(os.read(screen, 99).decode())
)");
    if (shown.starts_with("SKIPPED")) return static_cast<void>(std::puts(shown.c_str()));
    BOOST_TEST(shown == "(a: 2,\t// \\u001b[2J\r\n)\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
