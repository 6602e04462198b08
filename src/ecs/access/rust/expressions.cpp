#include <algorithm>

#include <fmt/format.h>

#include "ecs/access/rust/evaluator.hpp"

namespace reflectdiff::access::rust {
namespace {

/// Expressions, blocks and calls inside one another.
constexpr std::size_t evaluation_depth_limit = 400;
/// The steps that a run may take: this many, and so many more for each token of the source.
constexpr std::size_t base_step_limit = 2'000'000;
constexpr std::size_t steps_per_token = 50;

bool starts_operator(const Tokens& tokens) {
    return tokens.is_any({"+", "-", "*", "/", "%", "^", "&", "|", "<", ">", "=", "==", "!=", ".."});
}

}  // namespace

Evaluator::Step::Step(Evaluator& evaluator, const Tokens& place) : depth_(evaluator.depth_) {
    if (depth_ >= evaluation_depth_limit) {
        throw place.site().error(
            fmt::format("the nesting limit is reached: expressions and the calls that lead to them may be {} deep",
                        evaluation_depth_limit));
    }
    if (++evaluator.steps_ > base_step_limit + steps_per_token * evaluator.crates_.token_count()) {
        throw place.site().error(
            fmt::format("the work limit is reached: following the code that builds the Apps took {} steps",
                        with_commas(evaluator.steps_ - 1)),
            "check one program or example at a time");
    }
    ++depth_;
}

ValuePtr Evaluator::expression(Tokens& tokens, bool allows_struct) {
    const Tokens start = tokens;
    ValuePtr value = operand(tokens, allows_struct);
    const std::size_t size = tokens.size();
    while (starts_operator(tokens) || tokens.is("as")) {
        if (tokens.take("as")) {
            while (tokens.is_any({"&", "*", "const", "mut", "dyn", "::"})) tokens.take_any();
            do tokens.take_any();
            while (tokens.take("::"));
            continue;
        }
        const std::string_view mark = tokens.take_any();
        if (mark == "|" || mark == "<" || mark == ">") tokens.take(mark);
        tokens.take("=");
        if (!tokens.is("{") || allows_struct) operand(tokens, allows_struct);
    }
    return tokens.size() == size ? value : unknown_value(tokens.since(start));
}

ValuePtr Evaluator::operand(Tokens& tokens, bool allows_struct) {
    const Step step(*this, tokens);
    const Tokens start = tokens;
    bool is_changed = false;
    while (tokens.is_any({"&", "mut", "*", "!", "-"})) {
        is_changed = is_changed || tokens.is("!") || tokens.is("-");
        tokens.take_any();
    }
    const Tokens first = tokens;
    const ValuePtr value = postfix(primary(tokens, allows_struct), tokens, first);
    return is_changed ? unknown_value(tokens.since(start)) : value;
}

Evaluator::Values Evaluator::list(Tokens tokens) {
    Values values;
    while (!tokens.empty() && !is_skipping_) {
        const std::size_t size = tokens.size();
        if (Attributes::take(tokens, *frame_->context.scope->crate).is_compiled) {
            values.push_back(expression(tokens));
        } else {
            skip_expression(tokens);
        }
        if (!tokens.take(",") && tokens.size() == size) tokens.take_any();
    }
    return values;
}

ValuePtr Evaluator::primary(Tokens& tokens, bool allows_struct) {
    const Tokens start = tokens;
    if (tokens.is_literal() || tokens.is_any({"true", "false"})) {
        const std::string text(tokens.take_any());
        return make_value({.kind = Value::Kind::literal, .written = tokens.since(start), .name = text});
    }
    if (tokens.is_any({"(", "["})) {
        const Tokens inside = tokens.take_group();
        Values items = list(inside);
        Tokens rest = inside;
        if (start.is("(") && items.size() == 1 && rest.take_until({","}).size() == inside.size()) return items.front();
        return make_value({.kind = Value::Kind::tuple, .written = tokens.since(start), .items = std::move(items)});
    }
    if (tokens.is_lifetime()) {
        tokens.take_any();
        tokens.take(":");
    }
    while (tokens.is_any({"unsafe", "async", "const", "move", "static"})) tokens.take_any();
    if (tokens.is("{")) return block(tokens.take_group());
    if (tokens.is("|")) return closure(tokens, allows_struct);
    if (tokens.is("if")) return if_expression(tokens);
    if (tokens.is("match")) return match_expression(tokens);
    if (tokens.is_any({"for", "while", "loop"})) {
        loop_expression(tokens);
    } else if (tokens.take("let")) {
        const Tokens pattern = tokens.take_until({"="});
        tokens.take("=");
        bind(pattern, operand(tokens, false));
    } else if (tokens.take("return")) {
        const ValuePtr value = expression(tokens, allows_struct);
        if (!is_skipping_) frame_->returned.push_back(value);
        frame_->is_returning = frame_->is_returning || !is_skipping_;
    } else if (tokens.is_word() || tokens.is_any({"::", "<"})) {
        return path_expression(tokens, allows_struct);
    }
    return unknown_value(tokens.since(start));
}

std::vector<RustType> Evaluator::type_arguments(Tokens& tokens) {
    std::vector<RustType> arguments;
    if (!tokens.is("::") || !tokens.is("<", 1)) return arguments;
    tokens.take("::");
    for (const Tokens& argument : tokens.take_angles().split_types()) {
        if (!argument.is_lifetime() && !is_skipping_) arguments.push_back(types_.resolve(argument, frame_->context));
    }
    return arguments;
}

ValuePtr Evaluator::postfix(ValuePtr value, Tokens& tokens, const Tokens& start) {
    while (tokens.is_any({".", "(", "[", "?"})) {
        if (tokens.take("?")) continue;
        if (tokens.is("[")) {
            tokens.take_any();
            value = unknown_value(tokens.since(start));
        } else if (tokens.is("(")) {
            Values arguments = list(tokens.take_group());
            if (!is_skipping_) value = call(value, std::move(arguments), tokens.since(start));
        } else {
            tokens.take(".");
            const Tokens name = tokens;
            Call method{.name = tokens.take_any()};
            method.type_arguments = type_arguments(tokens);
            const bool is_call = tokens.is("(");
            if (is_call) method.arguments = list(tokens.take_group());
            method.written = tokens.since(start);
            if (!is_skipping_) value = is_call ? call_method(value, method) : field(value, name.peek(), method.written);
        }
    }
    return value;
}

ValuePtr Evaluator::closure(Tokens& tokens, bool allows_struct) {
    const Tokens start = tokens;
    tokens.take("|");
    Value function{.kind = Value::Kind::function, .parameters = tokens.take_until({"|", ";"})};
    tokens.take("|");
    if (tokens.take("->")) tokens.take_type({"{"});
    const Tokens first = tokens;
    skip_expression(tokens, allows_struct);
    function.body = tokens.since(first);
    function.written = tokens.since(start);
    if (is_skipping_) return unknown_value(function.written);

    function.context = frame_->context;
    function.name = frame_->path;
    std::unordered_set<std::string_view> seen;
    for (Tokens rest = function.body; !rest.empty(); rest.step()) {
        ValuePtr captured = rest.is_word() ? variable(rest.peek()) : nullptr;
        if (!captured || !seen.insert(rest.peek()).second) continue;
        function.fields.push_back(rest.peek());
        function.items.push_back(std::move(captured));
    }
    steps_ += function.body.size() / steps_per_token;
    // Only one that could be a system is numbered, so that the others do not disturb its name.
    if (function.parameters.empty() || function.parameters.mentions(":")) {
        auto& numbers = closure_numbers_[frame_->path];
        const std::size_t number = numbers.try_emplace(start.position(), numbers.size() + 1).first->second;
        function.name += number == 1 ? "::{closure}" : fmt::format("::{{closure {}}}", number);
    } else {
        function.name += "::{closure}";
    }
    return make_value(std::move(function));
}

ValuePtr Evaluator::struct_literal(const ValuePtr& path, Tokens fields, const Tokens& written) {
    Value object{.kind = Value::Kind::object, .written = written, .name = path->name, .type = path->type};
    for (; !fields.empty(); fields.take_until({","}), fields.take(",")) {
        const bool is_compiled = Attributes::take(fields, *frame_->context.scope->crate).is_compiled;
        if (fields.take("..")) {
            const ValuePtr rest = expression(fields);
            const bool is_default = is_unread_object(*rest);
            object.base = is_default ? default_of(object.type, written) : rest;
            continue;
        }
        const std::string_view name = fields.peek();
        if (fields.is(":", 1) && !fields.take_any().empty()) fields.take(":");
        if (!is_compiled) {
            skip_expression(fields);
            continue;
        }
        object.items.push_back(expression(fields));
        object.fields.push_back(name);
    }
    run_closures(object.items);
    if (path->kind != Value::Kind::object) return unknown_value(written);
    infer_from_fields(object);
    return make_value(std::move(object));
}

ValuePtr Evaluator::path_expression(Tokens& tokens, bool allows_struct) {
    const Tokens start = tokens;
    std::optional<RustType> owner;
    if (tokens.is("<")) {
        const Tokens type = tokens.take_angles().take_type({"as"});
        if (!is_skipping_) owner = types_.resolve(type, frame_->context);
    }
    tokens.take("::");
    std::vector<Segment> path;
    while (tokens.is_word()) {
        path.push_back({tokens.take_any()});
        path.back().arguments = type_arguments(tokens);
        if (!tokens.take("::")) break;
    }
    const Tokens written = tokens.since(start);
    if (tokens.is("!") && tokens.is_group(1)) {
        // A macro's arguments are read as expressions, which finds the observers inside `children![...]`.
        tokens.take("!");
        const Tokens inside = tokens.take_group();
        const bool is_list = start.is("vec");
        Values items = is_list || has_registration(inside) ? list(inside) : Values();
        if (!is_list) return unknown_value(tokens.since(start));
        return make_value({.kind = Value::Kind::tuple, .written = tokens.since(start), .items = std::move(items)});
    }
    const bool is_struct = allows_struct && tokens.is("{");
    const Tokens fields = is_struct ? tokens.take_group() : Tokens();
    if (is_skipping_ || path.empty()) return unknown_value(written);
    if (ValuePtr local = written.size() == 1 && !is_struct ? variable(path[0].name) : nullptr) return local;
    const ValuePtr value =
        owner ? value_of_member(std::move(*owner), path.back(), written)
              : value_of_path(std::move(path), is_struct ? Namespace::types : Namespace::values, written);
    return is_struct ? struct_literal(value, fields, tokens.since(start)) : value;
}

}  // namespace reflectdiff::access::rust
