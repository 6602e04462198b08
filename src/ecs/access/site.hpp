#pragma once

#include <string>

#include "base/source.hpp"

namespace reflectdiff::access {

/// Where something was declared. The Manifest owns the file.
struct DeclarationSite {
    const LineIndex* file = nullptr;
    Span span{};

    [[nodiscard]] Place place() const { return file ? file->place(span) : Place{}; }

    [[nodiscard]] Error error(std::string message, std::string hint = {}) const {
        return Error(Diagnostic{.message = std::move(message), .place = place(), .hint = std::move(hint)});
    }

    [[nodiscard]] Diagnostic warning(std::string message, std::string hint = {}) const {
        return {
            .message = std::move(message), .place = place(), .hint = std::move(hint), .severity = Severity::warning};
    }
};

}  // namespace reflectdiff::access
