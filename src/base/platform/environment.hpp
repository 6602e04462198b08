#pragma once

#include <ctime>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

/// What the user has set up around a program: variables, a folder for settings, and a time zone.
namespace reflectdiff::platform {

/// Nothing if the variable is not set.
[[nodiscard]] std::optional<std::string> environment_variable(const char* name);

/// Sets a variable for this process and for those that it starts. No other thread may be running.
void set_environment_variable(const char* name, const char* value);

/// The paths in a variable that lists them as `PATH` does; none if it is not set.
[[nodiscard]] std::vector<std::filesystem::path> paths_in_environment_variable(const char* name);

/// Where programs keep this user's settings: `$XDG_CONFIG_HOME`, or else `$HOME/.config`, or on Windows `%APPDATA%`.
/// Nothing if neither is set.
[[nodiscard]] std::optional<std::filesystem::path> user_settings_folder();

/// The date and time of day in the user's time zone; nothing if the year is out of range.
[[nodiscard]] std::optional<std::tm> local_time(std::time_t time);

}  // namespace reflectdiff::platform
