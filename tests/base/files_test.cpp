#include "base/files.hpp"

#include <array>

#include <boost/test/unit_test.hpp>

#include "base/source.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

BOOST_FIXTURE_TEST_SUITE(files, Sandbox)

BOOST_AUTO_TEST_CASE(several_files_are_replaced_together_or_not_at_all) {
    write("a", "old");
    BOOST_TEST(error_of([&] {
                   write_atomically(std::array<FileContent, 2>{{{path("a"), "1"}, {path("no/b"), "2"}}});
               }).ends_with("no/b: error: cannot write: No such file or directory\n"));
    BOOST_TEST(run("ls -A; cat a").out == "a\nold");
    write_atomically(std::array<FileContent, 2>{{{path("a"), "1"}, {path("b"), "2"}}});
    BOOST_TEST(run("ls -A; cat a b").out == "a\nb\n12");
}

BOOST_AUTO_TEST_CASE(a_missing_folder_is_named) {
    BOOST_TEST(error_of([] { write_atomically("/no/such/folder/a", "x"); }) ==
               "/no/such/folder/a: error: cannot write: No such file or directory\n");
}

BOOST_AUTO_TEST_CASE(a_file_of_four_gibibytes_is_refused_unread) {
    run("truncate -s 4G big.json");
    BOOST_TEST(error_of([&] {
                   return Source::open(path("big.json"));
               }).ends_with("error: the file size limit is reached: a file must be smaller than 4 GiB\n"));
}

BOOST_AUTO_TEST_CASE(utf16_is_decoded_and_written_back) {
    const std::string bytes("\xFF\xFE\xE9\x00\x3D\xD8\x00\xDE", 8);
    const Source source("a", bytes);
    BOOST_TEST(source.body() == "é😀");
    BOOST_TEST(source.bytes() == bytes);
}

BOOST_AUTO_TEST_CASE(a_place_counts_characters_and_shows_its_line) {
    const Source source("a.yaml", "x: 1\r\né: [oops]\r\n");
    BOOST_TEST(error_of([&] { throw source.error({11, 15}, "bad", "mend it"); }) ==
               "a.yaml:2:5: error: bad\n"
               "    2 | é: [oops]\n"
               "      |     ^~~~\n"
               "  hint: mend it\n");
}

BOOST_AUTO_TEST_CASE(a_line_index_agrees_with_counting_on_long_lines) {
    std::string text = "\xEF\xBB\xBF";
    for (int i = 0; i < 600; ++i) text += i == 300 ? "\n" : "é.";
    const Source source("a", text);
    const LineIndex index(source);
    for (std::size_t at = 0; at <= text.size(); ++at)
        BOOST_REQUIRE(index.place({at, at}).column == source.place({at, at}).column);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
