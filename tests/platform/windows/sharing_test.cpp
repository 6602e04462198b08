// Files that an editor holds open, and the other ways in which Windows differs.
#include <array>
#include <thread>

#include <boost/test/unit_test.hpp>

#include "base/files.hpp"
#include "base/paths.hpp"
#include "base/platform/process.hpp"
#include "base/platform/windows/calls.hpp"
#include "base/source.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

BOOST_FIXTURE_TEST_SUITE(windows, Sandbox)

/// Opens a file as an editor would, which allows others only what `sharing` says.
platform::OpenFile held(const std::filesystem::path& file, DWORD sharing) {
    return platform::owning(::CreateFileW(file.c_str(), GENERIC_READ, sharing, nullptr, OPEN_EXISTING, 0, nullptr));
}

BOOST_AUTO_TEST_CASE(a_file_is_replaced_under_an_editor_that_allows_it) {
    write("save", "old");
    {
        const platform::OpenFile editor = held(path("save"), platform::share_all);
        write_atomically(path("save"), "new");
        BOOST_TEST(Source::open(path("save")).text() == "new");
        std::string seen(3, ' ');
        BOOST_TEST(platform::read_some(editor.handle(), seen) == 3U);
        BOOST_TEST(seen == "old");
    }
    BOOST_TEST(run("ls -A").out == "save\n");
}

BOOST_AUTO_TEST_CASE(an_editor_that_forbids_it_is_named_and_no_file_of_the_set_changes) {
    write("first", "old");
    write("second", "old");
    const platform::OpenFile editor = held(path("second"), FILE_SHARE_READ | FILE_SHARE_WRITE);
    BOOST_TEST(error_of([&] {
                   write_atomically(std::array<FileContent, 2>{{{path("first"), "1"}, {path("second"), "2"}}});
               }).ends_with("second: error: cannot write: Another program has the file open\n"));
    BOOST_TEST(run("ls -A; cat first second").out == "first\nsecond\noldold");
}

BOOST_AUTO_TEST_CASE(a_program_that_holds_the_file_for_a_moment_is_waited_for) {
    write("save", "old");
    const auto hold_for_a_moment = [&] {
        return std::jthread([scanner = held(path("save"), 0)]() mutable {
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
            scanner = {};
        });
    };
    const std::jthread before_writing = hold_for_a_moment();
    write_atomically(path("save"), "new");
    const std::jthread before_reading = hold_for_a_moment();
    BOOST_TEST(Source::open(path("save")).text() == "new");
}

BOOST_AUTO_TEST_CASE(a_file_that_is_marked_read_only_is_refused) {
    write("save", "old");
    ::SetFileAttributesW(path("save").c_str(), FILE_ATTRIBUTE_READONLY);
    BOOST_TEST(error_of([&] { write_atomically(path("save"), "new"); }).ends_with("cannot write: Permission denied\n"));
    ::SetFileAttributesW(path("save").c_str(), FILE_ATTRIBUTE_NORMAL);
    BOOST_TEST(read("save") == "old");
}

BOOST_AUTO_TEST_CASE(an_empty_write_does_not_end_a_pipe) {
    std::array<HANDLE, 2> ends{};
    BOOST_REQUIRE(::CreatePipe(&ends[0], &ends[1], nullptr, 0));
    const platform::OpenFile from = platform::owning(ends[0]);
    const std::jthread writer([to = platform::owning(ends[1])] {
        DWORD written = 0;
        ::WriteFile(platform::native(to.handle()), "", 0, &written, nullptr);
        platform::write_all(to.handle(), "x");
    });
    std::array<char, 4> bytes{};
    BOOST_TEST(platform::read_some(from.handle(), bytes) == 1U);
    BOOST_TEST(platform::read_some(from.handle(), bytes) == 0U);
}

BOOST_AUTO_TEST_CASE(a_path_on_a_server_keeps_its_server) {
    BOOST_TEST(path_text(normal_path(R"(\\studio\saves\a\..\b.json)")) == "//studio/saves/b.json");
    BOOST_TEST(path_text(whole_path("//studio/saves/b.json").parent_path()) == "//studio/saves");
    BOOST_TEST(platform::to_utf8(platform::system_path("//studio/saves/b.json")) == R"(\\?\UNC\studio\saves\b.json)");
}

BOOST_AUTO_TEST_CASE(wildcards_are_expanded_and_brackets_are_no_wildcards) {
    for (const char* name : {"b.json", "A.JSON", ".hidden.json", "c.jsonl", "slot[1].json"}) write(name, "");
    const std::string folder = path_text(path());
    BOOST_TEST(platform::expand_wildcards(folder + "*.json") ==
               (std::vector{folder + "A.JSON", folder + "b.json", folder + "slot[1].json"}));
    BOOST_TEST(platform::expand_wildcards(folder + "slot[1].*") == std::vector{folder + "slot[1].json"});
    BOOST_TEST(platform::expand_wildcards("no/such/*.json") == std::vector<std::string>{"no/such/*.json"});
}

BOOST_AUTO_TEST_CASE(a_program_in_the_current_folder_is_not_run) {
    std::filesystem::copy_file(platform::own_program({}), path("planted.exe"));
    const std::filesystem::path before = std::filesystem::current_path();
    std::filesystem::current_path(path());
    BOOST_CHECK_THROW(platform::ChildProcess("planted", {"--list_content"}), std::system_error);
    std::filesystem::current_path(before);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
