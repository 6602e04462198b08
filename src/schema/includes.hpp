#pragma once

#include <map>
#include <string>
#include <vector>

#include "schema/config.hpp"

namespace reflectdiff {

/// A schema and all that it includes, each file after those that it includes. The schema must outlive this.
class SchemaFiles {
public:
    /// Checks each file's version and top-level keys.
    explicit SchemaFiles(const Config& schema);
    SchemaFiles(const SchemaFiles&) = delete;
    SchemaFiles& operator=(const SchemaFiles&) = delete;
    ~SchemaFiles() = default;

    [[nodiscard]] const std::vector<const Config*>& all() const { return files_; }

    /// A later file's type takes the place of an earlier one's, so that a schema can refine what it includes.
    [[nodiscard]] std::map<std::string, const Config*> definitions() const;

private:
    std::vector<Config> included_;
    std::vector<const Config*> files_;
};

/// Refuses a map whose `description` is not text.
void check_description(const Config& map);

}  // namespace reflectdiff
