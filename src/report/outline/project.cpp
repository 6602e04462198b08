#include "report/outline/project.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "reflect/entities.hpp"
#include "report/outline/scene.hpp"
#include "report/outline/stored_project.hpp"

namespace reflectdiff {
namespace {

/// Files may hold instances of each other in a ring, and a search among nested instances tries each in turn.
constexpr std::size_t deepest_nesting = 16;
constexpr std::size_t most_steps_of_a_search = 10'000;

/// An id as the 64 bits of a signed number.
std::optional<std::uint64_t> bits_of_id(std::string_view id) {
    const bool is_negative = id.starts_with('-');
    const std::optional<std::uint64_t> size = parse_unsigned(id.substr(is_negative ? 1 : 0));
    return size && is_negative ? std::optional(~*size + 1) : size;
}

/// `fd659ijKY1FVbW2vtuTNQfM` as `fd6598a3-298d-4555-b5b6-bedb933507cc`.
std::optional<std::string> unpacked_id(std::string_view packed) {
    constexpr std::string_view base64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    constexpr std::size_t length = 23;
    constexpr std::size_t hex_digits = 5;
    if (packed.size() != length || packed.find_first_not_of(base64) != std::string_view::npos) return std::nullopt;
    std::string id(packed.substr(0, hex_digits));
    for (std::size_t i = hex_digits; i < length; i += 2)
        id += fmt::format("{:03x}", (base64.find(packed[i]) << 6U) | base64.find(packed[i + 1]));
    for (const std::size_t dash : {8U, 13U, 18U, 23U}) id.insert(dash, 1, '-');
    return id;
}

std::vector<std::string> way_below_root(Scene& scene, Thing& object) {
    std::vector<std::string> way;
    for (Thing* at = &object; scene.parent_of(*at); at = scene.parent_of(*at)) way.push_back(scene.name_of(*at));
    std::ranges::reverse(way);
    return way;
}

}  // namespace

struct Project::SceneFile {
    SceneFile(Document parsed, Project& project)
        : document(std::move(parsed)),
          root(project.reflector_.unfiltered_root(document.root())),
          names(root),
          scene(names, project) {}

    struct Instance {
        Thing* thing;
        std::uint64_t id;
        std::string file;
    };

