#include <algorithm>

#include <fmt/format.h>

#include "base/json_writer.hpp"
#include "base/number.hpp"
#include "base/text.hpp"
#include "patch/from_diff.hpp"
#include "patch/standard.hpp"
#include "syntax/to_json.hpp"

namespace reflectdiff {
namespace {

using Op = Change::Op;

/// Hands out keys and values that both RFC formats can express, and throws an Error for any other.
class StandardLimits {
public:
    StandardLimits(const Comparison& comparison, std::string_view format) : comparison_(comparison), format_(format) {
        for (const Document* document : {&comparison.before, &comparison.after}) {
            if (document->root().shape() == Shape::absent && comparison.change)
                throw refusal(document->root(), "an empty file");
            if (document->dialect().has_type_names) throw refusal(document->root(), document->dialect().title);
        }
        if (comparison.before.root().is_list() != comparison.after.root().is_list() && comparison.as_streams)
            throw refusal(comparison.after.root(), "a change between one document and several");
    }

    [[nodiscard]] Error refusal(const Node& node, std::string_view what) const {
        const Document& owner =
            comparison_.after.source().holds(node.source()) ? comparison_.after : comparison_.before;
        return owner.error(node, fmt::format("{} cannot express {}", format_, what), "--format patch can");
    }

    void write_value(JsonWriter& json, const Node& value) const {
        check(value);
        write_json(json, value);
    }

    [[nodiscard]] std::string_view key(const Change& map, const Change& entry, const ChildSteps& steps) const {
        const Node& key = entry.before ? map.before->key(entry.old_index) : map.after->key(entry.new_index);
        if (key.is_container()) throw refusal(key, "a key that is not text");
        const auto count_in = [&](const Node& side) {
            std::size_t count = 0;
            for (std::size_t i = 0; map.repeats && i < side.size(); ++i)
                count += side.key(i).text() == key.text() ? 1 : 0;
            return count;
        };
        if (steps(entry).nth > 0 || count_in(*map.before) > 1 || count_in(*map.after) > 1)
            throw refusal(key, "a change to a repeated key");
        return key.text();
    }

private:
    void check(const Node& node) const {
        if (node.is_abridged()) throw refusal(node, "a long list of which a diff of objects has kept only a part");
        if (node.shape() == Shape::number && !is_finite_number(node.text())) throw refusal(node, node.text());
        if (!node.tag().empty() && comparison_.before.syntax() == comparison_.after.syntax())
            throw refusal(node, "a tag");
        for (std::size_t i = 0; i < node.size(); ++i) {
            if (node.is_map() && node.key(i).is_container()) throw refusal(node.key(i), "a key that is not text");
            check(node.value(i));
        }
    }

    const Comparison& comparison_;
    std::string_view format_;
};

/// Which of a row of places are filled, and how many before a given one (a Fenwick tree).
class Occupancy {
public:
    explicit Occupancy(std::size_t places) : sums_(places + 1) {}

    void add(std::size_t place, std::ptrdiff_t amount) {
        for (++place; place < sums_.size(); place += place & (~place + 1)) sums_[place] += amount;
    }
    [[nodiscard]] std::ptrdiff_t before(std::size_t place) const {
        std::ptrdiff_t sum = 0;
        for (; place > 0; place &= place - 1) sum += sums_[place];
        return sum;
    }

private:
    std::vector<std::ptrdiff_t> sums_;
};

/// Writes RFC 6902 operations. A diff gives indices into the old list, but operations run one after the other, so each
/// index must allow for those before it. Removing `a` and `c` from `[a, b, c]` is:
///
///     {"op":"remove","path":"/0"},
///     {"op":"remove","path":"/1"}
///
/// Counting the elements before a place anew for each operation would take quadratic time, hence Occupancy.
class JsonPatchWriter {
public:
    explicit JsonPatchWriter(const Comparison& comparison)
        : comparison_(comparison), limits_(comparison, "JSON Patch") {}

    std::string write() {
        json_.begin_array();
        if (comparison_.change) {
            write_change(*comparison_.change, "");
            json_.new_line();
        }
        return json_.end_array().take_file();
    }

private:
    void write_change(const Change& change, const std::string& pointer) {
        if (change.op != Op::descend) return write_with_value("replace", pointer, *change.after);
        change.before->is_map() ? write_map(change, pointer) : write_list(change, pointer);
    }

    JsonWriter& begin_operation(std::string_view op, const std::string& pointer) {
        return json_.new_line().begin_object().key("op").string(op).key("path").string(pointer);
    }

    void write_with_value(std::string_view op, const std::string& pointer, const Node& value) {
        limits_.write_value(begin_operation(op, pointer).key("value"), value);
        json_.end_object();
    }

