#include "support/samples.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "base/text.hpp"

namespace reflectdiff::test {
namespace {

bool is_container(const Sample& sample) {
    return sample.shape >= Shape::list;
}

std::string random_key(Dice& dice) {
    return dice.pick<const char*>({"a", "b", "c", "d", "hp", "name", "pos", "7", "a b", "x::Y", "", "é", "null"});
}

Sample random_scalar(Dice& dice) {
    switch (dice.below(8)) {
        case 0: return {};
        case 1: return {Shape::boolean, dice.pick<const char*>({"true", "false"})};
        case 2: return {Shape::number, dice.pick<const char*>({"-0", "0.5", "18446744073709551615", "-12.25"})};
        case 3:
            return {Shape::string, dice.pick<const char*>({"", "1", "true", "a: b", "# no", "two\nlines\n", " x",
                                                           "it's \"q\"", "[x]", "- y", "ü\t/"})};
        case 4: return {Shape::string, dice.pick<const char*>({"orc", "elf", "long sword"})};
        default: return {Shape::number, std::to_string(dice.below(5))};
    }
}

void add_entry(Sample& container, Dice& dice, Sample value) {
    const auto at = static_cast<std::ptrdiff_t>(dice.below(container.values.size() + 1));
    if (container.shape == Shape::map) {
        const std::string key = random_key(dice);
        if (std::ranges::find(container.keys, key) != container.keys.end()) return;
        container.keys.insert(container.keys.begin() + at, key);
    }
    container.values.insert(container.values.begin() + at, std::move(value));
}

Sample random_record(Dice& dice, int depth) {
    return {Shape::map, "", {"id", "v"}, {{Shape::number, std::to_string(dice.below(40))}, random_sample(dice, depth)}};
}

void mutate_once(Sample& sample, Dice& dice) {
    if (!is_container(sample) || dice.one_in(25)) {
        sample = random_sample(dice, dice.one_in(3) ? 2 : 0);
        return;
    }
    const std::size_t size = sample.values.size();
    const bool holds_records =
        sample.shape == Shape::list && size > 0 && !sample.values[0].keys.empty() && sample.values[0].keys[0] == "id";
    const std::size_t action = size == 0 ? 0 : dice.below(7);
    if (action == 0) return add_entry(sample, dice, holds_records ? random_record(dice, 1) : random_sample(dice, 2));
    const auto at = static_cast<std::ptrdiff_t>(dice.below(size));
    if (action > 2) return mutate_once(sample.values[at], dice);
    Sample taken = std::move(sample.values[at]);
    sample.values.erase(sample.values.begin() + at);
    if (sample.shape == Shape::map) sample.keys.erase(sample.keys.begin() + at);
    if (action == 2) add_entry(sample, dice, std::move(taken));
}

class Renderer {
public:
    Renderer(Syntax syntax, std::uint64_t seed, Respelling respelling)
        : syntax_(syntax),
          respells_freely_(respelling == Respelling::any || syntax != Syntax::yaml),
          dice_(seed),
          indent_(dice_.pick<const char*>({"  ", "    ", syntax == Syntax::yaml ? "   " : "\t"})),
          one_line_(syntax != Syntax::yaml && dice_.one_in(4)),
          comments_(dice_.one_in(2)),
          aliases_(dice_.one_in(3) && respells_freely_),
          trailing_comma_(dice_.one_in(3)),
          crlf_(dice_.one_in(5)),
          streams_(dice_.one_in(3)),
          final_newline_(!dice_.one_in(4)) {}

    std::string file(const Sample& sample) {
        std::string text = comment_line("");
        if (sample.shape == Shape::list && sample.values.size() > 1 && streams_ && syntax_ != Syntax::ron) {
            for (const Sample& document : sample.values) {
                anchors_.clear();
                const bool is_bare = &document == sample.values.data() && dice_.one_in(2);
                text += syntax_ == Syntax::yaml ? (is_bare ? "" : "---\n") + yaml_document(document) + '\n'
                                                : bracketed(document, "", true) + '\n';
            }
            text.pop_back();
        } else {
            text += syntax_ == Syntax::yaml ? yaml_document(sample) : bracketed(sample, "", one_line_);
        }
        if (final_newline_) text += '\n';
        return crlf_ ? replace_all(text, "\n", "\r\n") : text;
    }

private:
    std::string comment() { return (syntax_ == Syntax::yaml ? "# note " : "// note ") + std::to_string(notes_++); }
    std::string comment_line(const std::string& indent) {
        return comments_ && dice_.one_in(5) ? (dice_.one_in(3) ? "\n" : "") + indent + comment() + '\n' : "";
    }
    std::string comment_beside() { return comments_ && dice_.one_in(6) ? "  " + comment() : ""; }