    Document document;
    Value root;
    EntityNames names;
    Scene scene;
    std::optional<std::vector<Instance>> instances;
};

Project::Project(const Reflector& reflector, const Value& root, std::vector<std::string> file_names)
    : reflector_(reflector), rules_(root.get(&Attributes::assets)), file_names_(std::move(file_names)) {}

Project::~Project() = default;

std::string_view Project::file_id(const Node& reference) const {
    constexpr std::size_t longest_reference = 256;
    if (!rules_ || !reference.is_map() || reference.source().size() > longest_reference) return {};
    const Node* id = reference.find(rules_->id);
    // A script may have a field of that name among its own.
    constexpr std::size_t most_fields = 3;
    const bool is_reference =
        reference.size() == 1 || (reference.size() <= most_fields && !local_id(reference).empty());
    return id && is_reference ? id->text() : std::string_view();
}

std::string_view Project::local_id(const Node& reference) const {
    const Node* id = rules_ ? reference.find(rules_->local_id) : nullptr;
    return id ? id->text() : std::string_view();
}

std::optional<std::string> Project::find_stored_file(const std::string& id) const {
    return reflector_.project_files ? StoredProject::of(reflector_.project_files).find(*rules_, id) : std::nullopt;
}

std::optional<std::filesystem::path> Project::find_file(const std::string& id) {
    if (std::optional<std::string> stored = find_stored_file(id)) return path_from(*stored);
    if (!index_) index_ = SidecarIndex::shared(*rules_, sidecar_folders(*rules_, reflector_.project, file_names_));
    return index_->find(id);
}

std::optional<std::string> Project::file_name(const Node& reference) {
    const std::string id(file_id(reference));
    if (id.empty()) return std::nullopt;
    for (const std::string& key : {id + '#' + std::string(local_id(reference)), id}) {
        if (const auto known = rules_->known.find(key); known != rules_->known.end()) return known->second;
    }
    const std::optional<std::filesystem::path> file = find_file(id);
    return file ? std::optional(path_text(file->filename())) : std::nullopt;
}

std::optional<std::string> Project::script_name(std::string_view kind) {
    const std::optional<std::string> id = rules_ && rules_->has_packed_kinds ? unpacked_id(kind) : std::nullopt;
    const std::optional<std::filesystem::path> file = id ? find_file(*id) : std::nullopt;
    return file ? std::optional(path_text(file->stem())) : std::nullopt;
}

Project::SceneFile* Project::open(const std::string& id) {
    const auto [entry, is_new] = files_.try_emplace(id);
    if (!is_new) return entry->second.get();
    const std::optional<std::filesystem::path> file = find_file(id);
    const std::optional<std::string> stored = find_stored_file(id);
    if (!file || (!stored && !is_file(*file))) return nullptr;
    // A model may be large, and is no scene that we could read.
    const std::string extension = path_text(file->extension());
    const auto is_its_extension = [&](const std::string& likely) { return extension == '.' + likely; };
    if (!rules_->first.empty() && std::ranges::none_of(rules_->first, is_its_extension)) return nullptr;
    try {
        const Source source = stored ? StoredProject::of(reflector_.project_files).open(*stored) : Source::open(*file);
        if (!source.text().empty()) entry->second = std::make_unique<SceneFile>(Document::parse(source), *this);
    } catch (const Error&) {
        return nullptr;  // The report then shows ids, as it does with no project.
    }
    return entry->second.get();
}

const Original* Project::original(const Node& reference) {
    const auto [entry, is_new] =
        originals_.try_emplace({std::string(file_id(reference)), std::string(local_id(reference))});
    const auto& [file, id] = entry->first;
    if (is_new && !file.empty()) {
        if (depth_ == 0) steps_left_ = most_steps_of_a_search;
        entry->second = search(file, id);
    }
    return entry->second ? &*entry->second : nullptr;
}

std::optional<Original> Project::search(const std::string& file, const std::string& id) {
    SceneFile* opened = depth_ < deepest_nesting && steps_left_ > 0 ? open(file) : nullptr;
    if (!opened) return std::nullopt;
    --steps_left_;
    ++depth_;
    std::optional<Original> found;
    Scene& scene = opened->scene;
    if (Thing* thing = scene.with_id(std::string(entity_space), id)) {
        Thing& object = scene.object_of(*thing);
        found = {way_below_root(scene, object), scene.kind_of(*thing), scene.is_part(*thing)};
    } else {
        found = search_instances(*opened, id);
    }
    --depth_;
    return found;
}

std::optional<Original> Project::search_instances(SceneFile& file, const std::string& id) {
    if (!file.instances) {
        std::vector<SceneFile::Instance> instances;
        for (std::size_t i = 0; file.root.defines() && i < file.root.size(); ++i) {
            Thing* thing = file.scene.thing_at(file.root, i);
            const std::optional<Value> source = thing ? Scene::source_of(*thing) : std::nullopt;
            const std::optional<std::uint64_t> own_id = bits_of_id(id_of(file.root, i).text);
            if (source && own_id && thing->rules->instance->has_xor_ids)
                instances.push_back({thing, *own_id, std::string(file_id(source->node()))});
        }
        file.instances = std::move(instances);
    }
    const std::optional<std::uint64_t> wanted = bits_of_id(id);
    if (!wanted) return std::nullopt;
    for (const SceneFile::Instance& instance : *file.instances) {
        // The sign of the original's id is lost, so both are tried.
        const auto positive = static_cast<std::int64_t>((*wanted ^ instance.id) & INT64_MAX);
        for (const std::int64_t inner_id : {positive, positive + INT64_MIN}) {
            std::optional<Original> inner = search(instance.file, std::to_string(inner_id));
            if (!inner) continue;
            const std::vector<std::string> way = way_below_root(file.scene, *instance.thing);
            inner->way.insert(inner->way.begin(), way.begin(), way.end());
            return inner;
        }
    }
    return std::nullopt;
}

}  // namespace reflectdiff
