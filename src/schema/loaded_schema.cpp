#include "schema/loaded_schema.hpp"

#include <tuple>

namespace reflectdiff {

LoadedSchema::LoadedSchema(Config schema) : config_(std::move(schema)), files_(config_) {
    std::ignore = reflector();
}

std::shared_ptr<const Reflector> LoadedSchema::reflector(const std::string& root_type) const {
    const std::lock_guard lock(mutex_);
    if (const auto known = reflectors_.find(root_type); known != reflectors_.end()) return known->second;
    return reflectors_[root_type] = load_schema(files_, {.root_type = root_type, .keeps_written_attributes = true});
}

std::shared_ptr<const Reflector> LoadedSchema::lossless_reflector() const {
    const std::lock_guard lock(mutex_);
    if (!lossless_) lossless_ = load_schema(files_, {.recognized = true});
    return lossless_;
}

}  // namespace reflectdiff
