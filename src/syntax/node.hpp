#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/arena.hpp"
#include "base/hash.hpp"
#include "syntax/dialect.hpp"

namespace reflectdiff {

/// What a value is, in terms that all syntaxes share. An empty file is `absent`.
enum class Shape : std::uint8_t { absent, null, boolean, number, string, list, map };

/// How a value is written.
enum class Form : std::uint8_t {
    plain,          ///< A scalar with no quotes; in RON, a string of this form is a bare name such as `Idle`.
    double_quoted,  ///< Also RON's raw strings.
    single_quoted,  ///< In RON, a character.
    block_scalar,   ///< YAML's `|` and `>`.
    bytes,          ///< RON's `b"..."`.
    range,          ///< RON's `1..4`.
    bracketed,      ///< `[...]` or `{...}`.
    parenthesized,  ///< RON's tuples (lists) and structs (maps).
    bare_pair,      ///< The map in YAML's `[a: 1]`.
    block,          ///< YAML's indented collections.
    stream,         ///< The documents of a YAML file, or JSON Lines.
};

/// What a shape or a form adds to a hash. Stored patches hold such hashes, so these numbers must never change, whatever
/// becomes of the order of the enums.
[[nodiscard]] constexpr Hash hash_tag(Shape shape) {
    switch (shape) {
        case Shape::absent: return 0;
        case Shape::null: return 1;
        case Shape::boolean: return 2;
        case Shape::number: return 3;
        case Shape::string: return 4;
        case Shape::list: return 5;
        case Shape::map: return 6;
    }
    return 0;
}

[[nodiscard]] constexpr Hash hash_tag(Form form) {
    switch (form) {
        case Form::plain: return 0;
        case Form::double_quoted: return 1;
        case Form::single_quoted: return 2;
        case Form::block_scalar: return 3;
        case Form::bytes: return 4;
        case Form::range: return 5;
        case Form::bracketed: return 6;
        case Form::parenthesized: return 7;
        case Form::bare_pair: return 8;
        case Form::block: return 9;
        case Form::stream: return 10;
    }
    return 0;
}

class Node;

/// What only some YAML nodes have.
struct Decoration {
    static constexpr std::string_view alias_tag = "*";  ///< See Node::is_unexpanded_alias.

    std::string_view tag;             ///< Empty for the core tags, which only set the shape.
    std::string_view anchor;          ///< Points at the `&name` that defines it, also in an alias.
    std::string_view content;         ///< The source after the tag and anchor.
    std::span<const Node> written{};  ///< For a map with `<<`: its keys and values as they stand in the file.
    std::uint32_t own_entries = 0;    ///< For such a map: how many of its entries come before the inherited ones.
    bool is_alias = false;
    bool anchor_is_identity = false;  ///< The anchor names an object, so it is data, not just a target for aliases.
    /// The document keeps its aliases, so the anchor comes and goes with the value's text.
    bool anchor_is_text = false;
    const void* payload = nullptr;
};

/// One value of a Document, valid while that lives. Scalars stay text. A small container may be `folded`: it
/// has been checked, but is parsed only when somebody asks for its children. That changes its Fold and not the node, so
/// any number of threads may read and copy the nodes of one Document.
class Node {
public:
    Node() = default;

    [[nodiscard]] static Node scalar(DialectId dialect, Shape shape, Form form, std::string_view source,
                                     std::string_view text) {
        return {dialect, shape, form, source, text.data(), text.size(), 0};
    }
    /// A map's children are its keys and values in turn.
    [[nodiscard]] static Node container(DialectId dialect, Shape shape, Form form, std::string_view source,
                                        std::span<const Node> children) {
        return {dialect, shape, form, source, children.data(), children.size(), self_contained_flag};
    }
    /// `arena` is where the children will go.
    [[nodiscard]] static Node folded(DialectId dialect, Shape shape, Form form, std::string_view source, Arena& arena) {
        return {dialect, shape, form, source, &arena.make<Fold>(arena), 0, folded_flag | self_contained_flag};
    }

