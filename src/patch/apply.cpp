#include "patch/apply.hpp"

#include "patch/resolver.hpp"
#include "syntax/edit/editor.hpp"

namespace reflectdiff {
namespace {

Diagnostic about_file(const Source& file, std::string message, Severity severity = Severity::error) {
    return {.message = std::move(message), .place = {.file = file.name()}, .severity = severity};
}

Document run_stages(const Script& script, const Document& base) {
    std::optional<bool> known;
    const auto is_base = [&] {
        if (!known) known = script.old_hash == base.source().hash();
        return *known;
    };
    Document document = base;
    bool is_first_edit = true;
    for (const Stage& stage : script.stages) {
        if (const auto* edits = std::get_if<EditStage>(&stage.work)) {
            Resolver resolver(document, *edits, [&] { return is_first_edit && is_base(); });
            const Revision revision = resolver.resolve(document.root(stage.as_stream));
            if (!resolver.misfits().empty()) throw Misfit(resolver.misfits());
            document = revise(document, stage.as_stream, revision);
            is_first_edit = false;
        } else if (std::optional<Document> renumbered =
                       renumber(document, stage.as_stream, std::get<Renumbering>(stage.work))) {
            document = std::move(*renumbered);
        } else {
            throw Misfit(about_file(base.source(),
                                    "this patch renumbers entities, and expected a world with another set of ids"));
        }
    }
    return document;
}

bool is_applied(const Script& script, const Document& document) {
    if (script.new_hash == document.source().hash()) return true;
    try {
        run_stages(inverse(script), document);
        return true;
    } catch (const Error&) {
        return false;
    }
}

}  // namespace

Document apply(const Script& script, const Document& document) {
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

void require_exact_base(const Script& script, const Source& file) {
    const Hash hash = file.hash();
    if (script.old_hash == hash) return;
    Diagnostic misfit = about_file(file, "expected the very file that the patch was made from, found another");
    misfit.hint = script.new_hash == hash ? "the patch is already applied"
                                          : "without --exact it applies wherever the values that it touches fit";
    throw Misfit(std::move(misfit));
}

}  // namespace reflectdiff
