#include "patch/editable_value.hpp"

namespace reflectdiff {

struct EditableValue::Entries {
    BlockList<EditableValue> values;
    /// A map's. An entry that is taken out keeps its place, with an absent key.
    std::vector<Node> keys;
    std::multimap<std::string_view, std::size_t> places;
};

EditableValue::EditableValue(const Node& node) : node_(node) {}
EditableValue::EditableValue(const EditableValue&) = default;
EditableValue::EditableValue(EditableValue&&) noexcept = default;
EditableValue& EditableValue::operator=(const EditableValue&) = default;
EditableValue& EditableValue::operator=(EditableValue&&) noexcept = default;
EditableValue::~EditableValue() = default;

EditableValue::Entries& EditableValue::open() {
    if (entries_) return *entries_;
    entries_ = Entries();
    for (std::size_t i = 0; i < node_.size(); ++i) {
        entries_->values.insert(i, EditableValue(node_.value(i)));
        if (node_.is_map()) entries_->places.emplace(entries_->keys.emplace_back(node_.key(i)).text(), i);
    }
    return *entries_;
}

std::size_t EditableValue::size() {
    return open().values.size();
}

EditableValue& EditableValue::at(std::size_t place) {
    return open().values[place];
}

std::optional<std::size_t> EditableValue::find(std::string_view name) {
    const auto [first, end] = open().places.equal_range(name);
    return first == end ? std::nullopt : std::optional(first->second);
}

void EditableValue::insert(std::size_t index, EditableValue value) {
    open().values.insert(index, std::move(value));
}

void EditableValue::set(std::string_view name, EditableValue value) {
    if (const std::optional<std::size_t> place = find(name)) {
        at(*place) = std::move(value);
        return;
    }
    entries_->places.emplace(name, size());
    entries_->keys.push_back(Node::scalar(Syntax::json, Shape::string, Form::double_quoted, {}, name));
    insert(size(), std::move(value));
}

EditableValue EditableValue::take(std::size_t place) {
    if (!node_.is_map()) return open().values.take(place);
    Node& key = open().keys[place];
    entries_->places.erase(entries_->places.lower_bound(key.text()));
    key = Node();
    return std::move(at(place));
}

Node EditableValue::finish(Arena& arena) const {
    if (!entries_ || !node_.is_container()) return node_;
    std::vector<Node> children;
    std::size_t place = 0;
    for (const std::vector<EditableValue>& block : entries_->values.blocks()) {
        for (const EditableValue& value : block) {
            const Node* key = node_.is_map() ? &entries_->keys[place++] : nullptr;
            if (key && key->shape() == Shape::absent) continue;
            if (key) children.push_back(*key);
            children.push_back(value.finish(arena));
        }
    }
    return node_.with_children(arena.keep(std::move(children)), arena);
}

}  // namespace reflectdiff