    std::string scalar(const Sample& sample) {
        if (sample.shape == Shape::null)
            return syntax_ == Syntax::ron ? "None" : syntax_ == Syntax::yaml && dice_.one_in(2) ? "~" : "null";
        if (sample.shape == Shape::number && sample.text.size() == 1 && dice_.one_in(8) && respells_freely_)
            return sample.text + ".0";
        if (sample.shape != Shape::string) return sample.text;
        const bool is_word = sample.text == "orc" || sample.text == "long sword" ||
                             (sample.text.size() <= 3 && is_letter(sample.text[0]));
        if (syntax_ == Syntax::yaml && is_word && !dice_.one_in(8)) return sample.text;
        if (syntax_ == Syntax::yaml && printable(sample.text) == sample.text && dice_.one_in(3))
            return '\'' + replace_all(sample.text, "'", "''") + '\'';
        return json_string(sample.text);
    }

    std::string key(const std::string& name) {
        return syntax_ != Syntax::json && name == "7" ? name : scalar({Shape::string, name});
    }

    std::string bracketed(const Sample& sample, const std::string& indent, bool one_line) {
        if (!is_container(sample)) return scalar(sample);
        const bool is_struct = syntax_ == Syntax::ron && !sample.keys.empty() && sample.keys[0] == "id" &&
                               sample.keys.back() == "v" && sample.keys.size() == 2;
        const std::string_view brackets = is_struct ? "()" : sample.shape == Shape::map ? "{}" : "[]";
        one_line |= sample.values.empty() || dice_.one_in(4);
        std::string text(1, brackets[0]);
        for (std::size_t i = 0; i < sample.values.size(); ++i) {
            const bool is_last = i + 1 == sample.values.size();
            if (!one_line) text.append("\n").append(comment_line(indent + indent_)).append(indent).append(indent_);
            if (sample.shape == Shape::map)
                text += (is_struct ? sample.keys[i] : key(sample.keys[i])) + (one_line_ ? ":" : ": ");
            text += bracketed(sample.values[i], indent + indent_, one_line);
            if (one_line && comments_ && syntax_ != Syntax::yaml && dice_.one_in(20)) text += " /* aside */";
            if (!is_last || (trailing_comma_ && !one_line)) text += one_line && !one_line_ ? ", " : ",";
            if (!one_line) text += comment_beside();
        }
        return text + (one_line ? "" : '\n' + indent) + brackets[1];
    }

    std::string yaml_document(const Sample& sample) {
        return sample.values.empty() ? bracketed(sample, "", true) : yaml_block(sample, "", true);
    }

    /// The entries of a block collection. The first goes on the current line if `starts_inline`.
    std::string yaml_block(const Sample& sample, const std::string& indent, bool starts_inline) {
        std::string text;
        std::vector<std::string> inherited;
        const auto begin_entry = [&] {
            text += text.empty() && starts_inline ? "" : '\n' + comment_line(indent) + indent;
        };
        for (const auto& [canonical, anchor] : anchors_) {
            const Sample& base = anchor.second;
            const auto is_here = [&](const std::string& name) {
                return std::ranges::find(sample.keys, name) != sample.keys.end();
            };
            if (!text.empty() || base.keys.empty() || !std::ranges::all_of(base.keys, is_here)) continue;
            begin_entry();
            text += "<<: *" + anchor.first;
            for (std::size_t i = 0; i < base.keys.size(); ++i)
                inherited.push_back(base.keys[i] + base.values[i].canonical());
        }
        for (std::size_t i = 0; i < sample.values.size(); ++i) {
            const bool is_map = sample.shape == Shape::map;
            if (is_map &&
                std::ranges::find(inherited, sample.keys[i] + sample.values[i].canonical()) != inherited.end())
                continue;
            begin_entry();
            text += is_map ? key(sample.keys[i]) + ':' : "-";
            text += yaml_value(sample.values[i], indent, is_map);
        }
        return text;
    }

