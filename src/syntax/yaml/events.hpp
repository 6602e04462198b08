#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <yaml.h>

namespace reflectdiff::yaml {

/// libyaml's events for a file, with their marks as pointers into it.
///
/// libyaml reads a copy that differs where it would refuse or misread the file: object headers such as
/// `--- !u!4 &123 stripped`, the three characters that only YAML 1.1 takes for line breaks, and a missing last line
/// break. The copy has the same characters in the same places, and marks count characters, so they fit the original.
class EventStream {
public:
    explicit EventStream(std::string_view body);
    EventStream(const EventStream&) = delete;
    EventStream& operator=(const EventStream&) = delete;
    ~EventStream();

    /// Valid until the next call. Throws a SyntaxFault.
    [[nodiscard]] const yaml_event_t& next();

    [[nodiscard]] const char* position(const yaml_mark_t& mark);
    /// The current scalar event's value. Valid until the next call of either function.
    [[nodiscard]] std::string_view scalar_value();
    /// Whether a `stripped_mark` starts at this place of the file, and is therefore in no event.
    [[nodiscard]] bool hides_stripped_mark(const char* at) const;

private:
    void mask_object_headers();
    void hide_old_line_breaks();
    [[noreturn]] void fail();

    std::string_view body_;
    std::string copy_;
    std::string restored_;
    std::vector<const char*> stripped_marks_;
    bool is_ascii_ = true;
    bool hides_breaks_ = false;
    std::size_t cursor_characters_ = 0;
    std::size_t cursor_bytes_ = 0;
    yaml_parser_t parser_{};
    yaml_event_t event_{};
};

/// How the tag of an object header starts: in the file, and in the events.
inline constexpr std::string_view object_tag = "!u!";
inline constexpr std::string_view masked_object_tag = "!u_";
/// The word that may end an object header. It counts as part of the tag.
inline constexpr std::string_view stripped_mark = " stripped";

}  // namespace reflectdiff::yaml
