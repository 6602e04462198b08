#include "cli/common/trouble.hpp"

#include <cstdlib>
#include <filesystem>
#include <system_error>

#include <fmt/format.h>

#include "base/paths.hpp"
#include "base/platform/machine.hpp"
#include "base/platform/signals.hpp"
#include "base/text.hpp"
#include "cli/common/inputs.hpp"
#include "cli/common/program.hpp"

namespace reflectdiff::cli {
namespace {

/// Runs as a signal handler, when a page of a mapped file is gone.
void report_lost_page() {
    const char* const name = changed_input();
    platform::write_message_in_handler(name ? name : "an input");
    platform::write_message_in_handler(": error: ");
    platform::write_message_in_handler(name ? changed_input_message : "the file can no longer be read");
    platform::write_message_in_handler("\n");
    std::_Exit(static_cast<int>(Exit::trouble));
}

Diagnostic out_of_memory() {
    Diagnostic diagnostic{.message = "the memory limit is reached"};
    if (const auto limit = platform::address_space_limit())
        diagnostic.hint = fmt::format("'ulimit -v' allows {} MiB", with_commas(*limit >> 20));
    return diagnostic;
}

}  // namespace

void handle_signals() {
    platform::survive_failed_writes();
    platform::on_lost_mapping(report_lost_page);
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
        return {{.message = error.code().message(), .place = {.file = path_text(error.path1())}}};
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
