#include "report/outline/plan.hpp"

namespace reflectdiff {
namespace {

bool is_frame(const Thing& object) {
    return object.rules && object.rules->is_frame;
}

struct PointInFrame {
    ScenePoint point;
    Thing* frame = nullptr;
};

std::optional<PointInFrame> place_of_object(Scene& scene, Thing* object) {
    const std::optional<ScenePoint> own = object ? scene.offset_of(*object) : std::nullopt;
    if (!own) return std::nullopt;
    PointInFrame place{*own, scene.parent_of(*object)};
    for (; place.frame && !is_frame(*place.frame); place.frame = scene.parent_of(*place.frame)) {
        const ScenePoint offset = scene.offset_of(*place.frame).value_or(ScenePoint());
        place.point = {place.point.x + offset.x, place.point.y + offset.y, place.point.z + offset.z};
    }
    return place;
}

}  // namespace

void draw_plan(ReportOutline& outline, Branches& branches, Scene& old_scene, Scene& new_scene) {
    for (Branch& branch : branches.all()) {
        const Mark mark = branch.entry.mark;
        const bool stays = !comes_or_goes(mark);
        if (stays && !(branch.before && branch.after)) continue;
        if (stays && mark != Mark::moved && old_scene.offset_of(*branch.before) == new_scene.offset_of(*branch.after))
            continue;
        std::optional<PointInFrame> before = place_of_object(old_scene, branch.before);
        std::optional<PointInFrame> after = place_of_object(new_scene, branch.after);
        if (!before && !after) continue;
        // Some engines do not write a position that is zero.
        if (stays && !before) before = {{}, nullptr};
        if (stays && !after) after = {{}, nullptr};
        if (stays && before->point == after->point) continue;
        const bool has_new_frame = after && after->frame;
        Thing* frame = has_new_frame ? after->frame : before ? before->frame : nullptr;
        outline.plan.push_back({.title = branch.entry.title,
                                .frame = frame ? (has_new_frame ? new_scene : old_scene).title_of(*frame) : "",
                                .before = before ? std::optional(before->point) : std::nullopt,
                                .after = after ? std::optional(after->point) : std::nullopt});
        outline.y_points_down |= (branch.after ? branch.after : branch.before)->rules->y_points_down;
    }
}

void add_landmarks(ReportOutline& outline, const Value& root, Scene& scene) {
    const OutlineOptions options;
    ChangeOutliner unused(options);
    TouchedThings things(scene, scene, unused);
    Path path;
    things.find_in_value(root, Mark::inserted, path, nullptr);
    for (const TouchedThing& thing : things.all()) {
        if (scene.is_placeholder(*thing.after) || scene.is_part(*thing.after)) continue;
        if (const std::optional<PointInFrame> place = place_of_object(scene, thing.after))
            outline.landmarks[place->frame ? scene.title_of(*place->frame) : ""].push_back(place->point);
    }
}

}  // namespace reflectdiff
