#include "ecs/access/manifest/cfg.hpp"

#include <algorithm>

#include "ecs/access/manifest/text_cursor.hpp"

namespace reflectdiff::access {
namespace {

constexpr std::size_t cfg_depth_limit = 64;

std::optional<Cfg> read_cfg(TextCursor& text, std::size_t depth) {
    Cfg cfg{.key = std::string(text.take_word())};
    if (cfg.key.empty() || depth > cfg_depth_limit) return std::nullopt;
    if (text.take("=")) {
        if (!text.take("\"")) return std::nullopt;
        cfg.value = text.take_before('"');
        return text.take("\"") ? std::optional(cfg) : std::nullopt;
    }
    if (cfg.key == "true" || cfg.key == "false") return Cfg{cfg.key == "true" ? Cfg::Kind::all : Cfg::Kind::any};
    if (!text.take("(")) return cfg;
    if (cfg.key != "all" && cfg.key != "any" && cfg.key != "not") return std::nullopt;
    cfg.kind = cfg.key == "all" ? Cfg::Kind::all : cfg.key == "any" ? Cfg::Kind::any : Cfg::Kind::negation;
    while (!text.take(")")) {
        std::optional<Cfg> part = read_cfg(text, depth + 1);
        if (!part) return std::nullopt;
        cfg.parts.push_back(std::move(*part));
        text.take(",");
    }
    return cfg.kind == Cfg::Kind::negation && cfg.parts.size() != 1 ? std::nullopt : std::optional(std::move(cfg));
}

/// Whether a build has at most one value for the key, as it has for `target_os` and has not for `feature`.
bool has_one_value(std::string_view key) {
    return key == "target_os" || key == "target_arch" || key == "target_env" || key == "target_pointer_width";
}

}  // namespace

std::optional<Cfg> Cfg::parse(std::string_view text) {
    TextCursor cursor(text);
    std::optional<Cfg> cfg = read_cfg(cursor, 0);
    cursor.take(",");
    return cursor.at_end() ? cfg : std::nullopt;
}

bool Cfg::holds(const std::function<bool(const Cfg& option)>& is_set) const {
    const auto part_holds = [&](const Cfg& part) { return part.holds(is_set); };
    switch (kind) {
        case Kind::option: return is_set(*this);
        case Kind::all: return std::ranges::all_of(parts, part_holds);
        case Kind::any: return std::ranges::any_of(parts, part_holds);
        case Kind::negation: return !part_holds(parts.front());
    }
    return false;
}

Filter CfgOptions::as_filter(const Cfg& cfg, bool is_negated) {
    if (cfg.kind == Cfg::Kind::negation) return as_filter(cfg.parts.front(), !is_negated);
    if (cfg.kind == Cfg::Kind::option) {
        auto& values = ids_[cfg.key];
        const ComponentSet option{values.try_emplace(cfg.value, ComponentId{++count_}).first->second};
        if (is_negated) return {.without = option};
        // Of two values, the one that is seen later excludes the other, which is enough to keep them apart.
        Filter filter{.with = option};
        if (has_one_value(cfg.key)) {
            for (const auto& [value, id] : values) filter.without |= ComponentSet{id} - option;
        }
        return filter;
    }
    Filter::Choice parts;
    for (const Cfg& part : cfg.parts) parts.push_back(as_filter(part, is_negated));
    if ((cfg.kind == Cfg::Kind::any) != is_negated) return Filter::any_of(std::move(parts));
    Filter all;
    for (const Filter& part : parts) all &= part;
    return all;
}

}  // namespace reflectdiff::access
