#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "syntax/yaml/object_header.hpp"

/// libyaml refuses or misreads some of the YAML that real programs write. So it reads a copy of the file, in which
/// those parts are masked. Here `?` stands for a Unicode noncharacter, which no text may hold:
///
///     in the file                 in the copy
///     --- !u!4 &7 stripped        --- !u_4 &7
///     name: Door #1               name: Door ?1
///     text: "\uD83C\uDF89"        text: "?uD83C?uDF89"
///     base: &role:boss            base: &_________
///     : Any                       ?: Any
///
/// The reader takes tags and anchors from the file itself, and has the masks taken out of each scalar.
namespace reflectdiff::yaml {

/// The bytes with which each of those noncharacters starts.
inline constexpr std::string_view noncharacter_start = "\xEF\xB7";

/// What to mask. Each list points into the file, in the order of its text.
struct Masks {
    std::vector<ObjectHeader> object_headers{};
    std::vector<const char*> hash_signs{};         ///< Those that are text, and start no comment.
    std::vector<const char*> surrogate_escapes{};  ///< The backslash of each.
    std::vector<const char*> empty_keys{};         ///< The colon of each.
    std::vector<std::string_view> anchor_names{};  ///< Of anchors and aliases, if libyaml would not take them.
};

/// The copy of a file that libyaml reads.
class MaskedText {
public:
    /// Throws a SyntaxFault for text that YAML does not allow, and that libyaml would let through.
    MaskedText(std::string_view body, const Masks& masks);

    [[nodiscard]] std::string_view text() const { return text_; }
    /// The place in the file of the copy's character with this index. Quick if it is near the one asked for before.
    [[nodiscard]] const char* position(std::size_t index);
    /// A scalar's value with no masks. Valid until the next call.
    [[nodiscard]] std::string_view unmasked(std::string_view value, bool is_double_quoted);

private:
    struct Replacement {
        std::string_view part;  ///< Of the file; empty for an insertion.
        std::string text;
    };

    [[nodiscard]] static std::vector<Replacement> replacements_for(const Masks& masks);

    std::string_view body_;
    std::string text_;
    bool is_ascii_ = true;
    bool has_noncharacters_ = false;
    /// The indices of the characters that were inserted. All other masks keep the number of characters.
    std::vector<std::size_t> insertions_;
    std::size_t cursor_characters_ = 0;
    std::size_t cursor_bytes_ = 0;
    std::string unmasked_;
};

}  // namespace reflectdiff::yaml
