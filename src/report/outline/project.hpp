#pragma once

#include <map>

#include "reflect/value.hpp"
#include "report/outline/sidecars.hpp"

namespace reflectdiff {

/// A thing in another file, as an instance of that file has it.
struct Original {
    std::vector<std::string> way{};  ///< The names of the objects down to it, without the file's root.
    std::string kind{};
    bool is_part = false;
};

/// The other files that a scene refers to. Nothing is read until a name is asked for.
class Project {
public:
    /// `root` is that of any of the files. The reflector must outlive this.
    Project(const Reflector& reflector, const Value& root, std::vector<std::string> file_names);
    Project(const Project&) = delete;
    Project& operator=(const Project&) = delete;
    ~Project();

    /// Null if the schema says nothing of assets.
    [[nodiscard]] const AssetRules* rules() const { return rules_.get(); }

    /// The id of the file that a reference names; empty if the node is no such reference.
    [[nodiscard]] std::string_view file_id(const Node& reference) const;
    /// The id of the thing that it names, in that file or in its own; empty if it has none.
    [[nodiscard]] std::string_view local_id(const Node& reference) const;
    /// The name of that file, such as `Door.png`; nothing if the project has none with that id.
    [[nodiscard]] std::optional<std::string> file_name(const Node& reference);
    /// The name of the script that a packed kind stands for; nothing if it is none, or the project has no such file.
    [[nodiscard]] std::optional<std::string> script_name(std::string_view kind);
    /// The thing that a reference names there; null if that cannot be found.
    [[nodiscard]] const Original* original(const Node& reference);

private:
    struct SceneFile;

    [[nodiscard]] std::optional<std::string> find_stored_file(const std::string& id) const;
    [[nodiscard]] std::optional<std::filesystem::path> find_file(const std::string& id);
    /// Null unless the file is there and holds objects.
    [[nodiscard]] SceneFile* open(const std::string& id);
    [[nodiscard]] std::optional<Original> search(const std::string& file, const std::string& id);
    [[nodiscard]] std::optional<Original> search_instances(SceneFile& file, const std::string& id);

    const Reflector& reflector_;
    std::shared_ptr<const AssetRules> rules_;
    std::vector<std::string> file_names_;
    std::shared_ptr<SidecarIndex> index_;
    std::map<std::string, std::unique_ptr<SceneFile>> files_;
    std::map<std::pair<std::string, std::string>, std::optional<Original>> originals_;
    std::size_t depth_ = 0;       ///< Of searches within searches.
    std::size_t steps_left_ = 0;  ///< For the outermost search.
};

}  // namespace reflectdiff
