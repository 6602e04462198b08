#pragma once

#include <type_traits>

#include "fuzz/targets.hpp"
#include "syntax/document.hpp"

/// What the targets share.
namespace reflectdiff::fuzz {

inline void require(bool holds, std::string_view property, std::string_view evidence = {}) {
    if (!holds) throw Fault{std::string(property), std::string(evidence)};
}

inline void require_equal(std::string_view found, std::string_view wanted, std::string_view property) {
    if (found != wanted)
        throw Fault{std::string(property), std::string(found).append("\n-- is not --\n").append(wanted)};
}

/// For a step that may refuse its input: its result, or nothing after an Error. Any other exception is a fault.
template <typename Step>
std::optional<std::invoke_result_t<Step>> unless_refused(Step step) {
    try {
        return step();
    } catch (const Error& error) {
        require(!error.diagnostics().at(0).message.empty(), "an error says what is wrong");
        return std::nullopt;
    }
}

/// For a step that may not.
template <typename Step>
auto must(std::string_view property, Step step) {
    try {
        return step();
    } catch (const Error& error) {
        throw Fault{std::string(property), error.what()};
    }
}

/// The files in an input. Those that it lacks are empty.
template <std::size_t count>
std::array<std::string, count> parts_of(std::string_view input) {
    std::array<std::string, count> parts;
    for (std::string& part : parts) {
        part = input.substr(0, input.find(separator));
        input.remove_prefix(std::min(part.size() + separator.size(), input.size()));
    }
    return parts;
}

/// Nothing if the text is refused, or if its aliases expand so far that a walk over it would stall the fuzzer.
[[nodiscard]] std::optional<Document> parsed(const std::string& text, std::optional<Syntax> syntax = {});

/// Whether aliases leave the value small.
[[nodiscard]] bool is_small(const Node& node);

}  // namespace reflectdiff::fuzz
