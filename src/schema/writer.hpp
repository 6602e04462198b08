#pragma once

#include <string>
#include <vector>

namespace reflectdiff {

/// A type as it stands in a schema file that we write: an expression, or a map or list of further ones.
struct Outline {
    enum class Shape { null, text, literal, list, map };

    Shape shape = Shape::null;
    std::string text{};  ///< A `literal`, such as `true`, is written without quotes.
    std::vector<std::string> keys{};
    std::vector<Outline> values{};

    [[nodiscard]] static Outline of(std::string text) { return {Shape::text, std::move(text)}; }
    [[nodiscard]] static Outline yes() { return {Shape::literal, "true"}; }
    [[nodiscard]] static Outline list(std::vector<Outline> items = {}) {
        return {.shape = Shape::list, .values = std::move(items)};
    }
    [[nodiscard]] static Outline map() { return {Shape::map}; }

    /// Adds an entry to a map, and returns the map.
    Outline& with(std::string key, Outline value);
};

/// The outline as YAML, through yaml-cpp, below a one-line comment. Short maps and lists stay on one line.
[[nodiscard]] std::string write_yaml(const Outline& outline, const std::string& comment = {});

}  // namespace reflectdiff
