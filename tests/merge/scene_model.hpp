#pragma once

#include <map>
#include <string>

#include "support/samples.hpp"

/// Small random Unity scenes, and a reader and a judge for them that use nothing of the library.
namespace reflectdiff::test::model {

/// An object with the id N has a transform N + 1 and a script N + 2.
struct SceneObject {
    std::string name{};
    std::size_t parent = 0;
    std::size_t target = 0;  ///< An object that its script refers to.
    std::size_t hp = 0;
    std::size_t x = 0;
};

using Scene = std::map<std::size_t, SceneObject>;

[[nodiscard]] Scene random_scene(Dice& dice);
/// `scene` after objects were renamed, edited, reparented, deleted and added. New ids start at `first_new_id`.
[[nodiscard]] Scene edited_scene(Scene scene, Dice& dice, std::size_t first_new_id);
[[nodiscard]] std::string scene_text(const Scene& scene);

/// The values of a scene's text, such as `[&=12].MonoBehaviour.hp`, by their paths. A document's own path gives its
/// kind, and a list of children gives its ids. Throws if a path is there twice.
using SceneFacts = std::map<std::string, std::string>;
[[nodiscard]] SceneFacts facts_of_scene(const std::string& text);

/// The first reference that dangles, or fault of the hierarchy. Empty if there is none.
[[nodiscard]] std::string fault_of_scene(const SceneFacts& facts);

}  // namespace reflectdiff::test::model
