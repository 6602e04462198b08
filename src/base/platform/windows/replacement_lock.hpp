#pragma once

#include "base/platform/file.hpp"

namespace reflectdiff::platform {

/// While this lives, none of our programs on this desktop is in the midst of replacing a file.
///
/// Where that takes two renames, the path leads nowhere between them. A writer that looked just then would take no lock
/// on the file, and lose another's edit. So the renames happen under this lock, and a file counts as missing only if it
/// is missing under it. A thread may hold it several times. Nobody waits for it longer than a few seconds, since the
/// holder may have been suspended.
class ReplacementLock {
public:
    ReplacementLock();
    ReplacementLock(const ReplacementLock&) = delete;
    ReplacementLock& operator=(const ReplacementLock&) = delete;
    /// Leaves the code of the last failure as it is.
    ~ReplacementLock();

private:
    OpenFile held_;
};

}  // namespace reflectdiff::platform
