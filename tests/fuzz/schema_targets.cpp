#include <algorithm>

#include "base/text.hpp"
#include "diff/comparison.hpp"
#include "fuzz/checks.hpp"
#include "merge/merge.hpp"
#include "patch/apply.hpp"
#include "patch/format.hpp"
#include "patch/from_diff.hpp"
#include "reflect/path.hpp"
#include "reflectdiff/diff.hpp"
#include "reflectdiff/migrate.hpp"
#include "reflectdiff/schema.hpp"
#include "report/reports.hpp"
#include "schema/import.hpp"
#include "schema/infer.hpp"
#include "schema/loader.hpp"
#include "schema/presets.hpp"
#include "schema/validate.hpp"

namespace reflectdiff::fuzz {
namespace {

/// A target must not open whatever file its input names.
bool includes_files(const Config& schema) {
    const Config* included = schema.is_map() ? schema.find("include") : nullptr;
    return included && std::ranges::any_of(included->one_or_many(), [](const Config& name) {
               return std::ranges::count(builtin_presets(), name.text(), &BuiltinPreset::name) == 0;
           });
}

std::shared_ptr<const Reflector> loaded(const std::string& text, const LoadOptions& options = {}) {
    const Config schema = Config::parse(Source("schema", text));
    return includes_files(schema) ? nullptr : load_schema(schema, options);
}

void check_under(const std::shared_ptr<const Reflector>& reflector, const Document& before, const Document& after) {
    for (const Diagnostic& mismatch : validate(before, *reflector, 10))
        require(mismatch.place.line > 0, "a mismatch has a place", mismatch.message);
    if (const auto same = unless_refused([&] { return compare(before, before, reflector); }))
        require(!same->differs(), "a file equals itself");
    const auto comparison = unless_refused([&] { return compare(before, after, reflector); });
    if (!comparison) return;
    require(text_report(*comparison, {}, true).empty() == !comparison->differs() || comparison->renumbered > 0,
            "a difference is reported");
    const PatchScript script = make_script(*comparison);
    must("a patch applies to its own base", [&] { return apply(script, before); });
}

void check_merge_under(const std::shared_ptr<const Reflector>& reflector, const MergeInputs& files) {
    const auto merged = unless_refused([&] { return merge(files, reflector, {}); });
    if (!merged || !merged->is_clean()) return;
    must("a clean merge is valid",
         [&] { return Document::parse(Source("merged", merged->bytes), files.ours.syntax()); });
}

void check_inference(const Document& sample) {
    const auto schema = unless_refused([&] { return infer_schema({&sample, 1}); });
    if (!schema) return;
    const auto reflector = must("an inferred schema loads", [&] { return loaded(*schema); });
    must("a sample fits its inferred schema", [&] { enforce(sample, *reflector); });
}

}  // namespace

void fuzz_path(std::string_view input) {
    const auto [text, file] = parts_of<2>(input);
    const std::optional<Path> path = unless_refused([&] { return parse_path(text); });
    if (!path) return;
    const std::string printed = to_string(*path);
    require(must("a printed path is valid", [&] { return parse_path(printed); }) == *path, "a printed path reads back",
            printed);
    const std::optional<Document> document = parsed(file);
    if (!document) return;
    const auto reflector = std::make_shared<Reflector>();
    reflector->rules.add({*path, {.unordered = true}});
    check_under(reflector, *document, *parsed(R"({"a": [{"id": 1}, 2]})"));
}

void fuzz_type(std::string_view input) {
    const auto [expression, file] = parts_of<2>(input);
    const std::string schema =
        "types: {Unit: {struct: {id: u8, next: Option<Unit>}}, 'a::Id<u8, 2>': {tuple_struct: [u64]},"
        " State: {enum: {Idle: null, Hit: [f32], Go: {to: Entity}}}}";
    const auto reflector = unless_refused([&] { return loaded(schema, {.root_type = expression}); });
    if (!reflector || expression.empty()) return;
    require_equal((*reflector)->root_type->name, trim(expression), "a type is named by its expression");
    if (const std::optional<Document> document = parsed(file)) check_under(*reflector, *document, *document);
}

void fuzz_schema(std::string_view input) {
    const auto [text, old_file, new_file, their_file] = parts_of<4>(input);
    const std::optional<Document> schema = parsed(text);
    if (!schema) return;
    const std::optional<Document> before = parsed(old_file);
    const std::optional<Document> after = parsed(new_file);
    if (before && text.empty()) check_inference(*before);
    const auto reflector = unless_refused([&] {
        return loaded(is_registry(schema->root()) ? import_registry(*schema) : text,
                      {.recognized = input.size() % 2 == 0});
    });
    if (!reflector || !*reflector || !before || !after) return;
    check_under(*reflector, *before, *after);
    if (const std::optional<Document> theirs = their_file.empty() ? std::nullopt : parsed(their_file))
        check_merge_under(*reflector, {*before, *after, *theirs});
}

void fuzz_migration(std::string_view input) {
    const auto [old_text, new_text, file] = parts_of<3>(input);
    const auto schema_in = [](const std::string& text) {
        const auto reflector = unless_refused([&] { return loaded(text); });
        return reflector && *reflector ? unless_refused([&] { return reflect::Schema::parse(text); }) : std::nullopt;
    };
    const std::optional<reflect::Schema> from = schema_in(old_text);
    const std::optional<reflect::Schema> to = schema_in(new_text);
    if (!from || !to) return;
    must("any two schemas can be compared", [&] { return diff_schemas(*from, *to); });
    const std::optional<Snapshot> snapshot = unless_refused([&] { return Snapshot::parse(file); });
    const auto result = snapshot ? unless_refused([&] { return migrate(*snapshot, *from, *to); }) : std::nullopt;
    if (!result) return;
    require(!result->steps.empty() || result->snapshot.text() == snapshot->text(), "every change is counted",
            std::string(result->snapshot.text()));
    must("a migrated file fits the new schema", [&] { return diff(result->snapshot, result->snapshot, *to); });
}

}  // namespace reflectdiff::fuzz
