#include "syntax/to_json.hpp"

#include <algorithm>
#include <vector>

#include "base/number.hpp"
#include "base/text.hpp"
#include "syntax/keys.hpp"

namespace reflectdiff {
namespace {

class JsonPrinter {
public:
    JsonPrinter(std::string& out, bool canonical) : out_(out), canonical_(canonical) {}

    void value(const Node& node) {
        if (!node.is_container()) return scalar(node);
        const Glance open(node);
        const bool parenthesized = node.form() == Form::parenthesized;
        const bool is_variant = parenthesized && !node.tag().empty() && node.tag() != "Some";
        if (is_variant) out_.append("{").append(json_string(node.tag())).append(":");
        if (node.is_map()) {
            map(*open);
        } else if (parenthesized && open->size() == 1) {
            value(open->value(0));
        } else {
            list(*open);
        }
        if (is_variant) out_ += '}';
    }

private:
    void scalar(const Node& node) {
        std::string scratch;
        if (node.shape() == Shape::absent) {
            out_ += "null";
        } else if (node.shape() == Shape::string && node.syntax() == Syntax::json && !node.source().empty() &&
                   !canonical_) {
            out_ += node.source();
        } else if (node.shape() == Shape::string || (node.shape() == Shape::number && !is_finite_number(node.text()))) {
            append_json_string(out_, node.text());
        } else {
            out_ += canonical_ && node.shape() == Shape::number ? canonical_number(node.text(), scratch) : node.text();
        }
    }

    void list(const Node& node) {
        out_ += '[';
        for (std::size_t i = 0; i < node.size(); ++i) {
            if (i > 0) out_ += ',';
            value(node.value(i));
        }
        out_ += ']';
    }

    void map(const Node& node) {
        std::vector<std::pair<std::string, std::size_t>> entries;
        entries.reserve(node.size());
        for (std::size_t i = 0; i < node.size(); ++i) entries.emplace_back(key_name(node.key(i)), i);
        if (canonical_) std::ranges::sort(entries);
        out_ += '{';
        for (const auto& [name, index] : entries) {
            if (index != entries.front().second) out_ += ',';
            // Quoting a name that is itself JSON would double its backslashes at every level of keys within keys.
            if (const Node& key = node.key(index); is_complex_key(key)) {
                append_json_string(out_, replace_all(name, "\"", "'"));
            } else if (key.shape() == Shape::string) {
                scalar(key);
            } else {
                append_json_string(out_, name);
            }
            out_ += ':';
            value(node.value(index));
        }
        out_ += '}';
    }

    std::string& out_;
    bool canonical_;
};

}  // namespace

bool fits_json(const Node& node) {
    if (!node.tag().empty() || node.form() == Form::parenthesized || node.shape() == Shape::absent) return false;
    if (node.shape() == Shape::number) return is_finite_number(node.text());
    if (node.shape() == Shape::string) return node.syntax() != Syntax::ron || node.form() == Form::double_quoted;
    const Glance open(node);
    for (std::size_t i = 0; node.is_map() && i < open->size(); ++i) {
        if (open->key(i).shape() != Shape::string) return false;
    }
    return std::ranges::all_of(open->children(), fits_json);
}

void append_json(std::string& out, const Node& node) {
    JsonPrinter(out, false).value(node);
}

std::string to_json(const Node& node) {
    std::string out;
    append_json(out, node);
    return out;
}

std::string canonical_json(const Node& node) {
    std::string out;
    JsonPrinter(out, true).value(node);
    return out;
}

}  // namespace reflectdiff
