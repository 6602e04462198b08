#pragma once

#include <filesystem>

#include "ecs/access/rust/crates.hpp"

namespace reflectdiff::access::rust {

/// Reads the items of a crate's root file, and of every module that it declares, into `crate`.
void read_items(const RustFile& root, Crate& crate, Crates& crates);

}  // namespace reflectdiff::access::rust
