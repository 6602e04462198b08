#include "syntax/node.hpp"

#include <array>
#include <bit>
#include <mutex>

#include "base/platform/thread.hpp"

namespace reflectdiff {
namespace {

Arena& scratch_arena() {
    return platform::thread_instance<Arena>();
}

/// Guards an Arena that nodes are unfolded into. Threads that work on separate files seldom get the same one.
std::mutex& mutex_for(const Arena& arena) {
    static std::array<std::mutex, 64> mutexes;
    return mutexes.at(scramble(std::bit_cast<std::uintptr_t>(&arena)) % mutexes.size());
}

}  // namespace

/// The Fold of a list from `spread_out`.
struct Node::Spread : Fold {
    Spread(Arena& for_children, std::span<const Node> its_elements, std::span<const std::uint32_t> its_indices,
           std::size_t its_size)
        : Fold(for_children), elements(its_elements), indices(its_indices), size(its_size) {}

    [[nodiscard]] Node open(const Node& list) const {
        std::vector<Node> all(size);
        for (std::size_t k = 0; k < elements.size(); ++k) all[indices[k]] = elements[k];
        return list.with_children(arena.keep(std::move(all)), arena);
    }

    std::span<const Node> elements;
    std::span<const std::uint32_t> indices;
    std::size_t size;
};

Node Node::spread_out(std::span<const std::uint32_t> indices, std::size_t size, Arena& arena) const {
    const Fold& spread = arena.make<Spread>(arena, children(), arena.copy(indices), size);
    return {dialect_, shape_, form_, source(), &spread, 0, folded_flag | abridged_flag};
}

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
    if (is_abridged()) node.mark_abridged();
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

const Node& Node::unfold() const {
    const Fold& shared = fold();
    const std::lock_guard lock(mutex_for(shared.arena));
    if (const Node* by_another_thread = shared.unfolded.load(std::memory_order_relaxed)) return *by_another_thread;
    const Node& open = shared.arena.make<Node>(is_abridged() ? static_cast<const Spread&>(shared).open(*this)
                                                             : dialect().unfold(*this, shared.arena));
    shared.unfolded.store(&open, std::memory_order_release);
    return open;
}

void Node::unfold_into(Arena& arena) {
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
