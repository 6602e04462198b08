// These patches are carried out on a tree that can be changed. The result is then compared with the file, and the
// difference spliced in, so comments and layout survive.
#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/limits.hpp"
#include "base/number.hpp"
#include "base/text.hpp"
#include "patch/editable_value.hpp"
#include "patch/from_diff.hpp"
#include "patch/standard.hpp"
#include "syntax/edit/revise.hpp"
#include "syntax/equality.hpp"
#include "syntax/extent.hpp"
#include "syntax/fields.hpp"

namespace reflectdiff {
namespace {

/// Equality as RFC 6902, 4.6 has it: numbers are equal if their values are, so at any depth `-0.0` equals `0`.
bool passes_test(const Node& wanted, const Node& found) {
    if (same_value(wanted, found)) return true;
    if (wanted.shape() != found.shape()) return false;
    if (wanted.shape() == Shape::number) {
        const auto is_zero = [](const Node& node) {
            return same_number(node.text(), "0") || same_number(node.text(), "-0");
        };
        return is_zero(wanted) && is_zero(found);
    }
    if (!wanted.is_container() || wanted.size() != found.size()) return false;
    const HashIndex keys(found.is_map() ? identity_hashes(found) : std::vector<Hash>());
    const std::vector<Index> partners =
        found.is_map() ? keys.pair_in_order(identity_hashes(wanted)) : std::vector<Index>();
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        const std::size_t partner = found.is_map() ? partners[i] : i;
        if (partner == no_index || !passes_test(wanted.value(i), found.value(partner))) return false;
    }
    return true;
}

class JsonPatchApplier {
public:
    JsonPatchApplier(const Document& patch, const Document& document, Arena& arena)
        : patch_(patch),
          fields_(patch),
          arena_(arena),
          root_(document.root()),
          copies_left_(limits::alias_nodes + patch.source().text().size() +
                       limits::alias_factor * document.source().text().size()) {}

    Node run() {
        for (const Node& operation : fields_.list(patch_.root())) perform(operation);
        return root_.finish(arena_);
    }

private:
    struct Pointer {
        const Node& node;
        std::vector<std::string_view> tokens;
    };

    Pointer pointer(const Node& node) {
        const std::string_view text = fields_.string(node);
        if (!text.empty() && text[0] != '/')
            throw fields_.error(node, "expected a JSON Pointer, which starts with '/'");
        Pointer pointer{node, split(text, '/')};
        pointer.tokens.erase(pointer.tokens.begin());
        for (std::string_view& token : pointer.tokens) {
            if (contains(replace_all(replace_all(token, "~0", ""), "~1", ""), '~'))
                throw fields_.error(node, "expected 0 or 1 after '~' in a JSON Pointer");
            if (contains(token, '~')) token = arena_.copy(replace_all(replace_all(token, "~1", "/"), "~0", "~"));
        }
        return pointer;
    }

    [[nodiscard]] Misfit misfit(const Node& node, std::string message) const {
        return Misfit(Diagnostic{std::move(message), patch_.place_of(node)});
    }

    /// With `may_append`, one past the end of a list is a place too.
    std::size_t index_in(EditableValue& container, std::string_view token, const Pointer& pointer,
                         bool may_append = false) const {
        std::optional<std::size_t> index;
        if (container.shape() == Shape::map) index = container.find(token);
        if (container.shape() == Shape::list)
            index = token == "-" ? container.size() : is_integer_text(token) ? parse_unsigned(token) : std::nullopt;
        if (index && *index < container.size() + (may_append ? 1 : 0)) return *index;
        throw misfit(pointer.node,
                     fmt::format("expected the file to have '{}' on this path, found none", abbreviate(token, 60)));
    }

    EditableValue& walk(const Pointer& pointer, std::size_t steps) {
        EditableValue* draft = &root_;
        for (const std::string_view token : std::span(pointer.tokens).first(steps))
            draft = &draft->at(index_in(*draft, token, pointer));
        return *draft;
    }

    void check_limits(const Pointer& pointer, const EditableValue& value) {
        const Extent extent = extent_of(value.finish(arena_));
        if (pointer.tokens.size() + extent.height > limits::nesting)
            throw fields_.error(pointer.node, too_deep(nullptr).message);
        // Copying a value into itself, again and again, would double it each time.
        if (extent.nodes > copies_left_)
            throw fields_.error(pointer.node, "the expansion limit is reached: this patch copies too much");
        copies_left_ -= extent.nodes - 1;
    }

