#include "plugin.hpp"

#include <reflectdiff/reflectdiff.hpp>

std::string make_patch(const char* old_file, const char* new_file) {
    using reflectdiff::Snapshot;
    return diff(Snapshot::load(old_file), Snapshot::load(new_file)).patch().binary();
}
