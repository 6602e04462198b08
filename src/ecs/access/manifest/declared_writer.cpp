#include "ecs/access/manifest/declared_writer.hpp"

#include <yaml-cpp/emitter.h>

#include "base/text.hpp"

namespace reflectdiff::access {
namespace {

/// Text from the source. yaml-cpp quotes one with `&` only from release 0.8, and a manifest that one build extracts
/// must not be stale for another.
struct Text {
    const std::string& text;
};

YAML::Emitter& operator<<(YAML::Emitter& out, Text given) {
    if (contains(given.text, '&')) out << YAML::DoubleQuoted;
    return out << given.text;
}

class ManifestWriter {
public:
    std::string write(const DeclaredGame& game) {
        out_ << YAML::Comment("Written by rcheck extract. To add to it, include it from a manifest of your own.");
        out_ << YAML::BeginMap << "version" << 2 << "rules" << std::string(name_of(game.release));
        out_ << "full_paths" << true;
        if (game.apps.size() == 1) {
            write_app(game.apps.front());
        } else if (!game.apps.empty()) {
            out_ << "apps" << YAML::BeginMap;
            for (const DeclaredApp& app : game.apps) {
                out_ << Text{app.name} << YAML::BeginMap;
                write_app(app);
                out_ << YAML::EndMap;
            }
            out_ << YAML::EndMap;
        }
        write_systems("standalone", game.standalone);
        write_types("disabling", game.disabling);
        out_ << YAML::EndMap;
        return std::string(out_.c_str()) + '\n';
    }

private:
    void write_flag(const char* key, bool value) {
        if (value) out_ << key << true;
    }

    void write_types(const char* key, const std::vector<RustType>& types) {
        if (types.empty()) return;
        out_ << key << YAML::BeginSeq;
        for (const RustType& type : types) out_ << Text{type.text()};
        out_ << YAML::EndSeq;
    }

    void write_functions(const char* key, std::span<const DeclaredFunction> functions) {
        if (functions.empty()) return;
        out_ << key << YAML::BeginSeq;
        for (const DeclaredFunction& function : functions) {
            if (function.parameters.empty()) {
                out_ << Text{function.name};
                continue;
            }
            out_ << YAML::BeginMap << "name" << Text{function.name};
            write_types("params", function.parameters);
            out_ << YAML::EndMap;
        }
        out_ << YAML::EndSeq;
    }

    void write_node(const DeclaredNode& node) {
        for (auto link = node.links.begin(); link != node.links.end();) {
            const LinkKey* key = link->key;
            out_ << std::string(key->key) << YAML::Flow << YAML::BeginSeq;
            for (; link != node.links.end() && link->key == key; ++link) out_ << YAML::DoubleQuoted << link->other;
            out_ << YAML::EndSeq;
        }
        write_functions("run_if", node.conditions);
        write_flag("external", node.is_external);
    }

    void write_system(const DeclaredSystem& system) {
        out_ << YAML::BeginMap << "name" << Text{system.name};
        if (!system.function.empty()) out_ << "function" << Text{system.function};
        if (!system.stages.empty()) {
            write_types("params", system.stages.front().parameters);
            write_functions("pipe", std::span(system.stages).subspan(1));
        }
        write_node(system);
        write_flag("apply_deferred", system.is_sync_point);
        write_flag("ambiguous_with_all", system.is_ambiguous_with_all);
        if (!system.branches.empty()) {
            out_ << "branches" << YAML::BeginMap;
            for (const auto& [choice, branch] : system.branches) out_ << Text{choice} << Text{branch};
            out_ << YAML::EndMap;
        }
        if (!system.acceptances.empty()) {
            out_ << "allow" << YAML::BeginSeq;
            for (const Acceptance& acceptance : system.acceptances) {
                out_ << YAML::BeginMap << "rule" << acceptance.rule;
                if (!acceptance.other.empty()) out_ << "with" << Text{acceptance.other};
                out_ << YAML::EndMap;
            }
            out_ << YAML::EndSeq;
        }
        out_ << YAML::EndMap;
    }

    void write_systems(const char* key, const std::vector<DeclaredSystem>& systems) {
        if (systems.empty()) return;
        out_ << key << YAML::BeginSeq;
        for (const DeclaredSystem& system : systems) write_system(system);
        out_ << YAML::EndSeq;
    }

    void write_app(const DeclaredApp& app) {
        out_ << "schedules" << YAML::BeginMap;
        for (const DeclaredSchedule& schedule : app.schedules) {
            out_ << Text{schedule.name} << YAML::BeginMap;
            if (!schedule.has_automatic_sync_points) out_ << "auto_insert_apply_deferred" << false;
            if (!schedule.sets.empty()) {
                out_ << "sets" << YAML::BeginSeq;
                for (const DeclaredNode& set : schedule.sets) {
                    out_ << YAML::BeginMap << "name" << Text{set.name};
                    write_node(set);
                    out_ << YAML::EndMap;
                }
                out_ << YAML::EndSeq;
            }
            write_systems("systems", schedule.systems);
            out_ << YAML::EndMap;
        }
        out_ << YAML::EndMap;
        write_types("allow_ambiguous", app.allowed_ambiguous);
    }

    YAML::Emitter out_;
};

}  // namespace

std::string write_manifest(const DeclaredGame& game) {
    return ManifestWriter().write(game);
}

}  // namespace reflectdiff::access
