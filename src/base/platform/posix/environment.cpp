#include "base/platform/environment.hpp"

#include <cstdlib>

#include "base/text.hpp"

namespace reflectdiff::platform {

std::optional<std::string> environment_variable(const char* name) {
    const char* const value = std::getenv(name);
    return value ? std::optional<std::string>(value) : std::nullopt;
}

void set_environment_variable(const char* name, const char* value) {
    ::setenv(name, value, 1);
}

std::vector<std::filesystem::path> paths_in_environment_variable(const char* name) {
    std::vector<std::filesystem::path> paths;
    if (const std::optional<std::string> list = environment_variable(name)) {
        for (const std::string_view path : split(*list, ':')) paths.emplace_back(path);
    }
    return paths;
}

std::optional<std::filesystem::path> user_settings_folder() {
    if (const auto folder = environment_variable("XDG_CONFIG_HOME")) return std::filesystem::path(*folder);
    if (const auto home = environment_variable("HOME")) return std::filesystem::path(*home) / ".config";
    return std::nullopt;
}

std::optional<std::tm> local_time(std::time_t time) {
    std::tm local{};
    return ::localtime_r(&time, &local) ? std::optional(local) : std::nullopt;
}

}  // namespace reflectdiff::platform
