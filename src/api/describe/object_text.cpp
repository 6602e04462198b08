#include "api/describe/object_text.hpp"

#include <algorithm>
#include <charconv>

#include "api/reflect/handles.hpp"
#include "base/text.hpp"

namespace reflectdiff::describe_detail {

using reflect::longest_number;

inline char* ObjectText::begin_token(std::size_t bytes) {
    if (size_ + bytes + 1 > text_.size()) text_.resize(2 * (size_ + bytes + Source::padding));
    return text_.data() + size_;
}

inline void ObjectText::end_token(char* end, Shape shape) {
    const auto offset = static_cast<std::size_t>(end - text_.data());
    if (notes_tokens_)
        tokens_.push_back({static_cast<std::uint32_t>(size_), static_cast<std::uint32_t>(offset), shape});
    *end = ',';
    size_ = offset + 1;
}

void ObjectText::scalar(std::string_view text, Shape shape) {
    end_token(std::ranges::copy(text, begin_token(text.size())).out, shape);
}

void ObjectText::open(char bracket, Shape shape) {
    char* const start = begin_token(1);
    *start = bracket;
    end_token(start + 1, shape);
    --size_;
}

void ObjectText::close(char bracket) {
    if (text_[size_ - 1] == ',') --size_;
    char* const start = begin_token(1);
    *start = bracket;
    end_token(start + 1, Shape::absent);
}

void ObjectText::key(std::string_view name) {
    string(name);
    text_[size_ - 1] = ':';
}

void ObjectText::string(std::string_view text) {
    char* at = begin_token(text.size() + 2);
    *at++ = '"';
    for (const char c : text) {
        if (static_cast<unsigned char>(c) < 0x20 || c == '"' || c == '\\') {
            has_escapes_ = true;
            return scalar(json_string(text), Shape::string);
        }
        *at++ = c;
    }
    *at++ = '"';
    end_token(at, Shape::string);
}

void ObjectText::number(std::int64_t value) {
    char* const start = begin_token(longest_number);
    end_token(std::to_chars(start, start + longest_number, value).ptr, Shape::number);
}

void ObjectText::number(std::uint64_t value) {
    char* const start = begin_token(longest_number);
    end_token(std::to_chars(start, start + longest_number, value).ptr, Shape::number);
}

void ObjectText::number(float value) {
    end_token(reflect::spell_real(value, begin_token(longest_number)), Shape::number);
}

void ObjectText::number(double value) {
    end_token(reflect::spell_real(value, begin_token(longest_number)), Shape::number);
}

Source ObjectText::take_source(std::string name) {
    text_.resize(size_ - 1);
    return {std::move(name), std::move(text_)};
}

Document ObjectText::parse(std::string name) {
    return Document::parse(take_source(std::move(name)), Syntax::json);
}

Document ObjectText::build_nodes(std::string name) {
    const Source source = take_source(std::move(name));
    const char* const text = source.text().data();
    // The reader decodes escapes, and words the refusal of other bytes.
    if (has_escapes_ || find_invalid_utf8(source.text())) return Document::parse(source, Syntax::json, Folding::never);
    return Document::of_nodes(source, [&](Arena& arena) {
        NodeBuilder builder(Syntax::json, arena, false);
        for (const auto& [begin, end, shape] : tokens_) {
            const std::string_view token(text + begin, end - begin);
            if (shape == Shape::map || shape == Shape::list) {
                builder.open(token.data());
            } else if (shape == Shape::absent) {
                builder.close(token[0] == '}' ? Shape::map : Shape::list, Form::bracketed, text + end);
            } else if (shape == Shape::string) {
                builder.add(Node::scalar(Syntax::json, shape, Form::double_quoted, token,
                                         {text + begin + 1, token.size() - 2}));
            } else {
                builder.add(Node::scalar(Syntax::json, shape, Form::plain, token, token));
            }
        }
        return builder.take_top_level()[0];
    });
}

Document document_of(const WriteObject& object, std::string name) {
    ObjectText text;
    object(text);
    return text.parse(std::move(name));
}

}  // namespace reflectdiff::describe_detail
