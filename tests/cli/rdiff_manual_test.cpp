// Holds the manual pages of rdiff and rpatch, and the example world that they use, to the programs.
#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "support/folders.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

BOOST_FIXTURE_TEST_SUITE(rdiff_manual, Sandbox)

struct Example {
    std::string command;
    std::string output{};
};

std::string page_of(const std::string& program) {
    return read_file(project_folder() / "man" / (program + ".1.md"));
}

/// Each indented line that starts with `$`, and the indented lines below it.
std::vector<Example> examples_in(const std::string& page) {
    std::vector<Example> examples;
    bool is_output = false;
    for (const std::string_view line : split(page, '\n')) {
        if (line.starts_with("    $ ")) {
            examples.push_back({std::string(line.substr(6))});
            is_output = true;
        } else if (is_output && (line.empty() || line.starts_with("    "))) {
            examples.back().output.append(line.substr(line.empty() ? 0 : 4)).append("\n");
        } else {
            is_output = false;
        }
    }
    return examples;
}

BOOST_AUTO_TEST_CASE(every_example_prints_what_the_page_shows) {
    run("cp $TESTDATA/world/* .");
    for (const std::string program : {"rdiff", "rpatch"}) {
        const std::vector<Example> examples = examples_in(page_of(program));
        BOOST_TEST(examples.size() >= 7U);
        for (const auto& [command, output] : examples) {
            BOOST_TEST_INFO(command);
            BOOST_TEST(trim(run("exec 2>&1; " + command).out) == trim(output));
        }
    }
}

BOOST_AUTO_TEST_CASE(every_option_is_on_its_page) {
    const std::string options = " | grep -oE -- '--[a-z-]+' | sort -u";
    for (const auto& [program, help] :
         {std::pair<std::string, std::string>("rdiff", "rdiff --help"),
          {"rpatch",
           "for c in apply show invert compose convert merge record undo redo log git-setup; do rpatch $c -h; done"}}) {
        const std::string names = run(help + options).out;
        BOOST_TEST(contains(names, "--output\n"));
        for (const std::string_view name : split(trim(names), '\n')) BOOST_TEST(contains(page_of(program), name), name);
    }
}

BOOST_AUTO_TEST_CASE(the_demo_runs_and_leaves_nothing_behind) {
    run("mkdir testdata && cp -r $TESTDATA/world testdata");
    const Outcome outcome = run("bash testdata/world/demo.sh");
    BOOST_TEST(outcome.status == 0);
    BOOST_TEST(outcome.err == "");
    BOOST_TEST(run("ls -A; diff -r testdata/world $TESTDATA/world").out == "testdata\n");
}

BOOST_AUTO_TEST_CASE(the_example_patch_is_the_one_that_rdiff_writes) {
    BOOST_TEST(run("cd $TESTDATA/world && rdiff old.json new.json --schema schema.yaml --format patch").out ==
               read_file(project_folder() / "testdata/world/change.rpatch"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
