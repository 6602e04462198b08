#include "merge/merged_text.hpp"

#include "support/shorthand.hpp"

namespace reflectdiff::test {

std::string merged_text(std::string_view base, std::string_view ours, std::string_view theirs, std::string_view schema,
                        std::optional<Side> prefer) {
    const std::array files{document(base), document(ours), document(theirs)};
    const MergeResult result =
        merge({files[0], files[1], files[2]}, reflector_for(files, {}, schema), {.prefer = prefer});
    std::string text = result.bytes;
    for (const Diagnostic& message : result.messages) text += "\n! " + message.path + ": " + message.message;
    return text;
}

std::string merge_messages(std::string_view base, std::string_view ours, std::string_view theirs,
                           std::string_view schema) {
    const std::string text = merged_text(base, ours, theirs, schema);
    const std::size_t first = text.find("\n! ");
    return first == std::string::npos ? "" : text.substr(first + 3);
}

}  // namespace reflectdiff::test
