#include "patch/apply.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "patch/edit_resolver.hpp"
#include "syntax/edit/revise.hpp"

namespace reflectdiff {
namespace {

Diagnostic about_file(const Source& file, std::string message, Severity severity = Severity::error) {
    return {.message = std::move(message), .place = {.file = file.name()}, .severity = severity};
}

void require_referents(std::span<const Referents> referents, const Document& document, bool as_stream, IdUse use) {
    std::vector<Diagnostic> faults = check_referents(referents, document.root(as_stream), use);
    for (Diagnostic& fault : faults) fault.place = {.file = document.source().name()};
    if (!faults.empty()) throw Misfit(std::move(faults));
}

Misfit unseen_references(const Document& document) {
    Diagnostic fault = about_file(
        document.source(),
        "this patch may delete, renumber or replace entities, and this file holds their ids in other places than "
        "the patch expects: a reference there could come to name the wrong entity, or none");
    fault.hint = "'rpatch merge' has both files and the schema, and can follow references";
    return Misfit(std::move(fault));
}

/// An alias in a new value is kept only if its anchor is in the result, with the same value. Where it is not, the
/// editor falls back on a plain layout for every value, so `written_out` is then the better result.
Document with_aliases_if_they_fit(const Stage& stage, const Document& document, const std::function<bool()>& is_base,
                                  const Document& written_out) {
    EditResolver resolver(document, std::get<EditStage>(stage.work), is_base, Aliases::keep);
    const Document kept = revise(document, stage.as_stream, resolver.resolve(document.root(stage.as_stream)));
    const auto signs = [](const Document& file) {
        return std::ranges::count_if(file.source().text(), [](char c) { return c == '*' || c == '&'; });
    };
    return signs(kept) > signs(written_out) ? kept : written_out;
}

Document run_edits(const Stage& stage, const Document& document, const std::function<bool()>& is_base) {
    const auto& edits = std::get<EditStage>(stage.work);
    const Node& root = document.root(stage.as_stream);
    EditResolver resolver(document, edits, is_base);
    const Revision revision = resolver.resolve(root);
    if (!resolver.misfits().empty()) throw Misfit(resolver.misfits());
    if (!is_base()) {
        require_referents(edits.old_referents, document, stage.as_stream, IdUse::removed);
        if (stage.old_mentions && *stage.old_mentions != hash_of_mentions(root, edits.old_reassigned))
            throw unseen_references(document);
    }
    Document result = revise(document, stage.as_stream, revision);
    if (resolver.met_aliases()) result = with_aliases_if_they_fit(stage, document, is_base, result);
    if (!is_base()) require_referents(edits.new_referents, result, stage.as_stream, IdUse::written);
    return result;
}

Document run_renumbering(const Stage& stage, const Document& document, const std::function<bool()>& is_base) {
    const auto& renumbering = std::get<Renumbering>(stage.work);
    std::optional<Document> result = renumber(document, stage.as_stream, renumbering);
    if (!result) {
        throw Misfit(about_file(document.source(),
                                "this patch renumbers entities, and expected a world with another set of ids"));
    }
    if (stage.old_mentions && !is_base() &&
        *stage.old_mentions !=
            hash_of_left_behind(document.root(stage.as_stream), result->root(stage.as_stream), renumbering))
        throw unseen_references(document);
    return std::move(*result);
}

/// A deleted entity whose id is taken over gets a stand-in. One that is left in the result is a reference to it.
void require_no_stand_ins(const Renumbering& renumbering, const Document& result) {
    for (const RenumberedSpace& space : renumbering.spaces) {
        const auto leads_to_stand_in = [](const IdMap::Run& each) { return stand_in_prefix_of(each.to).has_value(); };
        const auto run = std::ranges::find_if(space.ids.runs(), leads_to_stand_in);
        if (run == space.ids.runs().end() || !contains(result.source().text(), *stand_in_prefix_of(run->to))) continue;
        throw Misfit(about_file(result.source(),
                                "this patch deletes an entity and reuses its id, but this file still refers to it"));
    }
}

Document in_current_dialect(const Document& document) {
    return is_superseded(document.dialect()) ? Document::parse(document.source(), document.syntax()) : document;
}

/// The file as release 1.0.0 read it, which the values and hashes of a stage that names no dialect rest on.
Document in_former_dialect(const Document& document) {
    const Dialect* former = document.dialect().predecessor;
    return former ? Document::parse_in(*former, document.source()) : document;
}

Document run_stages(const PatchScript& script, const Document& base) {
    std::optional<bool> known;
    // A composed patch has no new hash if its parts were not made from one line of files.
    const auto is_base = [&] {
        if (!known) known = script.new_hash && script.old_hash == base.source().hash();
        return *known;
    };
    Document document = base;
    bool is_first_edit = true;
    for (const Stage& stage : script.stages) {
        document = stage.dialect ? in_current_dialect(document) : in_former_dialect(document);
        if (std::holds_alternative<Renumbering>(stage.work)) {
            document = run_renumbering(stage, document, is_base);
        } else {
            document = run_edits(stage, document, [&] { return is_first_edit && is_base(); });
            is_first_edit = false;
        }
    }
    for (const Stage& stage : script.stages) {
        const auto* renumbering = std::get_if<Renumbering>(&stage.work);
        if (renumbering && !is_base()) require_no_stand_ins(*renumbering, document);
    }
    return in_current_dialect(document);
}

bool is_applied(const PatchScript& script, const Document& document) {
    if (script.new_hash == document.source().hash()) return true;
    try {
        run_stages(inverse(script), document);
        return true;
    } catch (const Error&) {
        return false;
    }
}

}  // namespace

Document apply(const PatchScript& script, const Document& document) {
    if (script.exact && script.old_hash == document.source().hash()) return apply_exact_edits(script, document);
    try {
        return run_stages(script, document);
    } catch (const Misfit& misfit) {
        std::vector<Diagnostic> diagnostics = misfit.diagnostics();
        if (is_applied(script, document)) {
            diagnostics.push_back(about_file(document.source(), "the patch is already applied", Severity::note));
            if (!script.is_one_way()) diagnostics.back().hint = "--reverse takes it back";
        }
        throw Misfit(std::move(diagnostics));
    }
}

void require_exact_base(const PatchScript& script, const Source& file) {
    const Hash hash = file.hash();
    if (script.old_hash == hash) return;
    Diagnostic misfit = about_file(file, "expected the very file that the patch was made from, found another");
    misfit.hint = script.new_hash == hash ? "the patch is already applied"
                                          : "without --exact it applies wherever the values that it touches fit";
    throw Misfit(std::move(misfit));
}

}  // namespace reflectdiff
