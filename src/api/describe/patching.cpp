// A patch is applied to the JSON of an object, like any other. The two texts are then compared, and that Change is
// checked against the schema and handed to the templates, which carry it out on the object itself. So all that can
// fail has been tried before the object is touched.
#include <algorithm>

#include "api/describe/object_text.hpp"
#include "api/internals.hpp"
#include "api/reflect/changes.hpp"
#include "reflect/lazy_path.hpp"
#include "reflect/transcribe.hpp"
#include "schema/validate.hpp"

namespace reflectdiff::describe_detail {
namespace {

void require_fit(const std::optional<Diagnostic>& mismatch, const LazyPath& place) {
    if (!mismatch) return;
    Path path = place.path();
    std::ranges::copy(parse_path(mismatch->path), std::back_inserter(path));
    throw Misfit(Diagnostic{.message = "the patch gives a value that the object cannot hold: " + mismatch->message,
                            .path = to_string(path),
                            .hint = mismatch->hint});
}

/// Checks only what has changed. Where entries of a struct or an array come or go, that is all of it.
void require_fit(const Change& change, const Value& value, const LazyPath& place, const Reflector& reflector) {
    if (!value.declared()) return;
    const bool can_grow = value.is(TypeKind::list) || value.is(TypeKind::set) || value.is(TypeKind::map);
    const auto comes_or_goes = [](const Change& child) { return !child.before || !child.after; };
    if (change.op != Change::Op::descend || !value.type() ||
        (!can_grow && std::ranges::any_of(change.children, comes_or_goes)))
        return require_fit(first_mismatch(value.node(), *value.declared(), reflector), place);
    for (const Change& child : change.children) {
        if (!child.after || child.op == Change::Op::move) continue;
        const LazyPath inner = place.into(value, child.new_index);
        if (value.is(TypeKind::map))
            require_fit(key_mismatch(value.node().key(child.new_index), *value.type(), reflector), inner);
        require_fit(child, value.child(child.new_index), inner, reflector);
    }
}

reflect::Change changes_between(const Document& before, const Document& after, const LoadedSchema& schema) {
    Comparison comparison = compare(before, after, schema.lossless_reflector(), Match::id);
    comparison.reflector = schema.reflector();
    if (comparison.change) require_fit(*comparison.change, comparison.new_root(), {}, *comparison.reflector);
    return reflect::changes_of(std::make_shared<const Comparison>(std::move(comparison)));
}

/// The dialect of the files that a patch was made from, as far as it says.
const Dialect& dialect_of(const PatchScript& script) {
    for (const Stage& stage : script.stages) {
        const auto* edits = std::get_if<EditStage>(&stage.work);
        if (edits && edits->dialect_of_layout()) return *edits->dialect_of_layout();
    }
    return reflectdiff::dialect_of(Syntax::json);
}

}  // namespace

reflect::Change effect_of(const Patch& patch, const WriteObject& object, const reflect::Schema& schema) {
    const LoadedSchema& loaded = reflect::Handles::of(schema);
    const Reflector& reflector = *loaded.reflector();
    const auto in_terms_of = [&](const Dialect& dialect, const Document& file) {
        return value_in_data_model(file, reflector.root(file.root()), dialect, reflector.types, reflector.root_type,
                                   nullptr)
            .value_or(file);
    };
    const Document before = document_of(object);
    const Snapshot patched = apply(patch, Internals::wrap(in_terms_of(dialect_of(Internals::of(patch)), before)));
    return changes_between(before, in_terms_of(before.dialect(), Internals::of(patched)), loaded);
}

reflect::Change effect_of(const PatchFile& patch, const WriteObject& object, const reflect::Schema& schema) {
    if (patch.is_native()) return effect_of(patch.patch(), object, schema);
    const Document before = document_of(object);
    return changes_between(before, Internals::of(apply(patch, Internals::wrap(before))), reflect::Handles::of(schema));
}

std::optional<std::vector<std::string>> touched_keys(const Patch& patch) {
    std::vector<std::string> keys;
    for (const Stage& stage : Internals::of(patch).stages) {
        const auto* edits = std::get_if<EditStage>(&stage.work);
        if (!edits || edits->root.replacement || stage.old_mentions || !edits->old_referents.empty() ||
            !edits->new_referents.empty())
            return std::nullopt;
        for (const EntryEdit& entry : edits->root.entries) {
            if (entry.who && entry.who->by != Proof::By::address) return std::nullopt;
            keys.push_back(entry.id.name);
        }
    }
    return keys;
}

}  // namespace reflectdiff::describe_detail
