// The way around a file's values. scalars.cpp reads them.
#include <algorithm>

#include <fmt/format.h>

#include "api/internals.hpp"
#include "api/reflect/handles.hpp"
#include "base/text.hpp"
#include "reflect/scalars.hpp"
#include "reflect/steps_into.hpp"
#include "schema/settings.hpp"
#include "schema/validate.hpp"
#include "syntax/fields.hpp"
#include "syntax/keys.hpp"
#include "syntax/to_json.hpp"

namespace reflectdiff::reflect {
namespace {

using Role = Handles::ValueState::Role;

bool is_typed(const InnerValue& value) {
    return value.type() && !value.is(InnerTypeKind::any) && !value.is(InnerTypeKind::opaque);
}

/// Whether this is `Some(x)` or a newtype around x, as opposed to a variant or a tuple that holds one value.
bool only_wraps(const InnerValue& value) {
    const Node& node = value.node();
    if (!node.is_list() || value.reading().variant) return false;
    if (is_typed(value)) return value.type()->is_transparent() && node.size() == 1;
    return is_wrapper(node) && (node.tag().empty() || node.tag() == "Some");
}

/// `kind` reads a variant as an enum. Its payload is the same node, read as the variant's own type.
InnerValue without_variant(const TypedFile& file, const InnerValue& value) {
    return value.reading().variant ? file.reflector->typed(value.node(), value.reading().variant->type) : value;
}

std::optional<Value> follow(const Value& from, std::span<const Step> path, bool has_passed_wrappers = false) {
    if (path.empty()) return from;
    const Handles::ValueState& state = Handles::of(from);
    if (const std::optional<std::size_t> index = find_entry(state.node(), path[0])) {
        if (std::optional<Value> found = follow(from[*index], path.subspan(1))) return found;
    }
    // A path from a report names the `[0]` of each wrapper.
    const auto is_first = [](const Step& step) { return step.kind == Step::Kind::index && step.index == 0; };
    if (has_passed_wrappers || state.wrappers == 0 || state.wrappers > path.size() ||
        !std::ranges::all_of(path.first(state.wrappers), is_first))
        return std::nullopt;
    return follow(from, path.subspan(state.wrappers), true);
}

Path parse_plain_path(std::string_view text) {
    Path path = parse_path(text);
    const auto is_wildcard = [](const Step& step) { return step.kind > Step::Kind::where; };
    if (std::ranges::any_of(path, is_wildcard))
        throw Error(fmt::format("expected the path of one value, found the pattern '{}'", text));
    return path;
}

std::string nearest_key(const Node& map, std::string_view wanted) {
    constexpr std::size_t most_tried = 1000;
    std::vector<std::string> keys;
    for (std::size_t i = 0; map.is_map() && i < std::min(map.size(), most_tried); ++i)
        keys.push_back(key_name(map.key(i)));
    return did_you_mean(wanted, keys);
}

}  // namespace

Value::State::State(std::shared_ptr<const TypedFile> its_file, std::shared_ptr<const State> its_parent,
                    std::size_t its_index, const InnerValue& value, Role its_role)
    : file(std::move(its_file)),
      parent(std::move(its_parent)),
      index(its_index),
      role(its_role),
      written(value),
      open(value) {
    for (; only_wraps(open); ++wrappers) open = open.child(0);
}

Path Value::State::path() const {
    if (!parent) return {};
    Path steps = parent->path();
    if (role == Role::payload || index >= parent->node().size()) return steps;
    steps.push_back(steps_into(parent->open, true)(index));
    return steps;
}

Place Value::State::place() const {
    const Source& source = file->document.source();
    const std::string_view text = written.node().source();
    return source.holds(text) ? source.place(source.span_of(text)) : Place{.file = source.name()};
}

Error Value::State::error(std::string message, std::string hint) const {
    return Error(Diagnostic{std::move(message), place(), to_string(path()), std::move(hint)});
}

Error Value::State::expected(std::string_view what) const {
    return error(fmt::format("expected {}, found {}", what, describe(node())));
}

Value read(const Snapshot& snapshot, const Options& options) {
    const Document& document = Internals::of(snapshot);
    const auto file = std::make_shared<const TypedFile>(TypedFile{document, make_reflector({options}, {&document, 1})});
    enforce(document, *file->reflector);
    return Handles::root(file, file->reflector->unfiltered_root(file->document.root()));
}

Shape Value::shape() const {
    return static_cast<Shape>(state_->node().is_container() ? state_->node().shape() : shape_of(state_->open));
}

Kind Value::kind() const {
    const Kind kind = state_->open.kind();
    return is_null() && kind == Kind::enumeration && !state_->open.reading().variant ? Kind::opaque : kind;
}

std::optional<Type> Value::type() const {
    const InnerType* declared = state_->written.declared();
    return declared ? std::optional(Handles::wrap(state_->file->reflector, *declared)) : std::nullopt;
}

std::size_t Value::size() const {
    return state_->node().size();
}

Value::Iterator Value::begin() const {
    return {state_, 0};
}

Value::Iterator Value::end() const {
    return {state_, size()};
}

Value Value::operator[](std::size_t index) const {
    if (!state_->node().is_container()) throw state_->expected("a list or a map");
    if (index >= size())
        throw state_->error(fmt::format("there is no index {} among {}", index, count_of(size(), "value")));
    return Value(std::make_shared<const State>(state_->file, state_, index, state_->open.child(index)));
}

std::optional<Value> Value::find(std::string_view key) const {
    const Node& node = state_->node();
    std::string scratch;
    for (std::size_t i = 0; node.is_map() && i < node.size(); ++i) {
        if (key_name(node.key(i), scratch) == key) return (*this)[i];
    }
    return std::nullopt;
}

Value Value::operator[](std::string_view key) const {
    if (std::optional<Value> found = find(key)) return std::move(*found);
    if (!state_->node().is_map()) throw state_->expected(fmt::format("a map with the key '{}'", key));
    throw state_->error(fmt::format("there is no key '{}'", key), nearest_key(state_->node(), key));
}

std::optional<Value> Value::find_at(std::string_view path) const {
    return follow(*this, parse_plain_path(path));
}

Value Value::at(std::string_view path) const {
    const Path steps = parse_plain_path(path);
    if (std::optional<Value> found = follow(*this, steps)) return std::move(*found);
    for (std::size_t reached = steps.size() - 1;; --reached) {
        const std::optional<Value> last = follow(*this, std::span(steps).first(reached));
        if (!last) continue;
        throw last->state_->error(fmt::format("there is no '{}' here", to_string({steps[reached]})),
                                  nearest_key(last->state_->node(), steps[reached].name));
    }
}

std::string Value::variant() const {
    if (state_->role == Role::payload) return {};
    if (const reflectdiff::Field* variant = state_->open.reading().variant) return variant->name;
    const Node& node = state_->node();
    const bool is_named = node.identity().empty() && (!node.tag().empty() || node.dialect().is_bare_name(node));
    return is_named && !is_typed(state_->open) && !is_null() ? std::string(variant_name(node)) : std::string();
}

Value Value::payload() const {
    const Node& node = state_->node();
    if (variant().empty() || (node.tag().empty() && !node.is_map())) throw state_->expected("a variant with a value");
    if (node.tag().empty() || is_wrapper(node)) return (*this)[0];
    return Value(std::make_shared<const State>(state_->file, state_, 0, without_variant(*state_->file, state_->open),
                                               Role::payload));
}

std::optional<Value> Value::parent() const {
    return state_->parent ? std::optional(Value(state_->parent)) : std::nullopt;
}

std::size_t Value::index() const {
    return state_->index;
}

std::string Value::name() const {
    const bool has_key = state_->parent && state_->role == Role::entry && state_->parent->node().is_map();
    return has_key ? key_name(state_->parent->node().key(state_->index)) : std::string();
}

Value Value::key() const {
    if (!state_->parent || state_->role != Role::entry || !state_->parent->node().is_map())
        throw state_->error("this is no entry of a map, so it has no key");
    const InnerValue& map = state_->parent->open;
    const InnerValue key = state_->file->reflector->typed(map.node().key(state_->index), map.key_type());
    return Value(std::make_shared<const State>(state_->file, state_->parent, state_->index, key, Role::key));
}

std::string Value::path() const {
    return to_string(state_->path());
}

Place Value::place() const {
    return state_->place();
}

std::string Value::text() const {
    return std::string(state_->written.node().source());
}

std::string Value::json() const {
    return to_json(state_->written.node());
}

}  // namespace reflectdiff::reflect
