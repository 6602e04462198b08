// Holds the README and the manual, and the example world that they use, to the programs.
#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "support/folders.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

BOOST_FIXTURE_TEST_SUITE(manual, Sandbox)

struct Example {
    std::string command;
    std::string output{};
};

std::string page_of(const std::string& program) {
    return read_file(project_folder() / "man" / (program + ".1.md"));
}

/// Each indented line that starts with `$`, continued by those that start with `>`, and the indented lines below them.
std::vector<Example> examples_in(std::string_view page) {
    std::vector<Example> examples;
    bool is_output = false;
    for (const std::string_view line : split(page, '\n')) {
        if (line.starts_with("    $ ")) {
            examples.push_back({std::string(line.substr(6))});
            is_output = true;
        } else if (is_output && line.starts_with("    > ") && examples.back().output.empty()) {
            examples.back().command.append("\n").append(line.substr(6));
        } else if (is_output && (line.empty() || line.starts_with("    "))) {
            examples.back().output.append(line.substr(line.empty() ? 0 : 4)).append("\n");
        } else {
            is_output = false;
        }
    }
    return examples;
}

/// Types the examples into one shell, which starts in `folder` of a fresh tree with a copy of testdata/.
void check_examples(std::string_view page, const std::string& folder) {
    const std::vector<Example> examples = examples_in(page);
    BOOST_TEST_REQUIRE(!examples.empty());
    std::string script =
        "exec 2>&1; unset ${!GIT_*}; export LC_ALL=C HOME=$PWD XDG_CONFIG_HOME= GIT_CONFIG_NOSYSTEM=1 "
        "GIT_{AUTHOR,COMMITTER}_{NAME=test,EMAIL=test@example.com}; cp -r $TESTDATA . && cd " +
        folder + '\n';
    for (const Example& example : examples) script += example.command + "\nprintf '\\036'\n";
    const std::string printed = Sandbox().run(script).out;
    const std::vector<std::string_view> outputs = split(printed, '\036');
    BOOST_TEST_REQUIRE(outputs.size() == examples.size() + 1, printed);
    for (std::size_t i = 0; i < examples.size(); ++i) {
        BOOST_TEST_INFO(examples[i].command);
        BOOST_TEST(trim(outputs[i]) == trim(examples[i].output));
    }
}

BOOST_AUTO_TEST_CASE(the_readme_shows_what_its_examples_print) {
    check_examples(read_file(project_folder() / "README.md"), ".");
}

BOOST_AUTO_TEST_CASE(the_pages_of_rdiff_and_rpatch_show_what_their_examples_print) {
    for (const char* program : {"rdiff", "rpatch"}) check_examples(page_of(program), "testdata/world");
}

BOOST_AUTO_TEST_CASE(the_pages_on_patches_and_merges_show_what_their_examples_print) {
    for (const char* page :
         {"man/reflectdiff-patch.5.md", "man/reflectdiff-merge.7.md", "man/reflectdiff-migration.7.md"})
        check_examples(read_file(project_folder() / page), ".");
}

BOOST_AUTO_TEST_CASE(each_job_of_the_guide_works_by_itself_as_shown) {
    const std::string guide = replace_all(read_file(project_folder() / "man/reflectdiff-guide.7.md"), "\n# ", "\036");
    std::size_t jobs = 0;
    for (const std::string_view section : split(guide, '\036')) {
        if (!contains(section, "\n    $ ")) continue;
        check_examples(section, "testdata");
        ++jobs;
    }
    BOOST_TEST(jobs == 7U);
}

BOOST_AUTO_TEST_CASE(every_option_is_on_its_page) {
    const std::string options = " | grep -oE -- '--[a-z-]+' | sort -u";
    for (const auto& [program, help] :
         {std::pair<std::string, std::string>("rdiff", "rdiff --help"),
          {"rpatch",
           "for c in apply show invert compose convert merge resolve record undo redo log git-setup git-replay; do "
           "rpatch $c -h; done"}}) {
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
