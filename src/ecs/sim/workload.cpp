#include "ecs/sim/workload.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"

namespace reflectdiff::sim {
namespace {

constexpr std::uint64_t workload_version = 1;

void read_workload_file(std::span<const Key> keys, const Source& file) {
    const Config root = Config::parse(file);
    root.version("workload", workload_version);
    std::vector<std::string_view> names;
    for (const Key& key : keys) names.emplace_back(key.name);
    names.insert(names.end(), {"version", "$schema"});
    root.allow_keys(names);
    for (const Key& key : keys) {
        if (const Config* given = root.find(key.name)) key.read(*given);
    }
}

/// The two sides of `KEY=...`. `example` is for the message.
std::pair<std::string, std::string> split_assignment(std::string_view text, std::string_view option,
                                                     std::string_view example) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos) {
        throw Error(fmt::format("{}: expected {}, found '{}'", option, example, abbreviate(text, 60)));
    }
    return {std::string(trim(text.substr(0, equals))), std::string(text.substr(equals + 1))};
}

}  // namespace

Key whole_key(std::string name, std::uint64_t& member, std::uint64_t least, std::uint64_t most) {
    return {std::move(name), [&member, least, most](const Config& given) { member = given.integer(least, most); },
            [&member] { return Cell(member); }};
}

Key whole_key(std::string name, std::optional<std::uint64_t>& member, std::uint64_t least, std::uint64_t most) {
    return {std::move(name), [&member, least, most](const Config& given) { member = given.integer(least, most); },
            [&member] { return member ? Cell(*member) : Cell(); }};
}

Key real_key(std::string name, double& member, double least, double most) {
    return {std::move(name), [&member, least, most](const Config& given) { member = given.real(least, most); },
            [&member] { return Cell(member); }};
}

void read_keys(std::span<const Key> keys, const WorkloadRequest& request) {
    if (request.file) read_workload_file(keys, *request.file);
    for (const std::string& setting : request.settings) {
        const auto [name, value] = split_assignment(setting, "--set", "KEY=VALUE");
        set_key(keys, name, value, "--set");
    }
}

Sweep parse_sweep(std::string_view text) {
    const auto [key, list] = split_assignment(text, "--sweep", "KEY=VALUE,VALUE...");
    Sweep sweep{.key = key};
    for (const std::string_view value : split(list, ',')) sweep.values.emplace_back(value);
    if (sweep.values.empty()) sweep.values.emplace_back();
    return sweep;
}

Cell set_key(std::span<const Key> keys, const std::string& name, const std::string& value, std::string_view option) {
    const auto key = std::ranges::find(keys, name, &Key::name);
    if (key == keys.end()) {
        std::vector<std::string> names;
        for (const Key& known : keys) names.push_back(known.name);
        throw Error(fmt::format("{}: unknown key '{}'", option, abbreviate(name, 60)), suggest_one_of(name, names));
    }
    try {
        key->read(Config::parse(Source(std::string(option), json_string(trim(value)))));
    } catch (const Error& error) {
        const Diagnostic& cause = error.diagnostics().front();
        throw Error(fmt::format("{} {}: {}", option, name, cause.message), cause.hint);
    }
    return key->value();
}

std::vector<Setting> settings_of(std::span<const Key> keys, std::string_view except) {
    std::vector<Setting> settings;
    for (const Key& key : keys) {
        Cell value = key.value();
        if (key.name == except || std::holds_alternative<std::monostate>(value)) continue;
        settings.push_back({key.name, std::move(value)});
    }
    return settings;
}

Chart sweep_chart(std::string title, const std::string& key, std::span<const Cell> values, Axis y) {
    Chart chart{.title = std::move(title), .x = {.title = key}, .y = std::move(y)};
    if (!number_in(values.front())) {
        for (const Cell& value : values) chart.categories.push_back(format_cell(value));
        return chart;
    }
    const auto [least, most] = std::ranges::minmax(values, {}, number_in);
    chart.x.logarithmic = *number_in(least) > 0 && *number_in(most) >= 20 * *number_in(least);
    return chart;
}

double sweep_position(std::span<const Cell> values, std::size_t index) {
    return number_in(values[index]).value_or(static_cast<double>(index));
}

}  // namespace reflectdiff::sim
