#include "base/platform/environment.hpp"

#include "base/platform/windows/calls.hpp"
#include "base/text.hpp"

namespace reflectdiff::platform {

std::optional<std::string> environment_variable(const char* name) {
    const std::wstring wide_name = to_wide(name);
    if (::GetEnvironmentVariableW(wide_name.c_str(), nullptr, 0) == 0) return std::nullopt;
    return to_utf8(text_from(
        [&](wchar_t* buffer, DWORD size) { return ::GetEnvironmentVariableW(wide_name.c_str(), buffer, size); }));
}

void set_environment_variable(const char* name, const char* value) {
    ::SetEnvironmentVariableW(to_wide(name).c_str(), to_wide(value).c_str());
}

std::vector<std::filesystem::path> paths_in_environment_variable(const char* name) {
    std::vector<std::filesystem::path> paths;
    if (const std::optional<std::string> list = environment_variable(name)) {
        for (const std::string_view path : split(*list, ';')) paths.emplace_back(to_wide(replace_all(path, "\"", "")));
    }
    return paths;
}

std::optional<std::filesystem::path> user_settings_folder() {
    for (const char* name : {"XDG_CONFIG_HOME", "APPDATA"}) {
        if (const auto folder = environment_variable(name)) return std::filesystem::path(to_wide(*folder));
    }
    return std::nullopt;
}

std::optional<std::tm> local_time(std::time_t time) {
    std::tm local{};
    return ::localtime_s(&local, &time) == 0 ? std::optional(local) : std::nullopt;
}

}  // namespace reflectdiff::platform
