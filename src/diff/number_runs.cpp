#include "diff/number_runs.hpp"

#include <algorithm>
#include <bit>

#include "syntax/scan.hpp"
#include "base/number.hpp"
#include <utility>

namespace reflectdiff {
namespace {

constexpr std::size_t fewest_dense_changes = 4096;

/// Each number is spelled as every syntax can take it, and the schema has nothing to say about any.
bool is_plain_numbers(const Value& list) {
    const Node& node = list.node();
    if (!node.is_list() || node.is_folded() || node.size() < fewest_dense_changes || node.decoration() ||
        node.form() == Form::stream || !node.tag().empty())
        return false;
    const auto is_plain = [](const Node& number) {
        const std::string_view text = number.text();
        return number.shape() == Shape::number && text.data() == number.source().data() &&
               scan::number(text.data()) == text.data() + number.source().size();
    };
    if (!std::ranges::all_of(node.children(), is_plain)) return false;
    if (list.may_hold_references() || list.may_hold(Feature::table_use) || list.has(Feature::grid) ||
        list.get(&Attributes::unordered) || list.get(&Attributes::key) || list.defines())
        return false;
    for (std::size_t i = 0; i < (list.is_bare() ? 1 : list.size()); ++i) {
        const Value number = list.child(i);
        if (number.tolerance() || number.is_hidden() || !number.is_selected()) return false;
    }
    return true;
}

/// How many places of `after` start three numbers that stand nowhere in a row in `before`. It may miss a few.
std::size_t count_new_sequences(std::span<const Node> before, std::span<const Node> after) {
    constexpr std::size_t bits_per_number = 16;
    std::vector<bool> is_old(std::bit_ceil(bits_per_number * before.size()));
    const auto for_each_sequence = [&](std::span<const Node> numbers, const auto& visit) {
        Hash first = 0;
        Hash second = 0;
        for (const Node& number : numbers) {
            const Hash third = hash_bytes(number.text());
            visit(is_old[combine(combine(first, second), third) & (is_old.size() - 1)]);
            first = std::exchange(second, third);
        }
    };
    for_each_sequence(before, [](auto bit) { bit = true; });
    std::size_t count = 0;
    for_each_sequence(after, [&](auto bit) { count += bit ? 0 : 1; });
    return count;
}

}  // namespace

bool has_dense_runs(const Value& before, const Value& after) {
    if (!is_plain_numbers(before) || !is_plain_numbers(after)) return false;
    std::size_t in_runs = 0;
    for (const NumberRun& run : runs_between(before.node(), after.node())) in_runs += std::max(run.old_count, run.new_count);
    if (in_runs < fewest_dense_changes) return false;
    const std::size_t unexplained = count_new_sequences(before.node().children(), after.node().children());
    return unexplained >= fewest_dense_changes && 4 * unexplained >= in_runs;
}

std::vector<NumberRun> runs_between(const Node& before, const Node& after) {
    const std::span<const Node> from = before.children();
    const std::span<const Node> to = after.children();
    const auto is_same = [](const Node& a, const Node& b) {
        return a.text() == b.text() || same_number(a.text(), b.text());
    };
    if (from.size() != to.size()) {
        const std::size_t most = std::min(from.size(), to.size()) - 1;
        std::size_t head = 0;
        std::size_t tail = 0;
        while (head < most && is_same(from[head], to[head])) ++head;
        while (head + tail < most && is_same(from[from.size() - 1 - tail], to[to.size() - 1 - tail])) ++tail;
        return {{head, from.size() - head - tail, to.size() - head - tail}};
    }
    // A run goes on past so few equal numbers.
    constexpr std::size_t longest_gap = 2;
    std::vector<NumberRun> runs;
    for (std::size_t i = 0; i < from.size(); ++i) {
        if (is_same(from[i], to[i])) continue;
        if (runs.empty() || i > runs.back().at + runs.back().old_count + longest_gap) runs.push_back({i});
        runs.back().old_count = runs.back().new_count = i + 1 - runs.back().at;
    }
    return runs;
}

}  // namespace reflectdiff
