#include "ecs/access/rust/tokens.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace reflectdiff::access::rust {

bool Tokens::is_any(Texts texts) const {
    return std::ranges::find(texts, peek()) != texts.end();
}

bool Tokens::mentions(std::string_view text) const {
    for (std::size_t ahead = 0; ahead < size(); ++ahead) {
        if (is(text, ahead)) return true;
    }
    return false;
}

std::string_view Tokens::take_any() {
    const std::string_view text = peek();
    if (!empty()) at_ = 1 + (is_group() ? file_->tokens[at_].partner : at_);
    return text;
}

Tokens Tokens::take_group() {
    if (!is_group()) return {file_, at_, at_};
    const Tokens inside(file_, at_ + 1, file_->tokens[at_].partner);
    take_any();
    return inside;
}

Tokens Tokens::take_angles() {
    if (!take("<")) return {file_, at_, at_};
    const Tokens inside = take_type({});
    take(">");
    return inside;
}

Tokens Tokens::take_until(Texts stops) {
    const Tokens start = *this;
    while (!empty() && !is_any(stops)) take_any();
    return since(start);
}

Tokens Tokens::take_type(Texts stops) {
    const Tokens start = *this;
    for (int depth = 0; !empty() && !is(";") && (depth > 0 || !(is(">") || is_any(stops))); take_any()) {
        if (is("<")) ++depth;
        if (is(">")) --depth;
    }
    return since(start);
}

std::vector<Tokens> Tokens::split_types() const {
    std::vector<Tokens> parts;
    for (Tokens rest = *this; !rest.empty(); rest.take_any()) {
        const Tokens part = rest.take_type({","});
        if (!part.empty()) parts.push_back(part);
    }
    return parts;
}

Tokens Tokens::to_end_of_block() const {
    const std::uint32_t outer = empty() ? Token::no_bracket : file_->tokens[at_].outer;
    return {file_, at_, outer == Token::no_bracket ? end_ : std::min(end_, file_->tokens[outer].partner)};
}

DeclarationSite Tokens::site() const {
    if (!file_) return {};
    if (!empty()) return {file_->lines.get(), {file_->tokens[at_].begin, file_->tokens[end_ - 1].end}};
    const std::size_t offset = at_ < file_->tokens.size() ? file_->tokens[at_].begin : file_->source.text().size();
    return {file_->lines.get(), {offset, offset}};
}

std::string_view Tokens::text() const {
    const Span span = site().span;
    return file_ ? file_->source.text().substr(span.begin, span.size()) : std::string_view();
}

std::string Tokens::on_one_line() const {
    std::string line;
    std::vector<int> commas{0};  // In each open bracket. The comma of `(A,)` makes it a tuple, so it stays.
    for (std::size_t ahead = 0; ahead < size(); ++ahead) {
        const std::string_view text = peek(ahead);
        const bool closes = text == ">" || has_kind(Token::Kind::close, ahead);
        if (closes && line.ends_with(',') && (text != ")" || commas.back() > 1)) line.pop_back();
        const bool follows_gap = ahead > 0 && file_->tokens[at_ + ahead - 1].end < file_->tokens[at_ + ahead].begin;
        if (follows_gap && !closes && text != "." && !contains("<([#", line.back())) line += ' ';
        line += text;
        if (text == ",") ++commas.back();
        if (text == "<" || is_group(ahead)) commas.push_back(0);
        if (closes && commas.size() > 1) commas.pop_back();
    }
    return line;
}

}  // namespace reflectdiff::access::rust
