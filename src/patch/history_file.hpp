#pragma once

#include "base/source.hpp"
#include "reflectdiff/history.hpp"

namespace reflectdiff {

/// A `.rhistory` file. Undo must bring back any earlier version of a file byte for byte, without keeping a copy of
/// each. So the history holds the newest text whole, and for each version the text edits that turn it into the one
/// before. Here `hp: 10` became `hp: 7`, and the way back replaces 1 byte at offset 4 with `10`:
///
///     {"rhistory":1,"current":2,"versions":[
///     {"message":"start",...,"back":[],"patch":""},
///     {"message":"hit",...,"back":[[4,1,"10"]],"patch":"{\"rpatch\":1,..."}
///     ],"newest":"hp: 7\n"}
///
/// The way back is made of text edits, and not of the structural patch that is kept beside it, because they bring back
/// comments and layout too, and do not depend on how a later release would print a value.
struct HistoryFile {
    /// Replaces `length` bytes, from the offset `at`, with `text`.
    struct ByteEdit {
        std::size_t at = 0;
        std::size_t length = 0;
        std::string text;
    };
    struct Entry {
        History::Version version;
        Hash hash = 0;  ///< Of the bytes of the file at this version.
        Encoding encoding = Encoding::utf8;
        std::vector<ByteEdit> back{};  ///< From this version's text to that of the one before.
    };

    std::vector<Entry> entries{};
    std::string newest{};
    std::size_t current = 0;  ///< An index into `entries`.
    /// The version that the tracked file is being replaced with, while that is under way. If the program is killed
    /// meanwhile, the tracked file's hash tells the next run whether the replacement happened.
    std::optional<std::size_t> heading_for{};

    [[nodiscard]] static HistoryFile read(const Source& source);
    [[nodiscard]] std::string write() const;
    /// The UTF-8 text of a version. Throws an Error about `name` if it does not have the recorded hash.
    [[nodiscard]] std::string text_of(std::size_t index, const std::string& name) const;
};

}  // namespace reflectdiff