    [[nodiscard]] Node decorated(Decoration decoration, Arena& arena) const;
    [[nodiscard]] Node with_source(std::string_view source) const;
    /// This container with other children, which must last as long as `arena`. Its source no longer tells its value.
    [[nodiscard]] Node with_children(std::span<const Node> children, Arena& arena) const;
    /// This list as an abridged one of `size` elements, in which its own stand at `indices`. The room for those is made
    /// only when somebody asks for the children.
    [[nodiscard]] Node spread_out(std::span<const std::uint32_t> indices, std::size_t size, Arena& arena) const;
    /// Says that the value depends on text outside its source, as it does with an alias inside.
    void mark_dependent() { flags_ &= ~self_contained_flag; }
    /// Says that entries of this container, or of one inside it, are left out because they did not change. In a list,
    /// an absent node holds the place of each.
    void mark_abridged() { flags_ |= abridged_flag; }
    void set_column(std::uint32_t column) { column_ = column; }

    [[nodiscard]] const Dialect& dialect() const { return dialect_of(dialect_); }
    [[nodiscard]] Syntax syntax() const { return dialect_.syntax(); }
    [[nodiscard]] Shape shape() const { return shape_; }
    [[nodiscard]] Form form() const { return form_; }
    [[nodiscard]] bool is_list() const { return shape_ == Shape::list; }
    [[nodiscard]] bool is_map() const { return shape_ == Shape::map; }
    [[nodiscard]] bool is_container() const { return shape_ >= Shape::list; }
    [[nodiscard]] bool is_folded() const {
        return has_fold() && !is_abridged() && !fold().unfolded.load(std::memory_order_acquire);
    }
    [[nodiscard]] bool is_abridged() const { return (flags_ & abridged_flag) != 0; }
    [[nodiscard]] bool is_self_contained() const { return (flags_ & self_contained_flag) != 0; }

    /// The value as written, with its tag, anchor or name.
    [[nodiscard]] std::string_view source() const { return {begin_, length_}; }
    /// The same without them.
    [[nodiscard]] std::string_view content() const;
    /// A scalar's value: the decoded string, the number (see base/number.hpp), `true`, `false` or `null`.
    [[nodiscard]] std::string_view text() const {
        return is_container() ? std::string_view() : std::string_view(static_cast<const char*>(payload()), count_);
    }
    /// A YAML tag, or the name before RON's parentheses.
    [[nodiscard]] std::string_view tag() const;
    [[nodiscard]] const Decoration* decoration() const {
        return (flags_ & decorated_flag) != 0 ? static_cast<const Decoration*>(payload_) : nullptr;
    }
    [[nodiscard]] bool is_alias() const { return decoration() && decoration()->is_alias; }
    /// Whether this is the string `*name` that stands for an alias in a Document that keeps its aliases.
    [[nodiscard]] bool is_unexpanded_alias() const {
        return decoration() && decoration()->tag == Decoration::alias_tag;
    }
    /// The anchor, where that is data: the id in an object's header.
    [[nodiscard]] std::string_view identity() const {
        return decoration() && decoration()->anchor_is_identity ? decoration()->anchor : std::string_view();
    }
    /// Where the entries of a block collection start in their lines, from 0.
    [[nodiscard]] std::uint32_t column() const { return column_; }

    [[nodiscard]] std::span<const Node> children() const {
        if (!is_container()) return {};
        const Node& open = has_fold() ? unfolded() : *this;
        return {static_cast<const Node*>(open.payload()), open.count_};
    }
    /// The number of elements or entries; `value` gives either kind's values.
    [[nodiscard]] std::size_t size() const { return children().size() >> (is_map() ? 1 : 0); }
    [[nodiscard]] const Node& key(std::size_t index) const { return children()[2 * index]; }
    [[nodiscard]] const Node& value(std::size_t index) const { return children()[is_map() ? 2 * index + 1 : index]; }
    /// The first value under a scalar key with this text. Null if there is none or this is no map. Linear time.
    [[nodiscard]] const Node* find(std::string_view name) const;

