#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/file_lock.hpp"

namespace reflectdiff::cli {

/// The files that go to our drivers unless the user names others.
inline constexpr std::string_view usual_globs =
    "*.json *.json5 *.jsonc *.jsonl *.yaml *.yml *.ron *.ldtk *.ldtkl *.tmj *.tsj *.gltf *.scene "
    // Unity's YAML. Some `.asset` files are binary all the same, and the drivers leave those to git.
    "*.unity *.prefab *.asset *.meta *.mat *.anim *.controller *.overrideController *.mask *.playable *.signal *.mixer "
    "*.physicMaterial *.physicsMaterial *.physicsMaterial2D *.preset *.lighting *.giparams *.renderTexture *.flare "
    "*.spriteatlas *.terrainlayer *.guiskin *.fontsettings *.shadervariants *.scenetemplate "
    // Unity's JSON.
    "*.asmdef *.asmref *.inputactions";

/// One of git's attributes files. Our lines stand in a marked block, so that they can be found again and the rest of
/// the file is safe.
class AttributesFile {
public:
    explicit AttributesFile(std::filesystem::path path);

    [[nodiscard]] bool has_block() const { return !lines_.empty(); }
    [[nodiscard]] const std::vector<std::string>& lines() const { return lines_; }
    void add(const std::string& line);
    bool remove(const std::string& line) { return std::erase(lines_, line) > 0; }
    void clear() { lines_.clear(); }
    /// Replaces the lines that end the block, and give the paths in Git LFS their own attributes back.
    void set_lfs_lines(std::vector<std::string> lines) { lfs_lines_ = std::move(lines); }

    /// Throws if the file has changes that could not be saved.
    void check_writable() const;
    /// Writes those that have changed, all or none, and deletes those that are left empty.
    static void save(const std::vector<const AttributesFile*>& files);

private:
    [[nodiscard]] std::string text() const;

    std::filesystem::path path_;
    FileStamp as_read_;
    std::string original_;
    std::string head_;
    std::vector<std::string> lines_;
    std::vector<std::string> lfs_lines_;
    std::string tail_;
};

}  // namespace reflectdiff::cli