    void write_remove(const std::string& pointer) { begin_operation("remove", pointer).end_object(); }

    void write_map(const Change& map, const std::string& pointer) {
        const ChildSteps steps(map);
        // Deletes come first, since YAML's `1` may give way to its `"1"`.
        for (const bool removals : {true, false}) {
            for (const Change& entry : map.children) {
                if ((entry.op == Op::remove) != removals) continue;
                const std::string inner =
                    pointer + '/' + replace_all(replace_all(limits_.key(map, entry, steps), "~", "~0"), "/", "~1");
                if (entry.op == Op::insert) {
                    write_with_value("add", inner, *entry.after);
                } else {
                    removals ? write_remove(inner) : write_change(entry, inner);
                }
            }
        }
    }

    void write_list(const Change& list, const std::string& pointer) {
        const auto at = [&](auto index) { return fmt::format("{}/{}", pointer, index); };
        Change shape{.op = Op::descend, .before = list.before, .after = list.after};
        for (const Change& element : list.children) {
            const bool rearranges = element.op == Op::insert || element.op == Op::remove || element.op == Op::move;
            rearranges ? shape.children.push_back(element) : write_change(element, at(element.old_index));
        }
        if (shape.children.empty()) return;
        // Each old element and each arrival has a place in one row, in the order that they would have if none left.
        const Revision revision = revision_of(shape);
        const auto place_of = [&](std::size_t index) {
            return index + static_cast<std::size_t>(
                               std::ranges::upper_bound(revision.additions, index, {}, &Revision::Addition::gap) -
                               revision.additions.begin());
        };
        Occupancy row(list.before->size() + revision.additions.size());
        for (std::size_t index = 0; index < list.before->size(); ++index) row.add(place_of(index), 1);
        for (const Revision::Removal& removal : revision.removals) {
            if (removal.moved) continue;
            write_remove(at(row.before(place_of(removal.index))));
            row.add(place_of(removal.index), -1);
        }
        for (std::size_t k = 0; k < revision.additions.size(); ++k) {
            const Revision::Addition& addition = revision.additions[k];
            if (addition.moved_from) {
                const std::string from = at(row.before(place_of(*addition.moved_from)));
                row.add(place_of(*addition.moved_from), -1);
                begin_operation("move", at(row.before(addition.gap + k))).key("from").string(from).end_object();
            } else {
                write_with_value("add", at(row.before(addition.gap + k)), addition.value.node);
            }
            row.add(addition.gap + k, 1);
        }
    }

    const Comparison& comparison_;
    StandardLimits limits_;
    JsonWriter json_{JsonLayout::compact};
};

/// In a merge patch null means delete, wherever it stands outside a list.
void refuse_nulls(const Node& value, const StandardLimits& limits) {
    if (value.shape() == Shape::null) throw limits.refusal(value, "setting a key to null");
    for (std::size_t i = 0; value.is_map() && i < value.size(); ++i) refuse_nulls(value.value(i), limits);
}

/// An RFC 7386 patch looks like the changed part of the file: `{"hero":{"hp":7,"buff":null}}` sets `hp` and deletes
/// `buff`. It can enter only maps, so a list that changed at all is written whole.
void write_merge_value(JsonWriter& json, const Change& change, const StandardLimits& limits, bool is_root) {
    if (change.op == Op::remove) {
        json.null();
    } else if (change.op == Op::descend && change.before->is_map()) {
        const ChildSteps steps(change);
        json.begin_object();
        for (const Change& entry : change.children)
            write_merge_value(json.key(limits.key(change, entry, steps)), entry, limits, false);
        json.end_object();
    } else {
        if (change.before && change.before->is_map() && change.after->is_map())
            throw limits.refusal(*change.after, "replacing one map with another");
        if (!is_root || change.after->is_map()) refuse_nulls(*change.after, limits);
        Arena arena;
        limits.write_value(
            json, change.op == Op::descend ? revised_value(*change.before, revision_of(change), arena) : *change.after);
    }
}

}  // namespace

std::string write_json_patch(const Comparison& comparison) {
    return JsonPatchWriter(comparison).write();
}

std::string write_merge_patch(const Comparison& comparison) {
    const StandardLimits limits(comparison, "JSON Merge Patch");
    JsonWriter json(JsonLayout::compact);
    if (comparison.change) {
        write_merge_value(json, *comparison.change, limits, true);
    } else if (comparison.before.root().is_map()) {
        json.begin_object().end_object();
    } else {
        // `{}` would replace anything but a map, so the patch that changes nothing is the value itself.
        limits.write_value(json, comparison.before.root());
    }
    return json.take_file();
}

}  // namespace reflectdiff
