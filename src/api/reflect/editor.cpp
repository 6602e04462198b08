// Edits come in any order, and a Revision wants them sorted. So they are kept in a tree of maps until the result is
// asked for.
#include <map>
#include <set>

#include <fmt/format.h>

#include "api/internals.hpp"
#include "api/reflect/handles.hpp"
#include "base/text.hpp"
#include "reflect/new_values.hpp"
#include "schema/new_mismatches.hpp"
#include "schema/validate.hpp"
#include "syntax/edit/revise.hpp"
#include "syntax/keys.hpp"

namespace reflectdiff::reflect {

/// What is to become of one value.
struct PendingEdit {
    std::optional<Node> replacement{};
    bool is_erased = false;
    const Node* new_name = nullptr;
    std::vector<Revision::Addition> additions{};
    std::map<std::size_t, PendingEdit> inner{};
    std::optional<Value> map_with_new_keys{};  ///< This value, if entries are added to it or renamed.
};

namespace {

Revision revision_of(const PendingEdit& edit) {
    Revision revision{.additions = edit.additions, .new_name = edit.new_name};
    if (edit.replacement) revision.replacement = SpelledValue{*edit.replacement};
    for (const auto& [index, inner] : edit.inner) {
        if (inner.is_erased) {
            revision.removals.push_back({.index = index});
        } else if (Revision inside = revision_of(inner); !inside.empty()) {
            revision.inner.push_back({index, std::move(inside)});
        }
    }
    revision.sort();
    return revision;
}

void require_distinct_keys(const PendingEdit& edit) {
    for (const auto& entry : edit.inner) require_distinct_keys(entry.second);
    if (!edit.map_with_new_keys) return;
    const Handles::ValueState& map = Handles::of(*edit.map_with_new_keys);
    std::set<std::string> keys;
    std::vector<const Node*> new_keys;
    for (std::size_t i = 0; i < map.node().size(); ++i) {
        const auto inner = edit.inner.find(i);
        if (inner != edit.inner.end() && inner->second.is_erased) continue;
        const Node* new_name = inner == edit.inner.end() ? nullptr : inner->second.new_name;
        new_name ? new_keys.push_back(new_name) : void(keys.insert(key_name(map.node().key(i))));
    }
    for (const Revision::Addition& addition : edit.additions) new_keys.push_back(&addition.key.node);
    for (const Node* key : new_keys) {
        if (!keys.insert(key_name(*key)).second)
            throw map.error(fmt::format("the key '{}' would be here twice", key_name(*key)), "'set' replaces a value");
    }
}

/// The type that the schema gives to a new entry of a container; null if it gives none.
const InnerType* type_of_new_entry(const InnerValue& container, const Reflector& reflector, std::string_view key) {
    const InnerType* type = container.type();
    if (!type) return container.node().form() == Form::stream ? reflector.root_type : nullptr;
    switch (type->kind) {
        case InnerTypeKind::list:
        case InnerTypeKind::set:
        case InnerTypeKind::array:
        case InnerTypeKind::map: return type->parts.back();
        case InnerTypeKind::type_map: return reflector.types.find(key);
        case InnerTypeKind::structure: return type->field(key) ? type->field(key)->type : nullptr;
        default: return nullptr;
    }
}

/// An entry that a new one is likely to resemble: one of a list, or of a map that is no struct.
const Node* likely_sibling(const Node& container) {
    const bool is_uniform = container.size() > 0 && container.form() != Form::parenthesized;
    return is_uniform ? &container.value(0) : nullptr;
}

}  // namespace

struct Editor::State {
    explicit State(Value its_root)
        : root(std::move(its_root)), file(*Handles::of(root).file), new_values(file.document, *file.reflector) {}

    /// The edit of a value as it stands in its container, or of what is inside its wrappers.
    PendingEdit& edit_of(const Handles::ValueState& value) {
        if (!value.parent) return edits;
        PendingEdit& container = edit_inside(*value.parent);
        return value.role == Handles::ValueState::Role::payload ? container : container.inner[value.index];
    }

    PendingEdit& edit_inside(const Handles::ValueState& value) {
        PendingEdit* edit = &edit_of(value);
        if (edit->replacement || edit->is_erased) {
            throw value.error(fmt::format("this value has been {}, so nothing inside it can be edited",
                                          edit->is_erased ? "erased" : "replaced"),
                              "make another Editor of the result");
        }
        for (std::size_t level = 0; level < value.wrappers; ++level) edit = &edit->inner[0];
        return *edit;
    }

    /// `literal` as a node that can be written at or in `place`.
    Node admit(const Literal& literal, const InnerType* type, const Node* guide, const Handles::ValueState& place) {
        const Handles::ValueState& given = Handles::of(literal.value());
        if (given.node().shape() == InnerShape::absent) throw place.error("expected a value, found an empty file");
        // A `Some` is a matter of where the value stood.
        const bool leaves_some = given.wrappers > 0 && given.written.node().tag() == "Some" && type &&
                                 type->resolved().kind != InnerTypeKind::option;
        const InnerValue value = leaves_some ? given.written.child(0) : given.written;
        if (type && file.reflector->enforced && !value.node().dialect().has_type_names)
            require_fit(first_mismatch(value.node(), *type, *file.reflector), place);
        const Node node = new_values.value(given.file->document, value, type, guide);
        if (type && file.reflector->enforced) require_fit(first_mismatch(node, *type, *file.reflector), place);
        kept.push_back(literal.value());
        return node;
    }

