#pragma once

#include "base/json_writer.hpp"
#include "reflect/path.hpp"

namespace reflectdiff {

/// A step of a path as patches and JSON reports give it: `3`, `"hp"`, `{"key":"hp","nth":1}` or `{"where":{"id":7}}`.
void write_json(JsonWriter& json, const Step& step);

/// The members of a key or `where` step's object form, for a caller that has opened the object to add its own.
void write_step_members(JsonWriter& json, const Step& step);

}  // namespace reflectdiff
