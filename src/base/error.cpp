#include "reflectdiff/error.hpp"

#include <utility>

namespace reflectdiff {
namespace {

std::string headline(const Diagnostic& diagnostic) {
    const Place& place = diagnostic.place;
    if (place.file.empty()) return diagnostic.message;
    std::string where = place.file;
    if (place.line > 0) where += ':' + std::to_string(place.line) + ':' + std::to_string(place.column);
    return where + ": " + diagnostic.message;
}

}  // namespace

Error::Error(const std::string& message, const std::string& hint)
    : Error(Diagnostic{.message = message, .hint = hint}) {}

Error::Error(Diagnostic diagnostic) : Error(std::vector{std::move(diagnostic)}) {}

Error::Error(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(headline(diagnostics.at(0))), diagnostics_(std::move(diagnostics)) {}

}  // namespace reflectdiff
