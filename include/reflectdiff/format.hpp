#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reflectdiff {

/// The forms in which a diff is written: the values of `rdiff --format`. Later releases add others at the end.
enum class Format {
    text,
    stat,
    tree,
    json,
    html,
    patch,        ///< Our own patch, readable.
    binary,       ///< The same, compressed.
    json_patch,   ///< RFC 6902.
    merge_patch,  ///< RFC 7386.
    markdown,     ///< A comment for a pull request.
};

/// Its word for `--format`, such as `json-patch`.
[[nodiscard]] std::string_view name_of(Format format);
[[nodiscard]] std::optional<Format> format_named(std::string_view name);
/// The words of all formats, in their order.
[[nodiscard]] std::vector<std::string> format_names();

/// Whether it is a patch, to be applied, rather than a report, to be read.
[[nodiscard]] bool is_patch_format(Format format);

/// How a report or a patch is written. A format passes over the fields that mean nothing to it.
struct WriteOptions {
    bool color = false;    ///< With a terminal's colour codes.
    bool all = false;      ///< Show derived changes too, and cut or sum up nothing.
    bool one_way = false;  ///< Leave the old values out of our own patch.
    bool exact = false;    ///< Have our own patch give the very bytes of the new file, and in reverse of the old.
};

}  // namespace reflectdiff
