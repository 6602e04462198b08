// What every side of base/platform must do alike.
#include <atomic>
#include <set>
#include <thread>

#include <boost/test/unit_test.hpp>

#include "base/file_lock.hpp"
#include "base/paths.hpp"
#include "base/platform/byte_search.hpp"
#include "base/platform/environment.hpp"
#include "base/platform/process.hpp"
#include "base/platform/terminal.hpp"
#include "base/platform/thread.hpp"
#include "base/source.hpp"
#include "base/text.hpp"
#include "support/samples.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

BOOST_FIXTURE_TEST_SUITE(every_system, Sandbox)

std::set<std::string> names_in(const std::filesystem::path& folder) {
    std::set<std::string> names;
    for (const platform::FolderEntry& entry : platform::list_folder(folder))
        names.insert(path_text(entry.path.filename()) + (entry.is_subfolder() ? "/" : ""));
    return names;
}

BOOST_AUTO_TEST_CASE(a_long_path_in_any_script_is_made_written_listed_read_and_removed) {
    std::filesystem::path folder = path();
    for (int depth = 0; depth < 12; ++depth) folder /= path_from("Größe 保存 of a rather long name 🎮");
    const std::filesystem::path file = folder / path_from("save é.json");
    platform::make_folders(folder / "inner");
    write_atomically(file, "old");
    write_atomically(file, "a\r\nb\n\x1A");
    BOOST_TEST(Source::open(file).text() == "a\r\nb\n\x1A");
    BOOST_TEST(names_in(folder) == (std::set<std::string>{"inner/", "save é.json"}));
    BOOST_TEST(run("find . -name 'save é.json' | grep -c 'Größe 保存.*🎮/save'").out == "1\n");
    BOOST_TEST(is_same_file(file, folder / path_from("inner/../save é.json")));
    BOOST_TEST(!is_same_file(file, folder / "inner"));
    platform::remove_file(file);
    BOOST_TEST(is_absent(file));
    run("rm -r ./*");
}

BOOST_AUTO_TEST_CASE(paths_are_shown_with_slashes_and_resolved_as_far_as_they_exist) {
    write("a/b", "");
    BOOST_TEST(path_text(normal_path(std::filesystem::path("x") / "." / "y" / ".." / "z")) == "x/z");
    BOOST_TEST(real_path(path("a/../a/yet/to/be")) == real_path(path("a")) / "yet" / "to" / "be");
    BOOST_TEST(whole_path("x").parent_path() == whole_path({}));
    BOOST_TEST((is_file(path("a/b")) && is_folder(path("a")) && is_device_or_pipe("/dev/null")));
    BOOST_TEST((is_absent(path("a/b/c")) && is_absent("") && readable_entries(path("gone")).empty()));
}

BOOST_AUTO_TEST_CASE(failures_are_worded_alike) {
    BOOST_TEST(error_of([&] { return Source::open(path("gone")); }).ends_with(": No such file or directory\n"));
    BOOST_TEST(error_of([&] { return Source::open(path()); }).ends_with(": Is a directory\n"));
    BOOST_TEST(error_of([&] { write_atomically(path(), ""); }).ends_with(": Is a directory\n"));
}

BOOST_AUTO_TEST_CASE(zeros_follow_a_mapped_file_wherever_it_ends_in_its_page) {
    for (const std::size_t size : {4095, 4096, 4097, 65536 - 64, 65536 - 1, 65536}) {
        write(std::to_string(size), std::string(size, 'x'));
        const Source source = Source::open(path(std::to_string(size)), FileAccess::map);
        source.set_aside({0, size});
        const std::string_view padded(source.text().data(), size + Source::padding);
        BOOST_TEST((padded == std::string(size, 'x') + std::string(Source::padding, '\0')));
    }
}

BOOST_AUTO_TEST_CASE(writers_that_take_the_lock_lose_no_update) {
    write("count", "");
    const auto add_marks = [&] {
        for (int i = 0; i < 15; ++i) {
            const FileLock lock(path("count"));
            write_atomically(path("count"), Source::open(path("count")).bytes() + 'x');
        }
    };
    {
        const platform::Thread first(add_marks);
        const platform::Thread second(add_marks);
    }
    BOOST_TEST(read("count").size() == 30U);
    BOOST_TEST(names_in(path()) == std::set<std::string>{"count"});
}

