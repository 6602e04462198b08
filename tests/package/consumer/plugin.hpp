#pragma once

#include <string>

/// The binary patch from one file to the other.
std::string make_patch(const char* old_file, const char* new_file);
