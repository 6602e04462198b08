#include "syntax/to_json.hpp"

#include <algorithm>
#include <vector>

#include "base/json_writer.hpp"
#include "base/number.hpp"
#include "base/text.hpp"
#include "syntax/keys.hpp"

namespace reflectdiff {
namespace {

class JsonPrinter {
public:
    JsonPrinter(JsonWriter& json, bool canonical) : json_(json), canonical_(canonical) {}

    void value(const Node& node) {
        if (!node.is_container()) return scalar(node);
        const ScopedUnfold open(node);
        const bool parenthesized = node.form() == Form::parenthesized;
        const bool is_variant = parenthesized && !node.tag().empty() && node.tag() != "Some";
        if (is_variant) json_.begin_object().key(node.tag());
        if (node.is_map()) {
            map(*open);
        } else if (parenthesized && open->size() == 1) {
            value(open->value(0));
        } else {
            list(*open);
        }
        if (is_variant) json_.end_object();
    }

private:
    void scalar(const Node& node) {
        std::string scratch;
        if (node.shape() == Shape::absent) {
            json_.null();
        } else if (node.shape() == Shape::string && node.dialect().values_are_json && !node.source().empty() &&
                   !canonical_) {
            json_.raw(node.source());
        } else if (node.shape() == Shape::string || (node.shape() == Shape::number && !is_finite_number(node.text()))) {
            json_.string(node.text());
        } else {
            json_.raw(canonical_ && node.shape() == Shape::number ? canonical_number(node.text(), scratch)
                                                                  : node.text());
        }
    }

    void list(const Node& node) {
        json_.begin_array();
        for (std::size_t i = 0; i < node.size(); ++i) value(node.value(i));
        json_.end_array();
    }

    void map(const Node& node) {
        std::vector<std::pair<std::string, std::size_t>> entries;
        entries.reserve(node.size());
        for (std::size_t i = 0; i < node.size(); ++i) entries.emplace_back(key_name(node.key(i)), i);
        if (canonical_) std::ranges::sort(entries);
        json_.begin_object();
        for (const auto& [name, index] : entries) {
            // Quoting a name that is itself JSON would double its backslashes at every level of keys within keys.
            if (const Node& key = node.key(index); is_complex_key(key)) {
                json_.key(replace_all(name, "\"", "'"));
            } else if (key.shape() == Shape::string) {
                scalar(key);
            } else {
                json_.key(name);
            }
            value(node.value(index));
        }
        json_.end_object();
    }

    JsonWriter& json_;
    bool canonical_;
};

}  // namespace

bool fits_json(const Node& node) {
    if (!node.tag().empty() || node.form() == Form::parenthesized || node.shape() == Shape::absent) return false;
    if (node.shape() == Shape::number) return is_finite_number(node.text());
    if (node.shape() == Shape::string) return node.dialect().is_ordinary_string(node);
    const ScopedUnfold open(node);
    for (std::size_t i = 0; node.is_map() && i < open->size(); ++i) {
        if (open->key(i).shape() != Shape::string) return false;
    }
    return std::ranges::all_of(open->children(), fits_json);
}

void write_json(JsonWriter& json, const Node& node) {
    JsonPrinter(json, false).value(node);
}

std::string to_json(const Node& node) {
    JsonWriter json(JsonLayout::compact);
    write_json(json, node);
    return json.take();
}

std::string canonical_json(const Node& node) {
    JsonWriter json(JsonLayout::compact);
    JsonPrinter(json, true).value(node);
    return json.take();
}

}  // namespace reflectdiff
