#include "ecs/access/rust/recorder.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace reflectdiff::access::rust {
namespace {

constexpr std::size_t config_depth_limit = 256;
constexpr std::size_t config_visit_limit = 200'000;

const LinkKey* link_key(std::string_view method) {
    const auto found = std::ranges::find(link_keys, method, &LinkKey::key);
    return found == link_keys.end() ? nullptr : &*found;
}

bool are_exclusive(const BranchPath& first, const BranchPath& second) {
    const auto [ours, theirs] = std::ranges::mismatch(first, second);
    return ours != first.end() && theirs != second.end() && ours->first == theirs->first;
}

std::string quoted_code(const Tokens& tokens) {
    return '\'' + abbreviate(tokens.on_one_line(), 60) + '\'';
}

void collect_stages(const ValuePtr& written, std::vector<ValuePtr>& stages, std::size_t& visits) {
    const ValuePtr value = forced(written);
    if (value->kind != Value::Kind::configured || ++visits > config_depth_limit) return stages.push_back(value);
    collect_stages(value->items[0], stages, visits);
    if (value->name == "pipe" && value->items.size() == 2) collect_stages(value->items[1], stages, visits);
}

}  // namespace

const LinkKey* chain_key(std::string_view method) {
    return method.starts_with("chain") ? link_key("before" + std::string(method.substr(5))) : nullptr;
}

bool is_configuring_method(std::string_view name) {
    static const std::unordered_set<std::string_view> others{"run_if",
                                                             "distributive_run_if",
                                                             "ambiguous_with_all",
                                                             "pipe",
                                                             "map",
                                                             "with_input",
                                                             "with_input_from",
                                                             "and",
                                                             "and_then",
                                                             "and_eager",
                                                             "or",
                                                             "or_else",
                                                             "or_eager",
                                                             "nand",
                                                             "nor",
                                                             "xor",
                                                             "xnor"};
    return others.contains(name) || link_key(name) || chain_key(name);
}

void Recorder::warn(const Tokens& place, std::string message, std::string hint) {
    if (crates_.is_checked(place.file())) warnings.push_back(place.site().warning(std::move(message), std::move(hint)));
}

AppRecord& Recorder::add_app(const std::string& name) {
    std::string unique = name;
    while (!app_names_.insert(unique).second) unique = fmt::format("{} #{}", name, ++app_numbers_[name] + 1);
    return apps.emplace_back(AppRecord{.name = unique});
}

AppRecord& Recorder::sub_app(AppRecord& app, const ValuePtr& label) {
    const std::string name = label_of(label).value_or(Label{.brief = "SubApp"}).brief;
    AppRecord*& sub = app.sub_apps[name];
    if (!sub) {
        sub = &add_app(app.name + '/' + name);
        sub->is_partial = app.is_partial;
    }
    return *sub;
}

void Recorder::insert_sub_app(AppRecord& app, const ValuePtr& label, AppRecord& sub) {
    const std::string name = label_of(label).value_or(Label{.brief = "SubApp"}).brief;
    if (!app.sub_apps.try_emplace(name, &sub).second) return;
    sub.is_partial = app.is_partial;
    if (app_names_.insert(app.name + '/' + name).second) sub.name = app.name + '/' + name;
}

ScheduleRecord& Recorder::new_schedule(AppRecord& app, const ValuePtr& label) {
    const std::optional<Label> known = label ? label_of(label) : std::nullopt;
    const std::string name = known ? known->brief : "Schedule";
    return app.schedules.emplace_back(
        ScheduleRecord{{fmt::format("{} #{}", name, app.schedules.size() + 1), name}, known ? label : nullptr});
}

void Recorder::move_into(AppRecord& app, ScheduleRecord& made) {
    if (!made.given_label) return;
    ScheduleRecord& target = schedule(app, made.given_label);
    const std::size_t offset = target.nodes.size();
    for (NodeRecord& node : made.nodes) {
        for (LinkRecord& link : node.links) {
            if (link.node) *link.node += offset;
        }
        target.nodes.push_back(std::move(node));
    }
    for (const auto& [id, indices] : made.by_id) {
        for (const std::size_t index : indices) target.by_id[id].push_back(index + offset);
    }
    target.allowed_pairs.insert(target.allowed_pairs.end(), made.allowed_pairs.begin(), made.allowed_pairs.end());
    target.has_automatic_sync_points = made.has_automatic_sync_points;
    made.nodes.clear();
    made.by_id.clear();
    made.allowed_pairs.clear();
}

