#include "ecs/access/manifest/query_terms.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

namespace reflectdiff::access {
namespace {

enum class Term { fetch, optional, test, allow, alternatives, inert, whole_entity, granted, nested, with, without };
using TermRow = TypeRow<Term>;

const std::vector<TermRow> data_terms{
    {"Ref", Term::fetch, 1},
    {"Read", Term::fetch, 1},
    {"Mut", Term::fetch, 1, 1, true},
    {"Write", Term::fetch, 1, 1, true},
    {"Option", Term::optional, 1},
    {"Has", Term::test, 1},
    {"AnyOf", Term::alternatives, 1},
    {"Entity", Term::inert},
    {"EntityLocation", Term::inert},
    {"SpawnDetails", Term::inert},
    {"PhantomData", Term::inert, 0, 1},
    {"EntityRef", Term::whole_entity},
    {"EntityMut", Term::whole_entity, 0, 0, true},
    {"EntityRefExcept", Term::whole_entity, 1},
    {"EntityMutExcept", Term::whole_entity, 1, 1, true},
    {"FilteredEntityRef", Term::granted, 0, 2},
    {"FilteredEntityMut", Term::granted, 0, 2, true},
    {"NestedQuery", Term::nested, 1, 2},
};

const std::vector<TermRow> filter_terms{
    {"With", Term::with, 1},   {"Without", Term::without, 1}, {"Added", Term::fetch, 1}, {"Changed", Term::fetch, 1},
    {"Allow", Term::allow, 1}, {"Or", Term::alternatives, 1}, {"Spawned", Term::inert},
};

/// Walks a query's terms. Each step adds its touches to the claim and returns its filter.
class QueryReader {
public:
    explicit QueryReader(Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

    std::vector<Claim> read(const RustType& query) {
        claim_.text = query.text();
        claim_.site = vocabulary_.site_of(query);
        claim_.definition = query.site;
        claim_.filter = data_and_filter(query);
        claim_.is_whole_parameter = nested_.empty();
        for (Claim& inner : nested_) inner.is_whole_parameter = false;
        nested_.insert(nested_.begin(), std::move(claim_));
        return std::move(nested_);
    }

private:
    enum class Part { data, filter };

    Filter data_and_filter(const RustType& type) {
        Filter filter = term(type.arguments[0], Part::data);
        if (type.arguments.size() > 1) filter &= term(type.arguments[1], Part::filter);
        return filter;
    }

    void touch(const RustType& type, Part part, const ComponentSet& components, bool writes) {
        claim_.add({.access = writes ? Access().write(components) : Access().read(components),
                    .is_data = part == Part::data,
                    .text = type.text(),
                    .site = vocabulary_.site_of(type)});
    }

    Filter fetch(const RustType& type, Part part, bool writes) {
        const ComponentSet component{vocabulary_.component(type.arguments[0])};
        touch(type, part, component, writes);
        return {.with = component};
    }

    /// Reads a term that is fetched only from the entities that it matches.
    Filter guarded(const RustType& type, Part part) {
        const std::size_t first = claim_.touches.size();
        const auto guard = std::make_shared<const Filter>(term(type, part));
        for (Touch& inner : std::span(claim_.touches).subspan(first)) inner.guards.push_back(guard);
        return *guard;
    }

    Filter alternatives(const RustType& members, Part part) {
        const Vocabulary::DepthGuard depth_guard(vocabulary_, members);
        if (const auto expanded = vocabulary_.expand(members)) return alternatives(*expanded, part);
        if (!members.is_tuple()) return term(members, part);
        Filter::Choice choice;
        for (const RustType& member : members.arguments) choice.push_back(guarded(member, part));
        return Filter::any_of(std::move(choice));
    }

    ComponentSet bundle(const RustType& type) {
        const Vocabulary::DepthGuard depth_guard(vocabulary_, type);
        if (const auto expanded = vocabulary_.expand(type)) return bundle(*expanded);
        if (!type.is_tuple()) return {vocabulary_.component(type)};
        ComponentSet members;
        for (const RustType& member : type.arguments) members |= bundle(member);
        return members;
    }

    Filter whole_entity(const RustType& type, bool writes) {
        touch(type, Part::data, (type.arguments.empty() ? ComponentSet() : bundle(type.arguments[0])).complement(),
              writes);
        return {};
    }

    /// The access of these terms is granted at run time, so the manifest gives it as their type arguments.
    Filter granted(const RustType& type, bool writes) {
        if (!type.arguments.empty()) return data_and_filter(type);
        vocabulary_.warn(type,
                         fmt::format("the access of '{}' is set at run time; it is taken to {} every component",
                                     type.name, writes ? "write" : "read"),
                         fmt::format("declare what the builder grants: {}<(&A, &B), With<C>>", type.name));
        return whole_entity(type, writes);
    }

    Filter apply(const TermRow& row, const RustType& type, Part part) {
        switch (row.meaning) {
            case Term::fetch: return fetch(type, part, row.writes);
            case Term::whole_entity: return whole_entity(type, row.writes);
            case Term::granted: return granted(type, row.writes);
            case Term::alternatives: return alternatives(type.arguments[0], part);
            case Term::with: return {.with = {vocabulary_.component(type.arguments[0])}};
            case Term::without: return {.without = {vocabulary_.component(type.arguments[0])}};
            case Term::optional: guarded(type.arguments[0], part); break;
            case Term::allow: vocabulary_.needs(Rules::bevy_0_17, type); [[fallthrough]];
            case Term::test: claim_.tested |= {vocabulary_.component(type.arguments[0])}; break;
            case Term::nested:
                vocabulary_.needs(Rules::bevy_0_19, type);
                std::ranges::move(read_query(type, vocabulary_), std::back_inserter(nested_));
                break;
            case Term::inert: break;
        }
        return {};
    }

    Error misplaced_or_unknown(const RustType& type, Part part) const {
        const std::string text = abbreviate(type.text(), 60);
        if (part == Part::data) {
            if (find_row(filter_terms, type)) {
                return type.site.error(fmt::format("expected query data, found the filter '{}'", text),
                                       fmt::format("filters come second: Query<(), {}>", text));
            }
            Diagnostic unknown =
                vocabulary_.unknown(type, "query data", row_names(data_terms), R"(["&mut A", "&B"])").diagnostics()[0];
            if (type.shape == RustType::Shape::path) unknown.hint += fmt::format("; a component is read by &{}", text);
            return Error(std::move(unknown));
        }
        if (type.is_reference() || find_row(data_terms, type)) {
            return type.site.error(fmt::format("expected a query filter, found the data '{}'", text),
                                   "all data goes in one tuple: Query<(&A, &B), With<C>>");
        }
        return vocabulary_.unknown(type, "query filter", row_names(filter_terms), "[With<A>, Without<B>]");
    }

    Filter term(const RustType& type, Part part) {
        const Vocabulary::DepthGuard depth_guard(vocabulary_, type);
        if (const auto expanded = vocabulary_.expand(type)) return term(*expanded, part);
        if (type.is_tuple()) {
            Filter all;
            for (const RustType& member : type.arguments) all &= term(member, part);
            return all;
        }
        if (type.is_reference() && part == Part::data) {
            const RustType& target = type.arguments[0];
            const bool writes = type.shape == RustType::Shape::mutable_reference;
            const bool is_engine_type = target.module.empty() || target.module.starts_with("bevy");
            return !writes && target.name == "Archetype" && is_engine_type ? Filter() : fetch(type, part, writes);
        }
        const TermRow* row = find_row(part == Part::data ? data_terms : filter_terms, type);
        if (row) return apply(*row, type, part);
        if (const auto expanded = vocabulary_.expand_engine_type(type)) return term(*expanded, part);
        vocabulary_.note_unknown(type, misplaced_or_unknown(type, part));
        return {};
    }

    Vocabulary& vocabulary_;
    Claim claim_;
    std::vector<Claim> nested_;
};

}  // namespace

bool is_query_term(std::string_view name) {
    return std::ranges::count(data_terms, name, &TermRow::name) +
               std::ranges::count(filter_terms, name, &TermRow::name) >
           0;
}

std::vector<Claim> read_query(const RustType& query, Vocabulary& vocabulary) {
    return QueryReader(vocabulary).read(query);
}

}  // namespace reflectdiff::access
