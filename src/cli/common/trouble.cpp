#include "cli/common/trouble.hpp"

#include <csignal>
#include <filesystem>
#include <sys/resource.h>
#include <system_error>
#include <tuple>
#include <unistd.h>

#include <fmt/core.h>

#include "base/text.hpp"
#include "cli/common/inputs.hpp"
#include "cli/common/program.hpp"

namespace reflectdiff::cli {
namespace {

void write_in_handler(std::string_view text) {
    std::ignore = ::write(STDERR_FILENO, text.data(), text.size());
}

/// SIGBUS: a page of a mapped file is gone.
extern "C" void report_lost_page(int /*signal*/) {
    const char* const name = changed_input();
    write_in_handler(name ? name : "an input");
    write_in_handler(": error: ");
    write_in_handler(name ? changed_input_message : "the file can no longer be read");
    write_in_handler("\n");
    ::_exit(static_cast<int>(Exit::trouble));
}

Diagnostic out_of_memory() {
    Diagnostic diagnostic{.message = "the memory limit is reached"};
    if (rlimit limit{}; ::getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        diagnostic.hint = fmt::format("'ulimit -v' allows {} MiB", with_commas(limit.rlim_cur >> 20));
    return diagnostic;
}

}  // namespace

void handle_signals() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    std::signal(SIGBUS, report_lost_page);
}

std::vector<Diagnostic> explain_current_exception() {
    try {
        require_unchanged_inputs();  // That would be the cause of any other fault.
        throw;
    } catch (const Error& error) {
        return error.diagnostics();
    } catch (const std::bad_alloc&) {
        return {out_of_memory()};
    } catch (const std::filesystem::filesystem_error& error) {
        return {{.message = error.code().message(), .place = {.file = error.path1().string()}}};
    } catch (const std::system_error& error) {
        if (error.code() != std::errc::resource_unavailable_try_again) return {{.message = error.what()}};
        return {{.message = "cannot start a thread: " + error.code().message(),
                 .hint = "each takes a process slot ('ulimit -u') and a stack ('ulimit -s', within 'ulimit -v')"}};
    } catch (const std::exception& failure) {
        return {{.message = failure.what()}};
    } catch (...) {
        return {{.message = "an unknown fault"}};
    }
}

}  // namespace reflectdiff::cli
