#include "reflectdiff/reflectdiff.hpp"

#include <array>

#include "base/files.hpp"
#include "diff/walk.hpp"
#include "patch/apply.hpp"
#include "patch/compose.hpp"
#include "patch/format.hpp"
#include "patch/from_diff.hpp"
#include "patch/merge/merge.hpp"
#include "report/diff/reports.hpp"
#include "schema/settings.hpp"
#include "syntax/to_json.hpp"

namespace reflectdiff {

struct Internals {
    static Snapshot wrap(const Document& document) { return Snapshot(document); }
    static Patch wrap(Script script) { return Patch(std::move(script)); }
    static Diff wrap(Comparison comparison) { return Diff(std::move(comparison)); }
    static const Document& of(const Snapshot& snapshot) { return *snapshot.document_; }
    static const Script& of(const Patch& patch) { return *patch.script_; }
};

namespace {

Patch patch_in(const Source& file) {
    const Document document = open_patch(file);
    return Internals::wrap(read_patch(document, document.root()));
}

DiffTree owned_tree(const Visit& visit, const Renumbering& renumbering) {
    using Op = DiffTree::Op;
    constexpr std::array ops{Op::modified, Op::replaced, Op::inserted, Op::deleted, Op::moved, Op::modified};
    const Change& change = visit.change;
    const auto json = [&](const Node* node) {
        return node ? renumbering.without_stand_ins(to_json(*node)) : std::string();
    };
    DiffTree tree{.op = ops.at(static_cast<std::size_t>(change.op)),
                  .kind = change.kind,
                  .path = renumbering.without_stand_ins(to_string(visit.path)),
                  .is_derived = change.weight == Weight::derived};
    if (change.op == Change::Op::descend) {
        visit_children(visit, [&](const Visit& child) { tree.children.push_back(owned_tree(child, renumbering)); });
    } else if (change.op == Change::Op::move) {
        tree.moved_to = change.new_index;
    } else {
        tree.old_value = json(change.before);
        tree.new_value = json(change.after);
        if (change.op == Change::Op::replace && is_variant_swap(*visit.before, *visit.after))
            tree.op = Op::modified, tree.kind = Kind::enumeration;
    }
    return tree;
}

}  // namespace

Snapshot::Snapshot(const Document& document) : document_(std::make_shared<const Document>(document)) {}

Snapshot Snapshot::load(const std::filesystem::path& path, std::optional<Syntax> syntax) {
    return Snapshot(Document::parse(Source::open(path), syntax));
}

Snapshot Snapshot::parse(std::string bytes, std::string name, std::optional<Syntax> syntax) {
    return Snapshot(Document::parse(Source(std::move(name), std::move(bytes)), syntax));
}

Syntax Snapshot::syntax() const {
    return document_->syntax();
}

std::string Snapshot::bytes() const {
    return document_->source().bytes();
}

void Snapshot::save(const std::filesystem::path& path) const {
    write_atomically(path, bytes());
}

Patch::Patch(Script script) : script_(std::make_shared<const Script>(std::move(script))) {}

Patch Patch::load(const std::filesystem::path& path) {
    return patch_in(Source::open(path));
}

Patch Patch::parse(std::string bytes, std::string name) {
    return patch_in(Source(std::move(name), std::move(bytes)));
}

bool Patch::empty() const {
    return script_->stages.empty();
}

std::string Patch::text() const {
    return write_patch(*script_);
}

std::string Patch::binary() const {
    return write_binary_patch(*script_);
}

Patch Patch::inverse() const {
    return Patch(reflectdiff::inverse(*script_));
}

Patch Patch::then(const Patch& next) const {
    return Patch(compose(*script_, *next.script_));
}

Patch Patch::one_way() const {
    return Patch(reflectdiff::one_way(*script_));
}

Diff::Diff(Comparison comparison) : comparison_(std::make_shared<const Comparison>(std::move(comparison))) {}

bool Diff::empty() const {
    return !comparison_->differs();
}

std::size_t Diff::size() const {
    return comparison_->changes().total();
}

std::size_t Diff::renumbered() const {
    return comparison_->renumbered;
}

std::string Diff::text() const {
    return text_report(*comparison_, {}, false);
}

std::string Diff::json() const {
    return json_report(*comparison_);
}

DiffTree Diff::tree() const {
    DiffTree tree;
    if (size() > 0)
        visit_root(*comparison_, [&](const Visit& root) { tree = owned_tree(root, comparison_->renumbering); });
    return tree;
}

Patch Diff::patch() const {
    return Internals::wrap(make_script(*comparison_));
}

Diff diff(const Snapshot& before, const Snapshot& after, const Options& options) {
    const std::array documents{Internals::of(before), Internals::of(after)};
    return Internals::wrap(compare(documents[0], documents[1], make_reflector({options}, documents),
                                   options.match.value_or(Match::automatic)));
}

Snapshot apply(const Patch& patch, const Snapshot& snapshot) {
    return Internals::wrap(apply(Internals::of(patch), Internals::of(snapshot)));
}

Merged merge(const Snapshot& base, const Snapshot& ours, const Snapshot& theirs, const Options& options) {
    const std::array documents{Internals::of(base), Internals::of(ours), Internals::of(theirs)};
    MergeResult result = merge({documents[0], documents[1], documents[2]}, make_reflector({options}, documents),
                               {.match = options.match.value_or(Match::automatic)});
    std::erase_if(result.messages, [](const Diagnostic& message) { return message.severity != Severity::error; });
    return {std::move(result.bytes), std::move(result.messages)};
}

}  // namespace reflectdiff
