#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "schema/loader.hpp"

namespace reflectdiff {

/// A schema that has been read, with all that it includes, to be used many times and from many threads.
struct LoadedSchema {
    /// Throws an Error if the schema is faulty.
    explicit LoadedSchema(Config schema);

    [[nodiscard]] const Config& config() const { return config_; }
    [[nodiscard]] const SchemaFiles& files() const { return files_; }

    /// With `root_type` in place of the schema's own root, unless it is empty. Each is built once.
    [[nodiscard]] std::shared_ptr<const Reflector> reflector(const std::string& root_type = {}) const;
    /// One that hides no difference and refuses no file, as for a preset that was only recognised.
    [[nodiscard]] std::shared_ptr<const Reflector> lossless_reflector() const;

private:
    Config config_;
    SchemaFiles files_;
    mutable std::mutex mutex_;
    mutable std::map<std::string, std::shared_ptr<const Reflector>> reflectors_;
    mutable std::shared_ptr<const Reflector> lossless_;
};

}  // namespace reflectdiff