    const Node& admit_key(std::string_view name, const Handles::ValueState& map) {
        const Node& key = new_values.key(name, map.open.key_type());
        if (map.open.type() && file.reflector->enforced)
            require_fit(key_mismatch(key, *map.open.type(), *file.reflector), map);
        return key;
    }

    static void require_fit(const std::optional<Diagnostic>& mismatch, const Handles::ValueState& place) {
        if (!mismatch) return;
        const bool is_inside = mismatch->path != ".";
        throw place.error(is_inside ? fmt::format("at {} in the new value: {}", mismatch->path, mismatch->message)
                                    : mismatch->message,
                          mismatch->hint);
    }

    Value root;
    const TypedFile& file;
    NewValues new_values;
    std::vector<Value> kept;  ///< The literals, into whose files the new nodes may point.
    PendingEdit edits;
};

Editor::Editor(const Snapshot& snapshot, const Options& options)
    : state_(std::make_unique<State>(read(snapshot, options))) {}
Editor::Editor(Editor&& other) noexcept = default;
Editor& Editor::operator=(Editor&& other) noexcept = default;
Editor::~Editor() = default;

Value Editor::root() const {
    return state_->root;
}

Value Editor::find(const Target& target) const {
    if (const auto* path = std::get_if<std::string>(&target.target_)) return state_->root.at(*path);
    const Handles::ValueState& given = Handles::of(std::get<Value>(target.target_));
    if (given.role == Handles::ValueState::Role::key) throw given.error("this is a key", "'rename' its entry");
    if (given.file.get() == &state_->file) return std::get<Value>(target.target_);
    // It may have been read through another schema, so the same way is gone again from our own root.
    if (!given.parent) {
        if (&given.written.node() != &state_->file.document.root())
            throw given.error("this value is not one of the snapshot that is being edited");
        return state_->root;
    }
    const Value parent = find(Handles::wrap(given.parent));
    const Value own = given.role == Handles::ValueState::Role::payload ? parent.payload() : parent[given.index];
    if (&Handles::of(own).written.node() != &given.written.node())
        throw given.error("this value was read through another schema than the Editor's", "start from Editor::root");
    return own;
}

Editor& Editor::set(const Target& target, const Literal& value) {
    const Value found = find(target);
    const Handles::ValueState& place = Handles::of(found);
    if (place.role == Handles::ValueState::Role::payload)
        throw place.error("this payload is written with the name of its variant", "set the variant as a whole");
    const Node node = state_->admit(value, place.written.declared(), &place.written.node(), place);
    PendingEdit& edit = state_->edit_of(place);
    edit = {.replacement = node, .new_name = edit.new_name};
    return *this;
}

Editor& Editor::insert(const Target& list, std::size_t index, const Literal& value) {
    const Value found = find(list);
    const Handles::ValueState& place = Handles::of(found);
    if (!place.node().is_list()) throw place.expected("a list");
    if (index > found.size())
        throw place.error(fmt::format("there is no index {} in a list of {}", index, found.size()));
    const Node node = state_->admit(value, type_of_new_entry(place.open, *state_->file.reflector, {}),
                                    likely_sibling(place.node()), place);
    state_->edit_inside(place).additions.push_back({.gap = index, .value = {node}});
    return *this;
}

Editor& Editor::append(const Target& list, const Literal& value) {
    const Value found = find(list);
    return insert(found, found.size(), value);
}

Editor& Editor::insert(const Target& map, std::string_view key, const Literal& value) {
    const Value found = find(map);
    const Handles::ValueState& place = Handles::of(found);
    if (!place.node().is_map()) throw place.expected("a map or a struct");
    const Node& name = state_->admit_key(key, place);
    const Node node = state_->admit(value, type_of_new_entry(place.open, *state_->file.reflector, key),
                                    likely_sibling(place.node()), place);
    PendingEdit& edit = state_->edit_inside(place);
    edit.additions.push_back({.gap = found.size(), .key = {name}, .value = {node}});
    edit.map_with_new_keys = found;
    return *this;
}

Editor& Editor::erase(const Target& target) {
    const Value found = find(target);
    const Handles::ValueState& place = Handles::of(found);
    if (!place.parent || place.role != Handles::ValueState::Role::entry)
        throw place.error("only an element of a list or an entry of a map can be erased");
    state_->edit_of(place) = {.is_erased = true};
    return *this;
}

Editor& Editor::rename(const Target& target, std::string_view key) {
    const Value found = find(target);
    const Handles::ValueState& place = Handles::of(found);
    if (!place.parent || place.role != Handles::ValueState::Role::entry || !place.parent->node().is_map())
        throw place.error("only an entry of a map or a struct can be renamed");
    const Node& name = state_->admit_key(key, *place.parent);
    PendingEdit& edit = state_->edit_of(place);
    if (edit.is_erased) throw place.error("this entry has been erased");
    edit.new_name = &name;
    state_->edit_inside(*place.parent).map_with_new_keys = found.parent();
    return *this;
}

Snapshot Editor::result() const {
    const TypedFile& file = state_->file;
    require_distinct_keys(state_->edits);
    const bool as_stream = file.document.root().form() == Form::stream;
    Document edited = revise(file.document, as_stream, revision_of(state_->edits));
    if (file.reflector->enforced) {
        std::vector<Diagnostic> faults = new_mismatches(file.document, *file.reflector, edited, *file.reflector);
        if (!faults.empty()) throw Error(std::move(faults));
    }
    return Internals::wrap(std::move(edited));
}

}  // namespace reflectdiff::reflect
