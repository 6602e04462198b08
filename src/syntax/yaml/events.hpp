#pragma once

#include <string_view>
#include <vector>

#include <yaml.h>

#include "syntax/yaml/masks.hpp"

namespace reflectdiff::yaml {

/// libyaml's events for the masked copy of a file, with their marks as pointers into the file itself.
class EventStream {
public:
    EventStream(std::string_view body, const Masks& masks);
    EventStream(const EventStream&) = delete;
    EventStream& operator=(const EventStream&) = delete;
    ~EventStream();

    /// Valid until the next call. Throws a SyntaxFault.
    [[nodiscard]] const yaml_event_t& next();
    /// In place of the events: each `&` and `*` that starts an anchor or alias, up to the first fault.
    [[nodiscard]] std::vector<const char*> find_anchors_and_aliases();

    [[nodiscard]] const char* position(const yaml_mark_t& mark) { return copy_.position(mark.index); }
    /// The current scalar event's value. Valid until the next call of this function or of `next`.
    [[nodiscard]] std::string_view scalar_value();

private:
    [[noreturn]] void fail();

    std::string_view body_;
    MaskedText copy_;
    yaml_parser_t parser_{};
    yaml_event_t event_{};
};

}  // namespace reflectdiff::yaml