    /// Whether the two containers are equal for the plain reason that they are written alike.
    [[nodiscard]] bool same_bytes(const Node& other) const {
        return may_have_same_bytes(other) && (begin_ == other.begin_ || source() == other.source());
    }
    /// All of that but the comparison of the bytes.
    [[nodiscard]] bool may_have_same_bytes(const Node& other) const {
        return length_ == other.length_ && is_self_contained() && other.is_self_contained() &&
               dialect_ == other.dialect_ && form_ == other.form_ && column_ == other.column_;
    }

private:
    friend class ScopedUnfold;
    static constexpr std::uint8_t folded_flag = 1;
    static constexpr std::uint8_t decorated_flag = 2;
    static constexpr std::uint8_t self_contained_flag = 4;
    static constexpr std::uint8_t abridged_flag = 8;

    /// What the copies of a folded node share.
    struct Fold {
        explicit Fold(Arena& for_children) : arena(for_children) {}

        Arena& arena;
        mutable std::atomic<const Node*> unfolded = nullptr;  ///< A node with the children, once somebody has asked.
    };
    struct Spread;

    Node(DialectId dialect, Shape shape, Form form, std::string_view source, const void* payload, std::size_t count,
         std::uint8_t flags)
        : begin_(source.data()),
          payload_(payload),
          length_(static_cast<std::uint32_t>(source.size())),
          count_(static_cast<std::uint32_t>(count)),
          dialect_(dialect),
          shape_(shape),
          form_(form),
          flags_(flags) {}

    [[nodiscard]] const void* payload() const { return decoration() ? decoration()->payload : payload_; }
    [[nodiscard]] bool has_fold() const { return (flags_ & folded_flag) != 0; }
    [[nodiscard]] const Fold& fold() const { return *static_cast<const Fold*>(payload()); }
    [[nodiscard]] const Node& unfolded() const {
        const Node* open = fold().unfolded.load(std::memory_order_acquire);
        return open ? *open : unfold();
    }
    [[nodiscard]] const Node& unfold() const;
    /// Makes this copy of a folded node an ordinary container, and leaves the Fold as it is.
    void unfold_into(Arena& arena);

    const char* begin_ = nullptr;
    const void* payload_ = nullptr;  ///< Text, children, a Decoration or a Fold.
    std::uint32_t length_ = 0;
    std::uint32_t count_ = 0;
    std::uint32_t column_ = 0;
    DialectId dialect_ = Syntax::json;
    Shape shape_ = Shape::absent;
    Form form_ = Form::plain;
    std::uint8_t flags_ = 0;
};

/// Whether this entry of `container` is a document with nothing in it but comments, if those.
[[nodiscard]] inline bool is_empty_document(const Node& container, const Node& entry) {
    return container.form() == Form::stream && entry.source().empty();
}

/// `node` if it is an object, which is a document with an identity; or the first object of a stream; or else null.
[[nodiscard]] const Node* first_object_in(const Node& node);

/// Unfolds a copy of a node for as long as this lives. The node stays folded, so that a walk over a whole file takes no
/// lasting memory. Nodes and decoded text reached through it die with it; views of the source do not.
class ScopedUnfold {
public:
    explicit ScopedUnfold(const Node& node);
    ScopedUnfold(const ScopedUnfold&) = delete;
    ScopedUnfold& operator=(const ScopedUnfold&) = delete;
    ~ScopedUnfold();

    [[nodiscard]] const Node& operator*() const { return *node_; }
    [[nodiscard]] const Node* operator->() const { return node_; }

private:
    const Node* node_;
    Node copy_;
    Arena::Mark mark_;
};

}  // namespace reflectdiff
