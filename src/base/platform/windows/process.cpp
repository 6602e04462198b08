#include "base/platform/process.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "base/glob.hpp"
#include "base/platform/environment.hpp"
#include "base/platform/paths.hpp"
#include "base/platform/streams.hpp"
#include "base/platform/windows/calls.hpp"
#include "base/text.hpp"

// It needs windows.h first.
#include <shellapi.h>

namespace reflectdiff::platform {
namespace {

namespace fs = std::filesystem;

/// Windows itself would look in the current folder first, and so run a `git.exe` that came with somebody's repository.
fs::path find_on_path(const std::string& program) {
    for (const fs::path& folder : paths_in_environment_variable("PATH")) {
        const fs::path file = folder / to_wide(program + ".exe");
        std::error_code missing;
        if (folder.has_root_directory() && status_of(file, missing).kind == FileKind::regular && !missing) return file;
    }
    throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory));
}

/// A program gets one line, and splits it itself. Between quotes, backslashes are special only before a quote.
std::string quoted_argument(std::string_view argument) {
    std::string quoted = "\"";
    std::size_t backslashes = 0;
    for (const char c : argument) {
        if (c == '"') quoted.append(backslashes + 1, '\\');
        backslashes = c == '\\' ? backslashes + 1 : 0;
        quoted += c;
    }
    return quoted.append(backslashes, '\\') + '"';
}

/// A copy of the handle that a child can inherit. A program with no console may lack a stream, and then gets `NUL`.
OpenFile inheritable(Handle handle) {
    const bool is_missing = handle == Handle::none || !native(handle);
    const OpenFile nothing = is_missing ? open_existing("NUL", GENERIC_READ | GENERIC_WRITE) : OpenFile();
    HANDLE copy = nullptr;
    checked(::DuplicateHandle(::GetCurrentProcess(), native(is_missing ? nothing.handle() : handle),
                              ::GetCurrentProcess(), &copy, 0, TRUE, DUPLICATE_SAME_ACCESS));
    return owning(copy);
}

/// Starts a program that inherits these three streams and no other handle, and gives the handle of its process.
HANDLE start_process(const fs::path& program, std::wstring line, std::array<HANDLE, 3> streams) {
    SIZE_T size = 0;
    ::InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<std::byte> memory(size);
    STARTUPINFOEXW start{.StartupInfo = {.cb = sizeof start,
                                         .dwFlags = STARTF_USESTDHANDLES,
                                         .hStdInput = streams[0],
                                         .hStdOutput = streams[1],
                                         .hStdError = streams[2]},
                         .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(memory.data())};
    checked(::InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size));
    const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&::DeleteProcThreadAttributeList)> deleting(
        start.lpAttributeList, ::DeleteProcThreadAttributeList);
    checked(::UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                        static_cast<void*>(streams.data()), sizeof streams, nullptr, nullptr));
    PROCESS_INFORMATION started{};
    checked(::CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, EXTENDED_STARTUPINFO_PRESENT,
                             nullptr, nullptr, &start.StartupInfo, &started));
    ::CloseHandle(started.hThread);
    return started.hProcess;
}

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): POSIX needs words that it may change.
ChildProcess::ChildProcess(std::string program, std::vector<std::string> arguments, Handle input) {
    const fs::path file = find_on_path(program);
    std::string line = '"' + to_utf8(file.native()) + '"';
    for (const std::string& argument : arguments) line.append(" ").append(quoted_argument(argument));

    constexpr DWORD pipe_bytes = 1 << 16;
    HANDLE reading_end = nullptr;
    HANDLE writing_end = nullptr;
    checked(::CreatePipe(&reading_end, &writing_end, nullptr, pipe_bytes));
    output_ = owning(reading_end);
    // Our copies of the writing end close on return, so that reading ends when the child does.
    const OpenFile its_output = inheritable(owning(writing_end).handle());
    const OpenFile its_input = inheritable(input != Handle::none ? input : handle_of(StandardStream::input));
    const OpenFile its_errors = inheritable(handle_of(StandardStream::error));
    process_ = std::bit_cast<std::intptr_t>(start_process(
        file, to_wide(line), {native(its_input.handle()), native(its_output.handle()), native(its_errors.handle())}));
}

int ChildProcess::wait() const {
    const OpenFile process(Handle{process_});
    DWORD code = 0;
    checked(::WaitForSingleObject(native(process.handle()), INFINITE) == WAIT_OBJECT_0);
    checked(::GetExitCodeProcess(native(process.handle()), &code));
    // A crash has a code such as 0xC0000005, which must not pass for a small one.
    return static_cast<int>(std::min<DWORD>(code, 255));
}

// A file that deletes itself when closed could not be opened by a child that does not expect that, as git does not.
ScratchFile::ScratchFile() {
    const fs::path folder = text_from([](wchar_t* buffer, DWORD size) { return ::GetTempPathW(size, buffer); });
    fs::path made;
    file_ = create_temporary(folder, GENERIC_WRITE, nullptr, made);
    name_ = path_text(made);
}

ScratchFile::~ScratchFile() {
    if (file_) ::DeleteFileW(system_path(to_wide(name_)).c_str());
}

std::string ScratchFile::path_for_child() const {
    return name_;
}

// The arguments of `main` are in a code page, which may lack their letters.
std::vector<std::string> command_line(int /*argc*/, const char* const* /*argv*/) {
    int count = 0;
    const std::unique_ptr<wchar_t*, decltype(&::LocalFree)> wide(::CommandLineToArgvW(::GetCommandLineW(), &count),
                                                                 ::LocalFree);
    std::vector<std::string> words;
    for (const wchar_t* word : std::span(wide.get(), count)) words.push_back(to_utf8(word));
    return words;
}

// No file of Windows has `*` or `?` in its name, but many have brackets, so those are no wildcards.
std::vector<std::string> expand_wildcards(const std::string& argument) {
    const fs::path path = to_wide(argument);
    const std::string pattern = replace_all(path_text(path.filename()), "[", "\\[");
    const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
    std::error_code missing;
    if (pattern.find_first_of("*?") == std::string::npos || status_of(folder, missing).kind != FileKind::folder)
        return {argument};
    std::vector<std::string> files;
    for (const FolderEntry& entry : list_folder(folder)) {
        const std::string name = path_text(entry.path.filename());
        if (file_name_matches(pattern, name) && (!name.starts_with('.') || pattern.starts_with('.')))
            files.push_back(path_text(path.parent_path() / entry.path.filename()));
    }
    std::ranges::sort(files);
    return files.empty() ? std::vector{argument} : files;
}

fs::path own_program(const std::string& /*started_as*/) {
    return real_path(
        text_from([](wchar_t* buffer, DWORD size) { return ::GetModuleFileNameW(nullptr, buffer, size); }));
}

}  // namespace reflectdiff::platform
