// The files that the programs find by themselves, around those that they are given.
#include <fstream>
#include <random>

#include <fmt/format.h>

#include "diff/comparison.hpp"
#include "ecs/access/rust/cargo/sources.hpp"
#include "fuzz/checks.hpp"
#include "report/outline/sidecars.hpp"
#include "schema/settings.hpp"

namespace reflectdiff::fuzz {
namespace {

/// For readers that take only a path. It is removed when the process ends.
class InputFolder {
public:
    InputFolder() { std::filesystem::create_directory(path_); }
    InputFolder(const InputFolder&) = delete;
    InputFolder& operator=(const InputFolder&) = delete;

    ~InputFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    /// Returns the folder.
    static const std::filesystem::path& holding(const char* name, std::string_view bytes) {
        static const InputFolder folder;
        std::ofstream(folder.path_ / name, std::ios::binary) << bytes;
        return folder.path_;
    }

private:
    std::filesystem::path path_ =
        std::filesystem::temp_directory_path() / fmt::format("reflectdiff-fuzz-{}", std::random_device()());
};

}  // namespace

void fuzz_settings(std::string_view input) {
    const auto [text, file] = parts_of<2>(input);
    // Only the settings' own file is opened here: a schema or a preset that they name is merely looked for.
    const std::filesystem::path& folder = InputFolder::holding(".rdiff.yaml", text);
    Settings settings{.options = {.user_presets = false}};
    if (!unless_refused([&] { return apply_project_settings(settings, folder / "levels" / "town.json"); })) return;
    settings.options.schema = "none";
    settings.options.type.clear();
    settings.options.presets.clear();
    const auto reflector = must("options that were accepted are valid", [&] { return make_reflector(settings, {}); });
    if (const std::optional<Document> document = parsed(file)) {
        const auto same = unless_refused([&] { return compare(*document, *document, reflector); });
        require(!same || !same->differs(), "a file equals itself");
    }
}

void fuzz_cargo(std::string_view input) {
    using namespace access::rust;
    const auto [manifest, lock] = parts_of<2>(input);
    InputFolder::holding("Cargo.toml", manifest);
    const std::filesystem::path& folder = InputFolder::holding("Cargo.lock", lock);
    const auto package = unless_refused([&] { return read_package(folder); });
    const auto locked = unless_refused([&] { return read_lock_file(folder / "Cargo.lock"); });
    if (package) {
        for (const Dependency& dependency : package->dependencies)
            require(with_its_line(dependency.place).line > 0, "a dependency has a place", dependency.key);
    }
    for (const LockedPackage& entry : locked.value_or(std::vector<LockedPackage>()))
        require(is_in_series(entry.version, ""), "no requirement takes any version", entry.version);
}

void fuzz_sidecar(std::string_view input) {
    const AssetRules rules{.sidecar_key = "guid", .has_several_ids = true};
    for (const std::string& id : ids_in_sidecar_text(rules, std::string(input))) {
        const std::vector<std::string> again = ids_in_sidecar_text(rules, "guid: " + id);
        require(!again.empty() && again.front() == id, "an id reads back", id);
    }
}

}  // namespace reflectdiff::fuzz