BOOST_AUTO_TEST_CASE(a_file_that_is_being_replaced_is_never_found_missing) {
    write("save", "");
    const std::filesystem::path real = real_path(path("save"));
    std::atomic<bool> is_done = false;
    int wrong_answers = 0;
    {
        const platform::Thread onlooker([&] {
            while (!is_done) {
                if (!is_file(path("save")) || real_path(path("save")) != real) ++wrong_answers;
            }
        });
        for (int i = 0; i < 50; ++i) {
            // On some file systems it takes two renames to replace a file that is open.
            const platform::OpenFile reader = platform::open_for_reading(path("save"));
            BOOST_TEST(error_of([&] { write_atomically(path("save"), "new"); }) == "");
        }
        is_done = true;
    }
    BOOST_TEST(wrong_answers == 0);
}

BOOST_AUTO_TEST_CASE(a_child_gets_each_argument_whole_and_its_exit_code_comes_back) {
    const auto printed_by = [](const platform::ChildProcess& child) {
        std::string text;
        for (char c = 0; platform::read_some(child.output(), {&c, 1}) > 0;) text += c;
        return text;
    };
    for (const std::string word :
         {"", "two words", "\"", R"(a\\"b\)", R"(\\server\a b\\)", "%PATH% ^& *", "é\t保\n🎮"}) {
        const platform::ChildProcess git("git", {"rev-parse", "--sq-quote", word});
        BOOST_TEST(printed_by(git) == " '" + word + "'\n");
        BOOST_TEST(git.wait() == 0);
    }
    BOOST_TEST(platform::ChildProcess("git", {"config", "--get", "no.such.setting"}).wait() == 1);
    BOOST_CHECK_THROW(platform::ChildProcess("no-such-program", {}), std::system_error);
}

BOOST_AUTO_TEST_CASE(a_scratch_file_is_found_by_its_path_and_leaves_nothing) {
    std::string name;
    {
        const platform::ScratchFile file;
        platform::write_all(file.handle(), "text");
        name = file.path_for_child();
        BOOST_TEST(Source::open(name).text() == "text");
    }
    BOOST_TEST(is_absent(name));
}

BOOST_AUTO_TEST_CASE(a_variable_keeps_its_letters) {
    platform::set_environment_variable("XDG_CONFIG_HOME", "/Jürgen/設定");
    BOOST_TEST(path_text(platform::user_settings_folder().value()) == "/Jürgen/設定");
    BOOST_TEST(!platform::environment_variable("REFLECTDIFF_NEVER_SET"));
}

BOOST_AUTO_TEST_CASE(each_thread_destroys_its_own_instance) {
    static std::atomic<int> destroyed_intact = 0;
    struct Marked {
        int mark = 0;
        ~Marked() { destroyed_intact += mark == 7 ? 1 : 0; }
    };
    for (int i = 0; i < 20; ++i) const platform::Thread thread([] { platform::thread_instance<Marked>().mark += 7; });
    BOOST_TEST(destroyed_intact == 20);
}

BOOST_AUTO_TEST_CASE(characters_take_the_columns_that_terminals_give_them) {
    BOOST_TEST(platform::columns_for(U'é') == 1U);
    BOOST_TEST(platform::columns_for(U'保') == 2U);
    BOOST_TEST(platform::columns_for(U'🎮') == 2U);
    BOOST_TEST(platform::columns_for(U'\u0301') == 0U);
}

BOOST_AUTO_TEST_CASE(searches_find_what_the_standard_ones_do) {
    Dice dice(1);
    const auto some_text = [&](std::size_t longest) {
        std::string text(dice.below(longest), 'a');
        for (char& c : text) c = dice.one_in(2) ? '\xE9' : 'a';
        return text;
    };
    for (int round = 0; round < 200; ++round) {
        const std::string text = some_text(3000);
        const std::string part = some_text(16);
        BOOST_REQUIRE(platform::find_bytes(text, part) == text.find(part));
        BOOST_REQUIRE(platform::find_last_byte(part, '\xE9') == part.rfind('\xE9'));
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
