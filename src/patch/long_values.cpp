#include "patch/long_values.hpp"

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "diff/number_runs.hpp"
#include "syntax/edit/layout.hpp"
#include "syntax/equality.hpp"

namespace reflectdiff {
namespace {

Hash hash_of_string(Splice::Of unit, const Node& node) {
    return unit == Splice::Of::source ? hash_bytes(node.source()) : hash_value(node);
}

std::string joined_numbers(std::span<const Node> numbers) {
    std::string text;
    for (const Node& number : numbers) text.append(text.empty() ? "" : " ").append(number.text());
    return text;
}

/// Writes a list's text anew, number by number.
class ListRewriter {
public:
    explicit ListRewriter(const Node& list) : list_(list), old_(list.children()), copied_(list.source().data()) {}

    void replace(const SplicePart& part) {
        numbers_.insert(numbers_.end(), old_.data() + taken_, old_.data() + part.at);
        std::size_t index = part.at;
        taken_ = part.at + part.length;
        for (std::string_view rest = part.after; !rest.empty(); ++index) {
            const std::string_view number = rest.substr(0, rest.find(' '));
            rest.remove_prefix(std::min(number.size() + 1, rest.size()));
            text_ += index < taken_ ? std::string_view(copied_, old_[index].source().data()) : separator();
            if (index < taken_) copied_ = end_of(old_[index]);
            text_ += number;
            numbers_.push_back(Node::scalar(list_.dialect().id, Shape::number, Form::plain, number, number));
        }
        copied_ = end_of(old_[taken_ - 1]);
    }

    [[nodiscard]] Node finish(Arena& arena) {
        numbers_.insert(numbers_.end(), old_.data() + taken_, old_.data() + old_.size());
        text_.append(copied_, end_of(list_));
        const auto text = std::make_shared<std::string>(std::move(text_));
        arena.adopt(text);
        Node list = Node::container(list_.dialect().id, Shape::list, list_.form(), *text, arena.keep(std::move(numbers_)));
        list.set_column(list_.column());
        return list;
    }

    void reserve(std::size_t numbers) { numbers_.reserve(numbers); }

private:
    static const char* end_of(const Node& node) { return node.source().data() + node.source().size(); }
    [[nodiscard]] std::string_view separator() const { return {end_of(old_[0]), old_[1].source().data()}; }

    const Node& list_;
    std::span<const Node> old_;
    const char* copied_;
    std::size_t taken_ = 0;
    std::string text_;
    std::vector<Node> numbers_;
};

}  // namespace

std::optional<Splice> splice_of_string(const Node& before, const StoredValue& stored_before, const Node& after,
                                       const StoredValue& stored_after) {
    constexpr std::size_t long_string = std::size_t{16} << 10;
    if (before.shape() != Shape::string || after.shape() != Shape::string || before.text().size() < long_string ||
        !stored_before.in_context.empty() || !stored_after.in_context.empty())
        return std::nullopt;
    const bool is_plain = stored_before.kind == StoredValue::Kind::json && stored_after.kind == StoredValue::Kind::json;
    const auto is_one_line = [](const Node& node) { return !node.decoration() && !contains(node.source(), '\n'); };
    if (!is_plain && !(is_one_line(before) && is_one_line(after) && before.dialect().id == after.dialect().id))
        return std::nullopt;
    Splice splice{.of = is_plain ? Splice::Of::text : Splice::Of::source};
    splice.parts = is_plain ? parts_that_differ(before.text(), after.text()) : parts_that_differ(before.source(), after.source());
    splice.was = hash_of_string(splice.of, before);
    splice.is = hash_of_string(splice.of, after);
    constexpr std::size_t bytes_per_part = 16;
    std::size_t size = 0;
    for (const SplicePart& part : splice.parts) {
        if (find_invalid_utf8(*part.before) || find_invalid_utf8(part.after)) return std::nullopt;
        size += part.length + part.after.size() + bytes_per_part;
    }
    return size < before.text().size() && !splice.parts.empty() ? std::optional(std::move(splice)) : std::nullopt;
}

Splice splice_of_numbers(const Node& before, const Node& after) {
    Splice splice{.of = Splice::Of::numbers};
    for (const NumberRun& run : runs_between(before, after)) {
        splice.parts.push_back({run.at, run.old_count, joined_numbers(before.children().subspan(run.at, run.old_count)),
                                joined_numbers(after.children().subspan(run.at, run.new_count))});
    }
    run_both(before.source().size(), [&] { splice.was = hash_value(before); }, [&] { splice.is = hash_value(after); });
    return splice;
}

std::optional<StoredValue> spliced_string(const Splice& splice, const Node& node) {
    if (node.shape() != Shape::string || !node.tag().empty() || hash_of_string(splice.of, node) != splice.was) return std::nullopt;
    const bool is_source = splice.of == Splice::Of::source;
    const std::optional<std::string> text = with_parts(is_source ? node.source() : node.text(), splice.parts);
    if (!text || (is_source ? hash_bytes(*text) : hash_scalar(Shape::string, *text)) != splice.is) return std::nullopt;
    return is_source ? StoredValue{StoredValue::Kind::source, *text, node.dialect().id} : StoredValue::json(json_string(*text));
}

std::optional<SpelledValue> spliced_numbers(const Splice& splice, const Node& list, std::string_view file, Arena& arena) {
    const SplicePart& last = splice.parts.back();
    if (!list.is_list() || list.size() < std::max<std::size_t>(last.at + last.length, 2) || list.decoration() ||
        !list.is_self_contained() || hash_value(list) != splice.was)
        return std::nullopt;
    std::size_t count = list.size();
    for (const SplicePart& part : splice.parts) count += length_in(splice.of, part.after) - part.length;
    ListRewriter rewriter(list);
    rewriter.reserve(count);
    for (const SplicePart& part : splice.parts) rewriter.replace(part);
    const Node result = rewriter.finish(arena);
    if (hash_value(result) != splice.is) return std::nullopt;
    return SpelledValue{result, result.source(), as_written(file, list, 0).indent};
}

}  // namespace reflectdiff
