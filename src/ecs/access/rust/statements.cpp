#include <algorithm>

#include "ecs/access/rust/evaluator.hpp"

namespace reflectdiff::access::rust {
namespace {

bool starts_block_like(const Tokens& tokens) {
    return tokens.is_any({"{", "if", "match", "for", "while", "loop", "unsafe"});
}

/// The value of `cfg!(...)` or `!cfg!(...)`, if that is the whole condition.
std::optional<bool> build_constant(Tokens condition, const Crate& crate) {
    const bool is_negated = condition.take("!");
    if (!condition.take("cfg") || !condition.take("!")) return std::nullopt;
    const bool holds = is_compiled(condition.take_group().on_one_line(), crate.features);
    return condition.is("{") ? std::optional(holds != is_negated) : std::nullopt;
}

}  // namespace

ValuePtr one_of(std::vector<ValuePtr> values, const Tokens& written) {
    std::erase(values, nullptr);
    if (values.size() == 1) return values.front();
    for (const ValuePtr& value : values) {
        if (value->kind == Value::Kind::app || value->kind == Value::Kind::schedule) return value;
    }
    if (values.empty()) return unknown_value(written);
    return make_value({.kind = Value::Kind::alternatives, .written = written, .items = std::move(values)});
}

ValuePtr Evaluator::variable(std::string_view name) const {
    const auto found = frame_->variables.find(name);
    return found == frame_->variables.end() || found->second.empty() ? nullptr : found->second.back();
}

void Evaluator::drop_variables(std::size_t kept) {
    for (; frame_->declared.size() > kept; frame_->declared.pop_back())
        frame_->variables[frame_->declared.back()].pop_back();
}

void Evaluator::bind(Tokens pattern, const ValuePtr& value) {
    if (is_skipping_) return;
    const Step step(*this, pattern);
    while (pattern.is_any({"&", "mut", "ref"}) || pattern.is_lifetime()) pattern.take_any();
    const auto declare = [&](std::string_view name, ValuePtr bound) {
        if (name.front() < 'a') return;  // A constant or a variant.
        frame_->variables[name].push_back(std::move(bound));
        frame_->declared.push_back(name);
    };
    if (pattern.size() == 1 && pattern.is_word()) return declare(pattern.peek(), value);
    // An Option or a Result stands for what it holds.
    if (pattern.is("(", 1) && (pattern.take("Some") || pattern.take("Ok"))) return bind(pattern.take_group(), value);

    const Tokens whole = pattern;
    pattern.take_until({"(", "{", "["});
    const bool has_names = pattern.is("{");
    std::size_t position = 0;
    for (Tokens part : pattern.take_group().split_types()) {
        if (part.is("..")) position = std::string::npos / 2;
        const std::string index = std::to_string(position++);
        while (has_names && part.is_any({"mut", "ref"})) part.take_any();
        const ValuePtr member = field(value, has_names ? part.peek() : index, whole);
        if (has_names && part.is(":", 1) && !part.take_any().empty()) part.take(":");
        bind(part, member);
    }
}

void Evaluator::skip_expression(Tokens& tokens, bool allows_struct) {
    const bool was_skipping = std::exchange(is_skipping_, true);
    expression(tokens, allows_struct);
    is_skipping_ = was_skipping;
}

ValuePtr Evaluator::block(Tokens tokens) {
    const Step step(*this, tokens);
    const std::size_t kept = frame_->declared.size();
    ValuePtr result;
    while (!tokens.empty() && !is_skipping_ && !frame_->is_returning) {
        const std::size_t size = tokens.size();
        is_skipping_ = !Attributes::take(tokens, *frame_->context.scope->crate).is_compiled;
        const ValuePtr value = statement(tokens);
        const bool has_semicolon = tokens.take(";");
        if (!std::exchange(is_skipping_, false)) result = has_semicolon ? nullptr : value;
        if (tokens.size() == size) tokens.take_any();
    }
    drop_variables(kept);
    return result ? result : unknown_value(tokens);
}

ValuePtr Evaluator::statement(Tokens& tokens) {
    if (starts_item(tokens)) {
        skip_item(tokens);
    } else if (tokens.is("let")) {
        let_statement(tokens);
    } else if (starts_block_like(tokens)) {
        const Tokens start = tokens;
        ValuePtr value = primary(tokens, true);
        return tokens.is(".") ? postfix(std::move(value), tokens, start) : value;
    } else if (!assignment(tokens)) {
        return expression(tokens);
    }
    return nullptr;
}

void Evaluator::let_statement(Tokens& tokens) {
    tokens.take("let");
    const Tokens pattern = tokens.take_until({":", "=", ";"});
    if (tokens.take(":")) tokens.take_type({"="});
    const ValuePtr value = tokens.take("=") ? expression(tokens) : unknown_value(pattern);
    if (tokens.take("else")) tokens.take_group();
    bind(pattern, value);
}

/// Takes `name = value` or `name.field = value`, if one comes next.
bool Evaluator::assignment(Tokens& tokens) {
    const bool is_of_field = tokens.is(".", 1) && tokens.is("=", 3);
    if ((!tokens.is("=", 1) && !is_of_field) || !variable(tokens.peek())) return false;
    const Tokens start = tokens;
    const std::string_view name = tokens.peek();
    const std::string_view field_name = tokens.peek(2);
    tokens.take_until({"="});
    tokens.take("=");
    ValuePtr value = expression(tokens);
    if (is_skipping_) return true;
    const ValuePtr old = variable(name);
    const bool is_conditional = frame_->open_branches > 0;
    if (is_of_field) {
        Value object = *forced(old);
        if (object.kind != Value::Kind::object) return true;
        const auto index =
            static_cast<std::size_t>(std::ranges::find(object.fields, field_name) - object.fields.begin());
        if (index == object.fields.size() && !object.items.empty() && object.fields.empty()) object.items.clear();
        if (index == object.fields.size()) {
            object.fields.push_back(field_name);
            object.items.push_back(value);
        }
        object.items[index] = is_conditional ? unknown_value(tokens.since(start)) : value;
        value = make_value(std::move(object));
    } else if (is_conditional && value->kind == Value::Kind::object && old->kind != Value::Kind::unknown) {
        value = one_of({old, value}, tokens.since(start));
    }
    frame_->variables[name].back() = std::move(value);
    return true;
}

ValuePtr Evaluator::in_branch(std::size_t choice, std::size_t branch, const std::function<ValuePtr()>& body) {
    const std::size_t outer = recorder_->branches.size();
    recorder_->branches.emplace_back(choice, branch);
    ++frame_->open_branches;
    const ValuePtr value = body();
    --frame_->open_branches;
    recorder_->branches.resize(outer);
    return std::exchange(frame_->is_returning, false) ? nullptr : value;
}

ValuePtr Evaluator::if_expression(Tokens& tokens) {
    const Tokens start = tokens;
    const std::size_t choice = recorder_->new_choice();
    Values values;
    std::size_t branch = 0;
    bool is_decided = is_skipping_;
    bool has_last_branch = false;
    do {
        const std::size_t kept = frame_->declared.size();
        has_last_branch = !tokens.take("if");
        const std::optional<bool> known =
            has_last_branch ? std::optional(true) : build_constant(tokens, *frame_->context.scope->crate);
        if (!has_last_branch) is_decided ? skip_expression(tokens, false) : void(expression(tokens, false));
        const Tokens body = tokens.take_group();
        if (!is_decided && known != false) {
            const bool is_certain = known == true && branch == 0;
            values.push_back(is_certain ? block(body) : in_branch(choice, branch++, [&] { return block(body); }));
            is_decided = known == true;
        }
        drop_variables(kept);
    } while (!has_last_branch && tokens.take("else"));
    // After `if a { ...; return; }`, the rest of the function is the other branch.
    if (!is_decided && !values.empty() && std::ranges::count(values, nullptr) == std::ssize(values))
        recorder_->branches.emplace_back(choice, branch);
    return one_of(std::move(values), tokens.since(start));
}

ValuePtr Evaluator::match_expression(Tokens& tokens) {
    const Tokens start = tokens;
    tokens.take("match");
    const ValuePtr subject = expression(tokens, false);
    const std::size_t choice = recorder_->new_choice();
    Values values;
    for (Tokens arms = tokens.take_group(); !arms.empty() && !is_skipping_; arms.take(",")) {
        const bool is_compiled = Attributes::take(arms, *frame_->context.scope->crate).is_compiled;
        const Tokens pattern = arms.take_until({"=>"}).take_until({"if"});
        arms.take("=>");
        const Tokens first = arms;
        arms.is("{") ? void(arms.take_any()) : skip_expression(arms);
        if (!is_compiled) continue;
        const std::size_t kept = frame_->declared.size();
        bind(pattern, subject);
        values.push_back(in_branch(choice, values.size(), [&] { return block(arms.since(first)); }));
        drop_variables(kept);
    }
    return one_of(std::move(values), tokens.since(start));
}

void Evaluator::loop_expression(Tokens& tokens) {
    const std::size_t kept = frame_->declared.size();
    Tokens pattern;
    Values elements{unknown_value(tokens)};
    if (tokens.take("for")) {
        pattern = tokens.take_until({"in"});
        tokens.take("in");
        const ValuePtr range = expression(tokens, false);
        // Only a loop that adds something is worth running for each element.
        if (Tokens rest = tokens; !is_skipping_ && has_registration(rest.take_group())) {
            if (const ValuePtr known = forced(range); known->kind == Value::Kind::tuple) elements = known->items;
        }
    } else if (tokens.take_any() == "while") {
        expression(tokens, false);
    }
    const Tokens body = tokens.take_group();
    for (const ValuePtr& element : elements) {
        bind(pattern, element);
        block(body);
        frame_->is_returning = false;
        drop_variables(kept);
    }
}

}  // namespace reflectdiff::access::rust