ScheduleRecord& Recorder::schedule(AppRecord& app, const ValuePtr& label) {
    const std::optional<Label> known = label_of(label);
    const std::string code = '(' + abbreviate(label->written.on_one_line(), 60) + ')';
    if (!known && !is_up_to_callers(label)) {
        warn(label->written, fmt::format("cannot tell which schedule {} is", quoted_code(label->written)),
             "its systems are not checked for ambiguities");
    }
    ScheduleRecord*& schedule = app.by_id[known ? known->id : code];
    if (!schedule)
        schedule = &app.schedules.emplace_back(
            ScheduleRecord{.label = known.value_or(Label{code, code}), .is_identified = known.has_value()});
    return *schedule;
}

void Recorder::give_up_order(const Group& group) {
    for (const std::size_t index : group.all) {
        NodeRecord& node = schedule_->nodes[index];
        (node.kind == NodeRecord::Kind::set ? node.is_of_unread_code : node.is_ambiguous_with_all) = true;
    }
}

Recorder::Group Recorder::add_set(const ValuePtr& value, const Tokens& written) {
    const std::optional<Label> label = label_of(value);
    if (!label) {
        if (!is_up_to_callers(value)) warn(written, fmt::format("cannot tell which set {} is", quoted_code(written)));
        return {.has_gap = true};
    }
    std::vector<std::size_t>& known = schedule_->by_id["set " + label->id];
    if (known.empty()) {
        known.push_back(schedule_->nodes.size());
        schedule_->nodes.push_back({.label = *label, .written = written, .stages = {value}});
    }
    const std::vector<std::size_t> set{known.front()};
    return {set, set, set};
}

Recorder::Group Recorder::add_system(const ValuePtr& value, const Tokens& written) {
    NodeRecord node{.kind = NodeRecord::Kind::system, .written = written, .branches = branches};
    std::size_t visits = 0;
    collect_stages(value, node.stages, visits);
    const Value& function = *node.stages.front();
    if (function.kind == Value::Kind::argument) return {.has_gap = true};
    const std::string code = '(' + abbreviate(written.on_one_line(), 40) + ')';
    node.label = label_of(node.stages.front()).value_or(Label{code, code});
    for (const ValuePtr& stage : node.stages) node.stage_ids.push_back(label_of(stage).value_or(Label{code}).id);
    if (node.label.brief == "ApplyDeferred" || node.label.brief == "apply_deferred") {
        node.kind = NodeRecord::Kind::sync_point;
        node.label = {"ApplyDeferred", "ApplyDeferred"};
        node.stages.clear();
    }
    node.is_ambiguous_with_all = !schedule_->is_identified;

    // A system that this very call has added before is taken to be guarded against that. One that another branch adds
    // cannot be there twice.
    std::vector<std::size_t>& namesakes = schedule_->by_id[node.label.id];
    for (const std::size_t index : node.kind == NodeRecord::Kind::system ? namesakes : std::vector<std::size_t>()) {
        const NodeRecord& other = schedule_->nodes[index];
        const bool is_same_call =
            other.written.file() == written.file() && other.written.position() == written.position();
        if (is_same_call || are_exclusive(other.branches, branches)) return {.has_gap = true};
    }
    const std::vector<std::size_t> added{schedule_->nodes.size()};
    namesakes.push_back(added.front());
    schedule_->nodes.push_back(std::move(node));
    return {added, added, added};
}

void Recorder::link_steps(const Group& earlier, const Group& later, const LinkKey& key) {
    constexpr std::size_t most_direct_links = 64;
    std::vector<std::size_t> targets = later.is_one_line ? later.first : later.all;
    const std::vector<std::size_t>& sources = earlier.is_one_line ? earlier.last : earlier.all;
    const Tokens written = schedule_->nodes[targets.front()].written;
    if (std::min(sources.size(), targets.size()) > 1 && sources.size() * targets.size() > most_direct_links) {
        // Through a set, two long steps need as many links as they have members, and not one for each pair.
        const std::string name = fmt::format("(step {})", ++steps_);
        schedule_->nodes.push_back({.label = {name, name}, .written = written});
        for (const std::size_t target : std::exchange(targets, {schedule_->nodes.size() - 1}))
            schedule_->nodes[target].links.push_back({link_key("in_set"), {name, name}, written.site()});
    }
    for (const std::size_t source : sources) {
        for (const std::size_t target : targets) {
            const NodeRecord& node = schedule_->nodes[target];
            schedule_->nodes[source].links.push_back({&key, node.label, node.written.site(), target});
        }
    }
}

Recorder::Group Recorder::add_members(const Value& tuple, const LinkKey* chain) {
    const bool are_alternatives = tuple.kind == Value::Kind::alternatives;
    const std::size_t choice = are_alternatives ? new_choice() : 0;
    Group whole{.is_one_line = chain || tuple.items.size() == 1};
    Group previous;
    for (std::size_t index = 0; index < tuple.items.size(); ++index) {
        if (are_alternatives) branches.emplace_back(choice, index);
        Group member = add_configs(tuple.items[index]);
        if (are_alternatives) branches.pop_back();
        whole.has_gap = whole.has_gap || member.has_gap;
        if (member.all.empty()) continue;
        if (chain && !previous.all.empty()) link_steps(previous, member, *chain);
        if (whole.all.empty()) whole.first = member.is_one_line ? member.first : member.all;
        whole.last = member.is_one_line ? member.last : member.all;
        whole.all.insert(whole.all.end(), member.all.begin(), member.all.end());
        previous = std::move(member);
    }
    if (chain && whole.has_gap) give_up_order(whole);
    return whole;
}

