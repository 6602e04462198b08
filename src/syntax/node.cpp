#include "syntax/node.hpp"

namespace reflectdiff {
namespace {

Arena& scratch_arena() {
    thread_local Arena arena;
    return arena;
}

}  // namespace

Node Node::decorated(Decoration decoration, Arena& arena) const {
    decoration.payload = payload();
    Node node = *this;
    node.payload_ = arena.copy(std::span<const Decoration>(&decoration, 1)).data();
    node.flags_ |= decorated_flag;
    return node;
}

Node Node::with_source(std::string_view source) const {
    Node node = *this;
    node.begin_ = source.data();
    node.length_ = static_cast<std::uint32_t>(source.size());
    return node;
}

Node Node::with_children(std::span<const Node> children, Arena& arena) const {
    Node node = container(dialect_, shape_, form_, source(), children);
    node.mark_dependent();
    return decoration() ? node.decorated(*decoration(), arena) : node;
}

std::string_view Node::content() const {
    if (decoration()) return decoration()->content;
    return form_ == Form::parenthesized ? dialect().after_type_name(source()) : source();
}

std::string_view Node::tag() const {
    if (decoration()) return decoration()->tag;
    return form_ == Form::parenthesized ? dialect().type_name_in(source()) : std::string_view();
}

const Node* Node::find(std::string_view name) const {
    if (!is_map()) return nullptr;
    const std::span<const Node> nodes = children();
    for (std::size_t at = 0; at < nodes.size(); at += 2) {
        if (nodes[at].text() == name && !nodes[at].is_container()) return &nodes[at + 1];
    }
    return nullptr;
}

void Node::unfold() const {
    unfold_into(*static_cast<Arena*>(const_cast<void*>(payload())));
}

void Node::unfold_into(Arena& arena) const {
    const Node open = dialect().unfold(*this, arena);
    // Copies of this node share its Decoration, and stay folded.
    payload_ = decoration() ? open.decorated(*decoration(), arena).payload_ : open.payload_;
    count_ = open.count_;
    flags_ &= ~folded_flag;
}

const Node* first_object_in(const Node& node) {
    for (const Node& document : node.form() == Form::stream ? node.children() : std::span(&node, 1)) {
        if (!document.identity().empty()) return &document;
    }
    return nullptr;
}

ScopedUnfold::ScopedUnfold(const Node& node) : node_(&node) {
    if (!node.is_folded()) return;
    mark_ = scratch_arena().mark();
    copy_ = node;
    copy_.unfold_into(scratch_arena());
    node_ = &copy_;
}

ScopedUnfold::~ScopedUnfold() {
    if (node_ == &copy_) scratch_arena().rewind(mark_);
}

}  // namespace reflectdiff
