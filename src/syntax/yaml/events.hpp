#pragma once

#include <span>
#include <string>
#include <string_view>

#include <yaml.h>

#include "syntax/yaml/object_header.hpp"

namespace reflectdiff::yaml {

/// libyaml's events for a file, with their marks as pointers into it.
///
/// libyaml reads a copy that differs where it would refuse or misread the file: object headers, the
/// three characters that only YAML 1.1 takes for line breaks, and a missing last line
/// break. The copy has the same characters in the same places, and marks count characters, so they fit the original.
class EventStream {
public:
    EventStream(std::string_view body, std::span<const ObjectHeader> headers);
    EventStream(const EventStream&) = delete;
    EventStream& operator=(const EventStream&) = delete;
    ~EventStream();

    /// Valid until the next call. Throws a SyntaxFault.
    [[nodiscard]] const yaml_event_t& next();

    [[nodiscard]] const char* position(const yaml_mark_t& mark);
    /// The current scalar event's value. Valid until the next call of either function.
    [[nodiscard]] std::string_view scalar_value();

private:
    void mask(const ObjectHeader& header);
    void hide_old_line_breaks();
    [[noreturn]] void fail();

    std::string_view body_;
    std::string copy_;
    std::string restored_;
    bool is_ascii_ = true;
    bool hides_breaks_ = false;
    std::size_t cursor_characters_ = 0;
    std::size_t cursor_bytes_ = 0;
    yaml_parser_t parser_{};
    yaml_event_t event_{};
};

}  // namespace reflectdiff::yaml