void Recorder::link(const Group& group, const LinkKey& key, const ValuePtr& target) {
    const ValuePtr value = forced(target);
    std::vector<ValuePtr> stages;
    std::size_t visits = 0;
    collect_stages(value, stages, visits);
    const std::optional<Label> label = label_of(stages.front());
    if (!label) {
        if (!is_up_to_callers(value)) {
            warn(target->written, fmt::format("cannot tell which system or set {} is", quoted_code(target->written)),
                 "what is ordered by it is not checked for ambiguities");
        }
        return give_up_order(group);
    }
    const bool is_external = is_unread_object(*stages.front());
    for (const std::size_t index : group.all)
        schedule_->nodes[index].links.push_back({&key, *label, target->written.site(), {}, is_external});
}

Recorder::Group Recorder::add_configured(const Value& configured) {
    const LinkKey* chain = chain_key(configured.name);
    // In `(a, b).run_if(c).chain()` the chain is still of `a` and `b`.
    if (chain) pending_chain_ = chain;
    const Group group = add_configs(configured.items[0]);
    const ValuePtr argument = configured.items.size() == 2 ? configured.items[1] : nullptr;
    if (const LinkKey* key = link_key(configured.name); key && argument) link(group, *key, argument);
    std::optional<ConditionRecord> condition;
    if (configured.name.ends_with("run_if") && argument) condition = {forced(argument), text_of_condition(argument)};
    for (const std::size_t index : group.all) {
        NodeRecord& node = schedule_->nodes[index];
        if (configured.name == "ambiguous_with_all") node.is_ambiguous_with_all = true;
        if (condition) node.conditions.push_back(*condition);
    }
    return group;
}

Recorder::Group Recorder::add_configs(const ValuePtr& written) {
    const LinkKey* chain = std::exchange(pending_chain_, nullptr);
    const bool is_too_large = depth_ >= config_depth_limit || ++visits_ > config_visit_limit;
    if (is_too_large) {
        throw written->written.site().error(
            fmt::format("the limit is reached: one call may add {} systems and sets, in tuples {} deep",
                        with_commas(config_visit_limit), config_depth_limit));
    }
    const ValuePtr value = forced(written);
    const bool is_config = value->kind == Value::Kind::configured &&
                           (link_key(value->name) || chain_key(value->name) || value->name.ends_with("run_if") ||
                            value->name == "ambiguous_with_all");
    ++depth_;
    Group group;
    if (value->kind == Value::Kind::tuple || value->kind == Value::Kind::alternatives) {
        group = add_members(*value, value->kind == Value::Kind::tuple ? chain : nullptr);
        if (value->kind == Value::Kind::alternatives && chain) give_up_order(group);
    } else if (is_config) {
        pending_chain_ = chain;
        group = add_configured(*value);
    } else {
        const Tokens& place =
            value->kind == Value::Kind::unknown && written != value ? written->written : value->written;
        group = kind_ == NodeRecord::Kind::set ? add_set(value, place) : add_system(value, place);
    }
    --depth_;
    return group;
}

void Recorder::add(ScheduleRecord& schedule, const ValuePtr& configs, NodeRecord::Kind kind) {
    // Working out a deferred value may lead to another call that adds something.
    const auto outer = std::tuple(schedule_, kind_, pending_chain_);
    std::tie(schedule_, kind_, pending_chain_) = std::tuple(&schedule, kind, nullptr);
    if (depth_ == 0) visits_ = 0;
    const Group group = add_configs(configs);
    if (!schedule.is_identified && kind == NodeRecord::Kind::set) {
        for (const std::size_t index : group.all) sets_of_unknown_schedules.insert(schedule.nodes[index].label.id);
    }
    std::tie(schedule_, kind_, pending_chain_) = outer;
}

void Recorder::allow_pair(ScheduleRecord& schedule, const ValuePtr& first, const ValuePtr& second) {
    const std::optional<Label> one = label_of(first);
    const std::optional<Label> other = label_of(second);
    if (one && other)
        schedule.allowed_pairs.push_back({*one, {link_key("ambiguous_with"), *other, second->written.site()}});
}

void Recorder::add_standalone(const ValuePtr& system) {
    add(standalone, system, NodeRecord::Kind::system);
}

}  // namespace reflectdiff::access::rust
