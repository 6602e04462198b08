#pragma once

#include "base/source.hpp"
#include "reflectdiff/history.hpp"

namespace reflectdiff {

/// What a `.rhistory` file holds: the newest text, and for each version the way back from it.
///
/// The way back is a list of text edits, not the structural patch that is kept beside it. That brings back comments
/// and layout too, and does not depend on how a later release would print a value.
struct HistoryFile {
    struct Splice {
        std::size_t at = 0;
        std::size_t length = 0;
        std::string text;
    };
    struct Entry {
        History::Version version;
        Hash hash = 0;  ///< Of its bytes.
        Encoding encoding = Encoding::utf8;
        std::vector<Splice> back{};
    };

    std::vector<Entry> entries{};
    std::string newest{};
    std::size_t current = 0;  ///< An index into `entries`.
    /// Set while the file is being given the bytes of another version. After a kill, the file shows whether it got
    /// them.
    std::optional<std::size_t> heading_for{};

    [[nodiscard]] static HistoryFile read(const Source& source);
    [[nodiscard]] std::string write() const;
    /// The UTF-8 text of a version. Throws an Error about `name` if it does not have the recorded hash.
    [[nodiscard]] std::string text_of(std::size_t index, const std::string& name) const;
};

}  // namespace reflectdiff