    void add(const Pointer& pointer, EditableValue value) {
        check_limits(pointer, value);
        if (pointer.tokens.empty()) {
            root_ = std::move(value);
            return;
        }
        EditableValue& parent = walk(pointer, pointer.tokens.size() - 1);
        if (parent.shape() == Shape::map) return parent.set(pointer.tokens.back(), std::move(value));
        parent.insert(index_in(parent, pointer.tokens.back(), pointer, true), std::move(value));
    }

    EditableValue remove(const Pointer& pointer) {
        if (pointer.tokens.empty()) return std::exchange(root_, EditableValue(Node()));
        EditableValue& parent = walk(pointer, pointer.tokens.size() - 1);
        return parent.take(index_in(parent, pointer.tokens.back(), pointer));
    }

    void perform(const Node& operation) {
        const std::string_view op = fields_.string(fields_.at(operation, "op"));
        const Pointer path = pointer(fields_.at(operation, "path"));
        if (op == "add") return add(path, EditableValue(fields_.at(operation, "value")));
        if (op == "remove") {
            remove(path);
        } else if (op == "replace") {
            const EditableValue value(fields_.at(operation, "value"));
            check_limits(path, value);
            walk(path, path.tokens.size()) = value;
        } else if (op == "test") {
            const Node& wanted = fields_.at(operation, "value");
            const Node found = walk(path, path.tokens.size()).finish(arena_);
            if (!passes_test(wanted, found))
                throw misfit(wanted,
                             fmt::format("this test fails: expected {}, found {}", describe(wanted), describe(found)));
        } else if (op == "move" || op == "copy") {
            const Pointer from = pointer(fields_.at(operation, "from"));
            const bool goes_inside = path.tokens.size() > from.tokens.size() &&
                                     std::ranges::equal(from.tokens, std::span(path.tokens).first(from.tokens.size()));
            if (op == "move" && goes_inside) throw fields_.error(path.node, "a value cannot move into itself");
            add(path, op == "move" ? remove(from) : walk(from, from.tokens.size()));
        } else {
            throw fields_.error(
                *operation.find("op"),
                fmt::format("expected add, remove, replace, move, copy or test, found '{}'", abbreviate(op, 40)));
        }
    }

    const Document& patch_;
    Fields fields_;
    Arena& arena_;
    EditableValue root_;
    std::uint64_t copies_left_;
};

EditableValue merged_with(EditableValue target, const Node& patch) {
    if (!patch.is_map()) return EditableValue(patch);
    if (target.shape() != Shape::map)
        target = EditableValue(Node::container(Syntax::json, Shape::map, Form::bracketed, "{}", {}));
    for (std::size_t i = 0; i < patch.size(); ++i) {
        const std::string_view name = patch.key(i).text();
        const std::optional<std::size_t> index = target.find(name);
        if (patch.value(i).shape() != Shape::null) {
            target.set(name, merged_with(index ? std::move(target.at(*index)) : EditableValue(Node()), patch.value(i)));
        } else if (index) {
            target.take(*index);
        }
    }
    return target;
}

Document spliced(const Document& document, const Node& wanted) {
    const Reflector bare;
    const DiffResult result = diff_values(bare.root(document.root()), bare.root(wanted));
    // Only a document can be an object, so a list of one object does not need brackets to stay a list.
    const bool as_stream = document.root().form() == Form::stream && first_object_in(wanted);
    return result.change ? revise(document, as_stream, revision_of(*result.change)) : document;
}

void refuse_type_names(const Document& document) {
    if (document.dialect().has_type_names)
        throw document.error(document.root(),
                             fmt::format("the JSON patch formats do not apply to {}", document.dialect().title),
                             "write the patch with --format patch");
}

}  // namespace

Document apply_json_patch(const Document& patch, const Document& document) {
    refuse_type_names(document);
    Arena arena;
    return spliced(document, JsonPatchApplier(patch, document, arena).run());
}

Document apply_merge_patch(const Document& patch, const Document& document) {
    refuse_type_names(document);
    if (patch.root().shape() == Shape::absent)
        throw patch.error(patch.root(), "expected a merge patch, found an empty file");
    Arena arena;
    return spliced(document, merged_with(EditableValue(document.root()), patch.root()).finish(arena));
}

}  // namespace reflectdiff
