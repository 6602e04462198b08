#include "support/shorthand.hpp"

#include <array>

#include "diff/walk.hpp"
#include "patch/apply.hpp"
#include "patch/format.hpp"
#include "patch/from_diff.hpp"
#include "schema/loader.hpp"
#include "schema/settings.hpp"
#include "syntax/to_json.hpp"

namespace reflectdiff::test {

Document document(std::string_view text, const std::string& name) {
    return Document::parse(Source(name, std::string(text)));
}

std::shared_ptr<const Reflector> reflector_for(std::span<const Document> documents, const Options& options,
                                               std::string_view schema) {
    if (schema.empty()) return make_reflector({options}, documents);
    return load_schema(Config::parse(Source("schema.yaml", std::string(schema))));
}

Comparison compared(const Document& before, const Document& after, const Options& options, std::string_view schema) {
    return compare(before, after, reflector_for(std::array{before, after}, options, schema),
                   options.match.value_or(Match::automatic));
}

std::string changes_of(const Comparison& comparison) {
    constexpr std::array names{"modify ", "replace ", "insert ", "delete ", "move "};
    std::string lines;
    visit_leaves(comparison, [&](const Visit& visit) {
        const Change& change = visit.change;
        lines += names.at(static_cast<std::size_t>(change.op)) + to_string(visit.path);
        if (change.op == Change::Op::move) lines += " to " + std::to_string(change.new_index);
        for (const Node* side : {change.before, change.after}) {
            if (side && change.op != Change::Op::move) lines += ' ' + to_json(*side);
        }
        lines += change.weight == Weight::derived ? " (derived)\n" : "\n";
    });
    return lines;
}

std::string changes(std::string_view before, std::string_view after, const Options& options, std::string_view schema) {
    return changes_of(compared(document(before), document(after), options, schema));
}

PatchScript stored(const PatchScript& script) {
    const Document file = open_patch(Source("change.rpatch", write_patch(script)));
    return read_patch(file, file.root());
}

PatchScript patch_of(const Comparison& comparison) {
    return stored(make_script(comparison));
}

PatchScript patch_of(std::string_view before, std::string_view after, const Options& options) {
    return patch_of(compared(document(before), document(after), options));
}

std::string patched(std::string_view text, const PatchScript& script) {
    try {
        return apply(script, document(text)).source().bytes();
    } catch (const Misfit& misfit) {
        std::string lines;
        for (const Diagnostic& diagnostic : misfit.diagnostics())
            lines += "misfit " + diagnostic.path + ": " + diagnostic.message + '\n';
        return lines;
    }
}

std::string text_of(const Document& document) {
    return std::string(document.source().text());
}

std::string values_of(const Document& document) {
    return canonical_json(document.root());
}

}  // namespace reflectdiff::test
