#include "ecs/access/manifest/vocabulary.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "base/limits.hpp"
#include "ecs/access/manifest/engine_facts.hpp"
#include "ecs/access/manifest/parameters.hpp"

namespace reflectdiff::access {
namespace {

constexpr std::size_t parameter_term_limit = 10'000;

}  // namespace

std::vector<RustType> read_rust_types(const Config& value, const LineIndex& file) {
    if (value.is_scalar()) return parse_rust_types(value, file);
    std::vector<RustType> types;
    const auto append = [&](const Config& part) {
        if (part.is_null()) {
            throw part.error("expected a type, found nothing",
                             "quote a type that starts with '&': YAML reads an anchor");
        }
        std::ranges::move(read_rust_types(part, file), std::back_inserter(types));
    };
    if (value.is_map()) {
        for (const ConfigEntry& field : value.entries()) append(field.value);
    } else {
        for (const Config& item : value.items()) append(item);
    }
    return types;
}

Error wrong_argument_count(const RustType& type, std::size_t least, std::size_t most) {
    const std::string range = least == most ? "" : fmt::format("{} to ", least);
    return type.site.error(fmt::format("expected {}{} for '{}', found {}", range, count_of(most, "type argument"),
                                       type.name, type.arguments.size()));
}

Vocabulary::DepthGuard::DepthGuard(Vocabulary& vocabulary, const RustType& type) : depth_(vocabulary.depth_) {
    if (depth_ >= limits::nesting) {
        throw type.site.error(
            fmt::format("the nesting limit is reached: with its aliases, a type may be {} levels deep",
                        limits::nesting),
            "an alias may not refer to itself");
    }
    ++depth_;
}

Alias read_alias(const ConfigEntry& entry, const LineIndex& file) {
    const std::vector<RustType> heads = parse_rust_types(entry.key, file);
    const RustType& head = heads.front();
    if (heads.size() > 1 || head.shape != RustType::Shape::path) {
        throw entry.key.error(fmt::format("expected an alias's name, found '{}'", abbreviate(entry.key.text(), 60)));
    }
    if (entry.value.is_null()) {
        throw entry.key.error(fmt::format("expected the type that '{}' stands for, found nothing", head.name),
                              "write [] for no access, and quote a type that starts with '&'");
    }
    Alias alias{.name = head.name, .site = head.site};
    for (const RustType& generic : head.arguments) {
        const bool has_default = generic.name == "=";
        if (!has_default && !alias.defaults.empty())
            throw generic.site.error(fmt::format("expected a default for '{}', as the one before has", generic.text()));
        alias.generics.push_back((has_default ? generic.arguments[0] : generic).text());
        if (has_default) alias.defaults.push_back(generic.arguments[1]);
    }
    std::vector<RustType> fields = read_rust_types(entry.value, file);
    alias.body = fields.size() == 1
                     ? std::move(fields.front())
                     : RustType{.shape = RustType::Shape::tuple, .arguments = std::move(fields), .site = head.site};
    return alias;
}

void Vocabulary::define(const ConfigEntry& entry, const LineIndex& file) {
    const Alias alias = read_alias(entry, file);
    const auto [known, is_new] = aliases_.try_emplace(alias.name, alias);
    if (!is_new && (known->second.generics != alias.generics || known->second.body.text() != alias.body.text())) {
        const Place first = known->second.site.place();
        throw alias.site.error(
            fmt::format("the alias '{}' already has another meaning, from {}:{}", alias.name, first.file, first.line));
    }
}

void Vocabulary::spend(const RustType& type) {
    ++total_terms_;
    const bool is_runaway =
        total_terms_ > limits::alias_nodes && total_terms_ > limits::alias_factor * parameter_count_;
    if (++parameter_terms_ > parameter_term_limit || is_runaway) {
        throw parameter_.error(
            fmt::format("the alias limit is reached: '{}' expands to too many terms", abbreviate(type.name, 60)),
            fmt::format("an alias may not refer to itself; one parameter may have {} terms, and all together {}",
                        with_commas(parameter_term_limit), with_commas(limits::alias_nodes)));
    }
}

RustType Vocabulary::substitute(const RustType& body, const Alias& alias, const RustType& use) {
    const DepthGuard depth_guard(*this, use);
    spend(use);
    const auto generic = std::ranges::find(alias.generics, body.name);
    const bool is_supplied = static_cast<std::size_t>(generic - alias.generics.begin()) < use.arguments.size();
    if (generic != alias.generics.end() && is_supplied && body.module.empty() && body.shape == RustType::Shape::path) {
        return substitute(use.arguments[static_cast<std::size_t>(generic - alias.generics.begin())], Alias{}, use);
    }
    RustType copy{.shape = body.shape,
                  .module = body.module,
                  .name = body.name,
                  .site = body.site,
                  .cfg = body.cfg,
                  .is_from_engine_table = body.is_from_engine_table};
    for (const RustType& argument : body.arguments) copy.arguments.push_back(substitute(argument, alias, use));
    return copy;
}

RustType Vocabulary::instantiate(const Alias& alias, const RustType& use) {
    const std::size_t most = alias.generics.size();
    const std::size_t least = most - alias.defaults.size();
    if (most > 0 && (use.arguments.size() < least || use.arguments.size() > most))
        throw wrong_argument_count(use, least, most);
    if (use.arguments.size() >= most) return substitute(alias.body, alias, use);
    RustType full = use;
    while (full.arguments.size() < most)
        full.arguments.push_back(substitute(alias.defaults[full.arguments.size() - least], alias, full));
    return substitute(alias.body, alias, full);
}

std::optional<RustType> Vocabulary::expand(const RustType& type) {
    const auto found = aliases_.find(type.name);
    if (found == aliases_.end() || type.is_from_engine_table) return std::nullopt;
    return instantiate(found->second, type);
}

std::optional<RustType> Vocabulary::expand_engine_type(const RustType& type) {
    const Alias* alias = type.shape == RustType::Shape::path ? engine_type(manifest_.release, type.name) : nullptr;
    return alias ? std::optional(instantiate(*alias, type)) : std::nullopt;
}

BuildCondition Vocabulary::build_condition(const std::string& predicate, const BuildCondition& outer) {
    const std::optional<Cfg> cfg = predicate.empty() ? std::nullopt : Cfg::parse(predicate);
    if (!cfg) return outer;
    return std::make_shared<const Filter>(cfg_options_.as_filter(*cfg) & (outer ? *outer : Filter()));
}

void Vocabulary::begin(const RustType& parameter) {
    parameter_ = parameter.site;
    parameter_terms_ = 0;
    ++parameter_count_;
}

DeclarationSite Vocabulary::site_of(const RustType& type) const {
    const bool is_inside = type.site.file == parameter_.file && type.site.span.begin >= parameter_.span.begin &&
                           type.site.span.end <= parameter_.span.end;
    return is_inside ? type.site : parameter_;
}

// `Pos: Transform` renames a component. `Player: With<Player>` does not: there a filter and a component share a name.
RustType Vocabulary::component_type(const RustType& type) {
    const DepthGuard depth_guard(*this, type);
    const auto alias = type.is_from_engine_table ? aliases_.end() : aliases_.find(type.name);
    if (alias != aliases_.end() && type.shape == RustType::Shape::path) {
        const RustType& body = alias->second.body;
        const bool is_name = body.shape == RustType::Shape::path || body.shape == RustType::Shape::projection;
        if (is_name && body.name != type.name && !is_core_type(body.name))
            return component_type(instantiate(alias->second, type));
    }
    RustType copy{.shape = type.shape, .module = type.module, .name = type.name, .site = type.site};
    if (type.is_from_engine_table && type.shape == RustType::Shape::path) copy.module = "bevy::";
    for (const RustType& argument : type.arguments) copy.arguments.push_back(component_type(argument));
    return copy;
}

ComponentId Vocabulary::component_called(std::string_view name, DeclarationSite site, ComponentNames::Use use) {
    const bool is_full = has_full_paths_ && contains(name, "::");
    return manifest_.names.mention(name, site, is_full ? ComponentNames::Use::full_path : use);
}

ComponentId Vocabulary::component(const RustType& type, ComponentNames::Use use) {
    if (type.shape != RustType::Shape::path && type.shape != RustType::Shape::projection) {
        throw type.site.error(fmt::format("expected the name of one type, found '{}'", abbreviate(type.text(), 60)),
                              type.is_tuple() ? "give each member a term of its own: (With<A>, With<B>)" : "");
    }
    const std::string name = component_type(type).text();
    // As with resources, a schema need not know the components that only the engine's own parameters use.
    if (type.is_from_engine_table) return manifest_.names.mention(name, parameter_, ComponentNames::Use::resource);
    return component_called(name, type.site, use);
}

Error Vocabulary::unknown(const RustType& type, std::string_view role, std::vector<std::string> known,
                          std::string_view example) const {
    for (const auto& [name, alias] : aliases_) known.push_back(name);
    std::string hint = did_you_mean(type.name, known);
    if (type.shape == RustType::Shape::path) {
        hint += fmt::format("{} is a type of your own, declare what it holds: aliases: {{{}: {}}}",
                            hint.empty() ? "if it" : " If it", type.name, example);
    }
    return type.site.error(fmt::format("unknown {} '{}'", role, abbreviate(type.text(), 60)), hint);
}

void Vocabulary::note_unknown(const RustType& type, const Error& error) {
    unknown_.push_back({type.site, error.diagnostics().front()});
}

void Vocabulary::refuse_unknown_types() {
    std::vector<Diagnostic> errors;
    std::set<std::string> seen;
    for (UnknownType& unknown : take_unknown_types()) {
        if (seen.insert(unknown.error.message).second) errors.push_back(std::move(unknown.error));
    }
    if (!errors.empty()) throw Error(std::move(errors));
}

void Vocabulary::warn(const RustType& type, std::string message, std::string hint) {
    if (!warned_.emplace(type.site.file, type.site.span.begin).second) return;
    manifest_.warnings.push_back(type.site.warning(std::move(message), std::move(hint)));
}

void Vocabulary::needs(Rules release, const RustType& type) {
    if (manifest_.rules >= release) return;
    warn(type,
         fmt::format("{} has no '{}'; it is read as in {}", name_of(manifest_.rules), type.name, name_of(release)));
}

}  // namespace reflectdiff::access
