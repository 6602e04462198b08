#include "reflect/identity.hpp"

#include <algorithm>

#include "base/number.hpp"
#include "base/platform/compiler.hpp"
#include "base/text.hpp"
#include "syntax/keys.hpp"
#include "syntax/to_json.hpp"

namespace reflectdiff {
namespace {

std::optional<Node> anchor_value(const Node& node) {
    const std::string_view anchor = node.identity();
    if (anchor.empty()) return std::nullopt;
    return Node::scalar(node.dialect().id, is_integer_text(anchor) ? Shape::number : Shape::string, Form::plain, anchor,
                        anchor);
}

std::optional<Node> field_without_unfolding(const Node& element, const Path& path) {
    if (path.size() != 1) return std::nullopt;
    if (path[0].kind == Step::Kind::anchor) return anchor_value(element);
    const bool can_peek = element.is_folded() && path[0].kind == Step::Kind::key;
    return can_peek ? element.dialect().find_without_unfolding(element, path[0].name) : std::nullopt;
}

std::string field_value(const Node& element, const Path& path) {
    if (const std::optional<Node> value = field_without_unfolding(element, path)) return canonical_json(*value);
    const ScopedUnfold open(element);
    const std::optional<Node> value = find_at(*open, path);
    return value ? canonical_json(*value) : "null";
}

}  // namespace

bool is_wrapper(const Node& node) {
    return node.form() == Form::parenthesized && node.is_list() && node.size() == 1;
}

const Node& unwrapped(const Node& node) {
    return is_wrapper(node) ? unwrapped(node.value(0)) : node;
}

std::optional<Node> find_at(const Node& node, std::span<const Step> path) {
    if (path.empty()) return node;
    const Step& step = path[0];
    if (step.kind == Step::Kind::anchor) return anchor_value(node);
    if (step.kind == Step::Kind::index) {
        return node.is_list() && step.index < node.size() ? find_at(node.value(step.index), path.subspan(1))
                                                          : std::nullopt;
    }
    const Node& open = unwrapped(node);
    if (step.kind == Step::Kind::first_key) {
        if (!open.is_map() || open.size() == 0) return std::nullopt;
        const Node* const namesake = open.find(first_key_field);
        return namesake ? *namesake : open.key(0);
    }
    if (step.kind == Step::Kind::key) {
        const Node* value = open.find(step.name);
        return value ? find_at(*value, path.subspan(1)) : std::nullopt;
    }
    for (std::size_t i = 0; i < open.size(); ++i) {
        const bool matches =
            open.is_map() ? step.kind == Step::Kind::glob && matches_glob(step.name, open.key(i).text())
                          : step.kind == Step::Kind::any_index ||
                                (step.kind == Step::Kind::where && KeyFields(step).step_for(open.value(i)) == step);
        if (!matches) continue;
        if (std::optional<Node> found = find_at(open.value(i), path.subspan(1))) return found;
    }
    return std::nullopt;
}

std::optional<std::size_t> find_entry(const Node& container, const Step& step) {
    const bool is_for_list = step.kind == Step::Kind::index || step.kind == Step::Kind::where;
    if (is_for_list ? !container.is_list() : !container.is_map()) return std::nullopt;
    if (step.kind == Step::Kind::index) return step.index < container.size() ? std::optional(step.index) : std::nullopt;
    const KeyFields fields(step);
    // A path may leave the quotes off a string that looks like a number.
    const auto holds = [](const Condition& wanted, const Condition& found) {
        return wanted.value == found.value || '"' + wanted.value + '"' == found.value;
    };
    std::string scratch;
    for (std::size_t i = 0, repeats = 0; i < container.size(); ++i) {
        const bool matches = is_for_list
                                 ? std::ranges::equal(step.where, fields.step_for(container.value(i)).where, holds)
                                 : key_name(container.key(i), scratch) == step.name;
        if (matches && repeats++ == step.nth) return i;
    }
    return std::nullopt;
}

KeyFields::KeyFields(std::vector<Path> paths) : paths_(std::move(paths)) {
    for (const Path& path : paths_) names_.push_back(to_string(path));
}

KeyFields::KeyFields(const Step& where) {
    for (const Condition& condition : where.where) {
        paths_.push_back(parse_key_field(condition.field));
        names_.push_back(condition.field);
    }
}

Step KeyFields::step_for(const Node& element) const {
    Step step{.kind = Step::Kind::where};
    for (std::size_t i = 0; i < paths_.size(); ++i) step.where.push_back({names_[i], field_value(element, paths_[i])});
    return step;
}

std::optional<Node> KeyFields::find_without_unfolding(const Node& element) const {
    return paths_.size() == 1 ? field_without_unfolding(element, paths_[0]) : std::nullopt;
}

Hash KeyFields::hash_for(const Node& element) const {
    // Most keys are one small integer, which is its own canonical text.
    constexpr std::size_t longest_id = 20;
    const bool is_anchor = paths_.size() == 1 && paths_[0].size() == 1 && paths_[0][0].kind == Step::Kind::anchor;
    const std::optional<Node> field = is_anchor ? std::nullopt : find_without_unfolding(element);
    const std::string_view id = is_anchor                                  ? element.identity()
                                : field && field->shape() == Shape::number ? field->text()
                                                                           : "";
    if (!id.empty() && id.size() <= longest_id && id[0] != '0' && std::ranges::all_of(id, is_digit))
        return combine(0, hash_bytes(id));
    if (field) return combine(0, hash_bytes(canonical_json(*field)));
    Hash hash = 0;
    for (const Path& path : paths_) hash = combine(hash, hash_bytes(field_value(element, path)));
    return hash;
}

Step key_step(const Node& key) {
    return {.kind = is_complex_key(key) ? Step::Kind::complex_key : Step::Kind::key, .name = key_name(key)};
}

Hash hash_of(const Step& step) {
    if (step.kind != Step::Kind::where) return hash_bytes(step.name);
    Hash hash = 0;
    for (const Condition& condition : step.where) hash = combine(hash, hash_bytes(condition.value));
    return hash;
}

std::vector<Hash> identity_hashes(const Node& container, const KeyFields& fields) {
    const std::span<const Node> children = container.children();
    std::vector<Hash> hashes(container.size());
    std::string scratch;
    for (std::size_t i = 0; i < hashes.size(); ++i) {
        // In a large file each entry is in a cache line, and often a page, of its own.
        constexpr std::size_t ahead = 12;
        if (i + ahead < hashes.size())
            platform::prefetch(children[(i + ahead) * (container.is_map() ? 2 : 1)].source().data());
        hashes[i] = container.is_map() ? hash_bytes(key_name(children[2 * i], scratch)) : fields.hash_for(children[i]);
    }
    return hashes;
}

Steps::Steps(const Node& container, const KeyFields* fields, bool may_repeat) : container_(container), fields_(fields) {
    if (may_repeat && (container.is_map() || fields))
        repeats_.emplace(identity_hashes(container, fields ? *fields : KeyFields()));
}

Step Steps::operator()(std::size_t index) const {
    if (container_.is_list() && !fields_) return {.kind = Step::Kind::index, .index = index};
    Step step = container_.is_map() ? key_step(container_.key(index)) : fields_->step_for(container_.value(index));
    if (repeats_) step.nth = repeats_->nth(static_cast<Index>(index));
    return step;
}

}  // namespace reflectdiff
