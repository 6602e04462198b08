#include "ecs/access/manifest/engine_facts.hpp"

#include <algorithm>
#include <mutex>
#include <set>

#include "syntax/document.hpp"

namespace reflectdiff::access {
namespace {

constexpr std::string_view engine_table_folder = "<built-in>/engine/";

struct EngineTable {
    explicit EngineTable(const Source& source) : config(Config::of(Document::parse(source))), lines(source) {
        for (const ConfigEntry& entry : config.section("types").entries()) {
            Alias alias = read_alias(entry, lines);
            adopt(alias.body);
            for (RustType& fallback : alias.defaults) adopt(fallback);
            for (const std::string& generic : alias.generics) mentioned.erase(generic);
            types.emplace(alias.name, std::move(alias));
        }
        for (const Config& crate : config.section("crates").items()) crates.insert(crate.text());
        for (const Config& type : config.section("allow_ambiguous").items()) allowed.insert(type.text());
    }

    void adopt(RustType& type) {
        type.is_from_engine_table = true;
        mentioned.insert(type.name);
        for (RustType& argument : type.arguments) adopt(argument);
    }

    Config config;
    LineIndex lines;
    std::map<std::string, Alias, std::less<>> types;
    std::set<std::string, std::less<>> mentioned;
    std::set<std::string, std::less<>> crates;
    std::set<std::string, std::less<>> allowed;
};

const EngineTable& engine_table(std::string_view name) {
    static std::mutex mutex;
    static std::map<std::string_view, EngineTable> tables;
    const std::lock_guard lock(mutex);
    if (const auto known = tables.find(name); known != tables.end()) return known->second;
    const auto text = std::ranges::find(engine_table_texts(), name, &EngineTableText::name);
    const Source source(std::string(engine_table_folder) + std::string(name) + ".yaml", std::string(text->text));
    return tables.try_emplace(text->name, source).first->second;
}

const EngineTable& table_of_all_releases() {
    static const EngineTable& table = engine_table("bevy");
    return table;
}

}  // namespace

bool is_engine_crate(std::string_view name) {
    return name.starts_with("bevy") && table_of_all_releases().crates.contains(name);
}

const Alias* engine_type(Rules release, std::string_view name) {
    const auto in = [&](const EngineTable& table) {
        const auto found = table.types.find(name);
        return found == table.types.end() ? nullptr : &found->second;
    };
    const Alias* alias = in(table_of_all_releases());
    if (!alias) alias = in(engine_table(name_of(release)));
    for (int other = static_cast<int>(newest_release); !alias && other >= 0; --other)
        alias = in(engine_table(name_of(static_cast<Rules>(other))));
    return alias;
}

bool engine_types_mention(Rules release, std::string_view name) {
    return table_of_all_releases().mentioned.contains(name) || engine_table(name_of(release)).mentioned.contains(name);
}

bool engine_allows_ambiguity(Rules release, std::string_view name) {
    return engine_table(name_of(release)).allowed.contains(name);
}

const Config* engine_sets(Rules release, std::string_view schedule) {
    return engine_table(name_of(release)).config.section("sets").find(schedule);
}

}  // namespace reflectdiff::access
