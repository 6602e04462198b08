#pragma once

#include <string_view>

namespace reflectdiff::yaml {

/// Some programs write each of their objects as one document, under a header that is not valid YAML:
///
///     --- !x!4 &123 hidden
///         ^^^      ^^^^^^^
///         handle   suffix
///
/// The dialect of such a program finds these parts, and the reader hides them from libyaml. The document's node gets
/// the tag as it is written, with the suffix after it, and the anchor as its identity. Both views point into the file.
struct ObjectHeader {
    std::string_view handle;  ///< A tag handle that the document does not declare.
    std::string_view suffix;  ///< Words after the anchor, with the blank before them; may be empty.
};

}  // namespace reflectdiff::yaml