    std::string yaml_value(const Sample& sample, const std::string& indent, bool after_key) {
        if (const auto known = anchors_.find(sample.canonical()); known != anchors_.end())
            return " *" + known->second.first + comment_beside();
        const std::string name = aliases_ && dice_.one_in(2) ? "a" + std::to_string(notes_++) : "";
        std::string text = name.empty() ? "" : " &" + name;
        if (sample.text == "two\nlines\n" && dice_.one_in(2)) {
            text += " |\n" + indent + "     two\n" + indent + "     lines";
        } else if (sample.shape == Shape::null && dice_.one_in(2)) {
            text += dice_.one_in(2) ? " " : comment_beside();
        } else if (sample.values.empty() || dice_.one_in(4)) {
            text += ' ' + bracketed(sample, indent + ' ', !dice_.one_in(4));
            text += comment_beside();
        } else if (!after_key && name.empty()) {
            text += ' ' + yaml_block(sample, indent + "  ", true);
        } else {
            text += comment_beside();
            text += yaml_block(
                sample, after_key && sample.shape == Shape::list && trailing_comma_ ? indent : indent + indent_, false);
        }
        if (!name.empty()) anchors_.try_emplace(sample.canonical(), name, sample);
        return text;
    }

    Syntax syntax_;
    bool respells_freely_;
    Dice dice_;
    std::string indent_;
    bool one_line_, comments_, aliases_, trailing_comma_, crlf_, streams_, final_newline_;
    int notes_ = 0;
    std::map<std::string, std::pair<std::string, Sample>> anchors_;
};

}  // namespace

std::uint64_t case_count(std::uint64_t usual) {
    const char* scale = std::getenv("REFLECTDIFF_TEST_SCALE");
    return static_cast<std::uint64_t>(static_cast<double>(usual) * parse_real(scale ? scale : "1").value_or(1));
}

std::string Sample::canonical() const {
    if (shape < Shape::list) return shape == Shape::string ? json_string(text) : text;
    std::vector<std::pair<std::string, std::string>> entries;
    for (std::size_t i = 0; i < values.size(); ++i)
        entries.emplace_back(shape == Shape::map ? keys[i] : "", values[i].canonical());
    if (shape == Shape::map) std::ranges::sort(entries);
    std::vector<std::string> parts;
    parts.reserve(entries.size());
    for (const auto& [key, value] : entries)
        parts.push_back(shape == Shape::map ? json_string(key) + ':' + value : value);
    return shape == Shape::map ? '{' + join(parts, ",") + '}' : '[' + join(parts, ",") + ']';
}

Sample random_sample(Dice& dice, int depth) {
    if (depth <= 0 || (depth < 3 && dice.one_in(3))) return random_scalar(dice);
    Sample sample{dice.one_in(2) ? Shape::list : Shape::map, ""};
    const bool holds_records = sample.shape == Shape::list && dice.one_in(3);
    for (std::size_t count = dice.below(6); count > 0; --count) {
        const bool repeats = !holds_records && !sample.values.empty() && dice.one_in(5);
        add_entry(sample, dice,
                  repeats         ? sample.values[0]
                  : holds_records ? random_record(dice, depth - 2)
                                  : random_sample(dice, depth - 1));
    }
    return sample;
}

Sample mutated(Sample sample, Dice& dice) {
    for (std::size_t count = 1 + dice.below(4); count > 0; --count) mutate_once(sample, dice);
    return sample;
}

Document render(const Sample& sample, Syntax syntax, std::uint64_t layout_seed, Respelling respelling) {
    const Folding folding = layout_seed % 2 == 0 ? Folding::always : Folding::never;
    return Document::parse(
        Source("sample." + std::string(name_of(syntax)), Renderer(syntax, layout_seed, respelling).file(sample)),
        syntax, folding);
}

}  // namespace reflectdiff::test
