#include "schema/writer.hpp"

#include <yaml-cpp/emitter.h>

#include "base/text.hpp"
#include "syntax/yaml/scalars.hpp"

namespace reflectdiff {
namespace {

std::size_t width_of(const Outline& outline) {
    std::size_t width = outline.text.size() + 2;
    for (const std::string& key : outline.keys) width += key.size() + 2;
    for (const Outline& value : outline.values) width += width_of(value);
    return width;
}

/// yaml-cpp leaves `true` and `12` bare, which would make them other than strings. It quotes a text with `&`
/// only from release 0.8.
void emit_text(YAML::Emitter& out, const std::string& text) {
    if (contains(text, '&') || (!yaml::is_one_letter_name(text) && yaml::spell_string(text, Form::plain, true) != text))
        out << YAML::DoubleQuoted;
    out << text;
}

void emit_outline(YAML::Emitter& out, const Outline& outline, std::size_t depth) {
    constexpr std::size_t short_line = 64;
    constexpr std::size_t depth_of_a_type = 2;
    if (outline.shape == Outline::Shape::text) return emit_text(out, outline.text);
    if (outline.shape == Outline::Shape::null || outline.shape == Outline::Shape::literal) {
        outline.shape == Outline::Shape::null ? out << YAML::Null : out << outline.text;
        return;
    }
    const bool is_map = outline.shape == Outline::Shape::map;
    if (outline.values.empty() || ((!is_map || depth >= depth_of_a_type) && width_of(outline) <= short_line))
        out << YAML::Flow;
    out << (is_map ? YAML::BeginMap : YAML::BeginSeq);
    for (std::size_t i = 0; i < outline.values.size(); ++i) {
        if (is_map) emit_text(out, outline.keys[i]);
        emit_outline(out, outline.values[i], depth + 1);
    }
    out << (is_map ? YAML::EndMap : YAML::EndSeq);
}

}  // namespace

Outline& Outline::with(std::string key, Outline value) {
    keys.push_back(std::move(key));
    values.push_back(std::move(value));
    return *this;
}

std::string write_yaml(const Outline& outline, const std::string& comment) {
    YAML::Emitter out;
    emit_outline(out, outline, 0);
    return (comment.empty() ? "" : "# " + printable(comment) + '\n') + out.c_str() + '\n';
}

}  // namespace reflectdiff
