#include "reflect/path_json.hpp"

namespace reflectdiff {

void write_json(JsonWriter& json, const Step& step) {
    if (step.kind == Step::Kind::index) {
        json.integer(step.index);
    } else if (step.kind == Step::Kind::key && step.nth == 0) {
        json.string(step.name);
    } else {
        write_step_members(json.begin_object(), step);
        json.end_object();
    }
}

void write_step_members(JsonWriter& json, const Step& step) {
    if (step.kind == Step::Kind::where) {
        json.key("where").begin_object();
        for (const Condition& condition : step.where) json.key(condition.field).raw(condition.value);
        json.end_object();
    } else if (step.kind == Step::Kind::key) {
        json.key("key").string(step.name);
    } else {
        json.key("key").raw(step.name);  // The name of a key that is not text is its JSON.
    }
    if (step.nth > 0) json.key("nth").integer(step.nth);
}

}  // namespace reflectdiff
