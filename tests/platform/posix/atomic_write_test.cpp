#include <array>
#include <csignal>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

#include <boost/test/unit_test.hpp>

#include "base/files.hpp"
#include "base/platform/posix/extensions.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

BOOST_FIXTURE_TEST_SUITE(atomic_write, Sandbox)

platform::OpenFile owning(int descriptor) {
    return platform::OpenFile(platform::Handle{descriptor});
}

/// Has a child process get `signal` when it has written half of a file, and returns the signal that ended it.
int interrupt_a_write(const std::filesystem::path& file, int signal) {
    static int chosen = 0;
    chosen = signal;
    const pid_t child = ::fork();
    if (child == 0) {
        if (signal != SIGKILL) std::signal(signal, SIG_DFL);
        std::signal(SIGXFSZ, [](int) { std::raise(chosen); });
        const rlimit half{4, 4};
        ::setrlimit(RLIMIT_FSIZE, &half);
        ::_exit(error_of([&] { write_atomically(file, "12345678"); }).empty() ? 0 : 1);
    }
    int status = 0;
    ::waitpid(child, &status, 0);
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

BOOST_AUTO_TEST_CASE(a_signal_in_the_middle_leaves_the_old_file_and_no_other) {
    write("save", "old");
    const bool has_nameless_files = static_cast<bool>(platform::open_nameless_file(path(), 0600));
    for (const int signal : {SIGHUP, SIGINT, SIGTERM, SIGKILL}) {
        BOOST_TEST(interrupt_a_write(path("save"), signal) == signal);
        BOOST_TEST(read("save") == "old");
        if (signal != SIGKILL || has_nameless_files) BOOST_TEST(run("ls -A").out == "save\n");
    }
}

BOOST_AUTO_TEST_CASE(replacing_a_file_keeps_its_mode_and_its_link) {
    write("save.json", "old");
    run("chmod 640 save.json && ln -s save.json link");
    write_atomically(path("link"), "new");
    BOOST_TEST(run("stat -c '%n %a %F' save.json link; cat save.json; ls -A | wc -l").out ==
               "save.json 640 regular file\nlink 777 symbolic link\nnew2\n");
}

BOOST_AUTO_TEST_CASE(a_dangling_link_is_followed_a_loop_refused_and_a_hard_link_left_behind) {
    run("ln -s later dangling; ln -s loop loop; echo old > a; ln a backup");
    write_atomically(path("dangling"), "1");
    write_atomically(path("a"), "2");
    BOOST_TEST(run("cat later a backup; readlink dangling").out == "12old\nlater\n");
    BOOST_TEST(error_of([&] { write_atomically(path("loop"), ""); }).ends_with("Too many levels of symbolic links\n"));
}

BOOST_AUTO_TEST_CASE(a_file_named_by_its_descriptor_is_written_through_it) {
    if (!std::filesystem::exists("/dev/fd/0")) return static_cast<void>(std::puts("SKIPPED: there is no /dev/fd"));
    write("log", "1");
    const platform::OpenFile log = owning(::open(path("log").c_str(), O_WRONLY | O_APPEND));
    write_atomically("/dev/fd/" + std::to_string(static_cast<int>(log.handle())), "2");
    BOOST_TEST(read("log") == "12");
}

BOOST_AUTO_TEST_CASE(a_pipe_that_does_not_block_is_waited_for) {
    std::array<int, 2> ends{};
    BOOST_REQUIRE(::pipe(ends.data()) == 0);
    for (const int end : ends) ::fcntl(end, F_SETFL, O_NONBLOCK);
    const platform::OpenFile from = owning(ends[0]);
    const std::jthread writer([&] { write_all(owning(ends[1]).handle(), std::string(1'000'000, 'x'), "pipe"); });
    std::array<char, 4096> block{};
    std::size_t total = 0;
    while (const std::size_t count = read_some(from.handle(), block, "pipe")) total += count;
    BOOST_TEST(total == 1'000'000U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
