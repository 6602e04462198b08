#include "reflectdiff/reflectdiff.hpp"

#include <array>

#include "base/files.hpp"
#include "diff/walk.hpp"
#include "merge/merge.hpp"
#include "patch/apply.hpp"
#include "patch/compose.hpp"
#include "patch/format.hpp"
#include "patch/from_diff.hpp"
#include "report/reports.hpp"
#include "schema/settings.hpp"
#include "syntax/to_json.hpp"

namespace reflectdiff {

struct Snapshot::State {
    Document document;
};

struct Patch::State {
    Script script;
};

struct Diff::State {
    Comparison comparison;
};

/// The way between the public classes and what they hide.
struct Internals {
    static Snapshot wrap(Document document) { return Snapshot(Snapshot::State{std::move(document)}); }
    static Patch wrap(Script script) { return Patch(Patch::State{std::move(script)}); }
    static Diff wrap(Comparison comparison) { return Diff(Diff::State{std::move(comparison)}); }
    static const Document& of(const Snapshot& snapshot) { return snapshot.state_->document; }
    static const Script& of(const Patch& patch) { return patch.state_->script; }
};

namespace {

Patch patch_in(const Source& file) {
    const Document document = open_patch(file);
    return Internals::wrap(read_patch(document, document.root()));
}

DiffTree::Op public_op(Change::Op op) {
    switch (op) {
        case Change::Op::replace: return DiffTree::Op::replaced;
        case Change::Op::insert: return DiffTree::Op::inserted;
        case Change::Op::remove: return DiffTree::Op::deleted;
        case Change::Op::move: return DiffTree::Op::moved;
        default: return DiffTree::Op::modified;
    }
}

DiffTree owned_tree(const Visit& visit, const Renumbering& renumbering) {
    const Change& change = visit.change;
    const auto json = [&](const Node* node) {
        return node ? renumbering.without_stand_ins(to_json(*node)) : std::string();
    };
    DiffTree tree{.op = public_op(change.op),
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
        if (change.op == Change::Op::replace && is_variant_swap(*visit.before, *visit.after)) {
            tree.op = DiffTree::Op::modified;
            tree.kind = Kind::enumeration;
        }
    }
    return tree;
}

}  // namespace

Snapshot::Snapshot(State state) : state_(std::make_shared<const State>(std::move(state))) {}

Snapshot Snapshot::load(const std::filesystem::path& path, std::optional<Syntax> syntax) {
    return Internals::wrap(Document::parse(Source::open(path), syntax));
}

Snapshot Snapshot::parse(std::string bytes, std::string name, std::optional<Syntax> syntax) {
    return Internals::wrap(Document::parse(Source(std::move(name), std::move(bytes)), syntax));
}

Syntax Snapshot::syntax() const {
    return state_->document.syntax();
}

std::string Snapshot::bytes() const {
    return state_->document.source().bytes();
}

void Snapshot::save(const std::filesystem::path& path) const {
    write_atomically(path, bytes());
}

Patch::Patch(State state) : state_(std::make_shared<const State>(std::move(state))) {}

Patch Patch::load(const std::filesystem::path& path) {
    return patch_in(Source::open(path));
}

Patch Patch::parse(std::string bytes, std::string name) {
    return patch_in(Source(std::move(name), std::move(bytes)));
}

bool Patch::empty() const {
    return state_->script.stages.empty();
}

std::string Patch::text() const {
    return write_patch(state_->script);
}

std::string Patch::binary() const {
    return write_binary_patch(state_->script);
}

void Patch::save(const std::filesystem::path& path) const {
    write_atomically(path, text());
}

Patch Patch::inverse() const {
    return Internals::wrap(reflectdiff::inverse(state_->script));
}

Patch Patch::then(const Patch& next) const {
    return Internals::wrap(compose(state_->script, next.state_->script));
}

Patch Patch::one_way() const {
    return Internals::wrap(reflectdiff::one_way(state_->script));
}

Diff::Diff(State state) : state_(std::make_shared<const State>(std::move(state))) {}

bool Diff::empty() const {
    return !state_->comparison.differs();
}

std::size_t Diff::size() const {
    return state_->comparison.changes().total();
}

std::size_t Diff::renumbered() const {
    return state_->comparison.renumbered;
}

std::string Diff::text() const {
    return text_report(state_->comparison, {}, false);
}

std::string Diff::json() const {
    return json_report(state_->comparison);
}

DiffTree Diff::tree() const {
    DiffTree tree;
    if (size() > 0)  // NOLINT(readability-container-size-empty): a renumbering is not empty, but has no tree
        visit_root(state_->comparison,
                   [&](const Visit& root) { tree = owned_tree(root, state_->comparison.renumbering); });
    return tree;
}

Patch Diff::patch() const {
    return Internals::wrap(make_script(state_->comparison));
}

Diff diff(const Snapshot& before, const Snapshot& after, const Options& options) {
    const std::array documents{Internals::of(before), Internals::of(after)};
    return Internals::wrap(compare(documents[0], documents[1], make_reflector({options}, documents),
                                   options.match.value_or(Match::automatic)));
}

Snapshot apply(const Patch& patch, const Snapshot& snapshot) {
    return Internals::wrap(apply(Internals::of(patch), Internals::of(snapshot)));
}

Merged merge(const Snapshot& base, const Snapshot& ours, const Snapshot& theirs, const Options& options,
             Prefer prefer) {
    const std::array documents{Internals::of(base), Internals::of(ours), Internals::of(theirs)};
    MergeOptions how{.match = options.match.value_or(Match::automatic)};
    if (prefer != Prefer::neither) how.prefer = prefer == Prefer::ours ? Side::ours : Side::theirs;
    MergeResult result = merge({documents[0], documents[1], documents[2]}, make_reflector({options}, documents), how);
    Merged merged{std::move(result.bytes), {}, {}};
    for (Diagnostic& message : result.messages)
        (message.severity == Severity::error ? merged.conflicts : merged.notes).push_back(std::move(message));
    return merged;
}

}  // namespace reflectdiff
