#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "reflectdiff/error.hpp"
#include "reflectdiff/syntax.hpp"

namespace reflectdiff {

/// A JSON, YAML or RON file that has been checked. It owns its bytes, and its copies share them. It never changes, and
/// any number of threads may use it at once.
class Snapshot {
public:
    /// With no `syntax` it is found from the content, helped by the name's extension. Both check the whole text, and
    /// throw an Error with the place of a fault.
    [[nodiscard]] static Snapshot load(const std::filesystem::path& path, std::optional<Syntax> syntax = {});
    [[nodiscard]] static Snapshot parse(std::string bytes, std::string name = "<text>",
                                        std::optional<Syntax> syntax = {});

    /// What reports and messages call the file.
    [[nodiscard]] const std::string& name() const;
    [[nodiscard]] Syntax syntax() const;
    /// Whether the file holds a list or a map. Nearly any text passes for a YAML file that holds one string.
    [[nodiscard]] bool holds_container() const;
    /// For a file that is JSON5, or otherwise not strict JSON: the note that says so. Diffs, merges and validations
    /// have it among their own messages.
    [[nodiscard]] std::optional<Diagnostic> leniency_note() const;

    /// A copy of the file, in its own encoding.
    [[nodiscard]] std::string bytes() const;
    /// The file as UTF-8, with no copy. The view is valid while this snapshot or a copy of it lives.
    [[nodiscard]] std::string_view text() const;
    /// Whether `text` and `bytes` are the same.
    [[nodiscard]] bool is_utf8() const;
    /// Replaces the file atomically.
    void save(const std::filesystem::path& path) const;

private:
    friend struct Internals;
    struct State;
    explicit Snapshot(State state);
    std::shared_ptr<const State> state_;
};

}  // namespace reflectdiff
