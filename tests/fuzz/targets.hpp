#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

/// The fuzz targets. Each takes any bytes, and throws only if the library has a fault. An input that holds several
/// files has a `separator` between them. `inputs/` has a folder for each target, with seeds and past faults.
namespace reflectdiff::fuzz {

inline constexpr std::string_view separator = "\n====\n";

void fuzz_json(std::string_view input);
void fuzz_yaml(std::string_view input);
void fuzz_ron(std::string_view input);
/// A path, and a file to match it against.
void fuzz_path(std::string_view input);
/// A type expression, and a file to read through it.
void fuzz_type(std::string_view input);
/// A schema or registry export, and two files to compare under it.
void fuzz_schema(std::string_view input);
/// Two versions of a schema, and a file to migrate.
void fuzz_migration(std::string_view input);
/// The parameters of two systems.
void fuzz_parameters(std::string_view input);
/// A manifest or schedule export, and a baseline.
void fuzz_manifest(std::string_view input);
/// A file of Rust source.
void fuzz_rust(std::string_view input);
/// A workload file, a `--set` and a `--sweep`.
void fuzz_workload(std::string_view input);
/// A patch in our format or an RFC's, and a file to apply it to.
void fuzz_patch(std::string_view input);
/// The texts of the two frames, and bytes to flip in them once they are compressed. The checksum is made to fit.
void fuzz_binary_patch(std::string_view input);
void fuzz_history(std::string_view input);
/// The first letter of a syntax (or one for each file), the old file and the new.
void fuzz_round_trip(std::string_view input);
/// The first letter of a syntax, then base, ours and theirs.
void fuzz_merge(std::string_view input);
/// Two files that a preset may recognise, to report and to patch.
void fuzz_scene_diff(std::string_view input);
/// Base, ours and theirs of such a file, to merge and then to resolve.
void fuzz_scene_merge(std::string_view input);
/// A file with conflict markers, and its base.
void fuzz_markers(std::string_view input);
/// A `.rdiff.yaml`, and a file to read under it.
void fuzz_settings(std::string_view input);
/// A Cargo.toml and a Cargo.lock.
void fuzz_cargo(std::string_view input);
/// An asset's `.meta` file.
void fuzz_sidecar(std::string_view input);

struct Target {
    std::string_view name;
    void (*run)(std::string_view input);
};

inline constexpr std::array targets{
    Target{"json", fuzz_json},
    Target{"yaml", fuzz_yaml},
    Target{"ron", fuzz_ron},
    Target{"path", fuzz_path},
    Target{"type", fuzz_type},
    Target{"schema", fuzz_schema},
    Target{"migration", fuzz_migration},
    Target{"parameters", fuzz_parameters},
    Target{"manifest", fuzz_manifest},
    Target{"rust", fuzz_rust},
    Target{"workload", fuzz_workload},
    Target{"patch", fuzz_patch},
    Target{"binary_patch", fuzz_binary_patch},
    Target{"history", fuzz_history},
    Target{"round_trip", fuzz_round_trip},
    Target{"merge", fuzz_merge},
    Target{"scene_diff", fuzz_scene_diff},
    Target{"scene_merge", fuzz_scene_merge},
    Target{"markers", fuzz_markers},
    Target{"settings", fuzz_settings},
    Target{"cargo", fuzz_cargo},
    Target{"sidecar", fuzz_sidecar},
};

struct Fault {
    std::string property;  ///< What should have held. Inputs that fail alike have the same.
    std::string evidence{};
};

[[nodiscard]] std::optional<Fault> find_fault(const Target& target, std::string_view input);

}  // namespace reflectdiff::fuzz
