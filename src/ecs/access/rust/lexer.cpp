#include <algorithm>

#include <fmt/format.h>

#include "base/limits.hpp"
#include "ecs/access/manifest/type_name.hpp"
#include "ecs/access/rust/tokens.hpp"
#include "syntax/trivia.hpp"

namespace reflectdiff::access::rust {
namespace {

class Lexer {
public:
    explicit Lexer(RustFile& file) : file_(file), text_(file.source.text()) {}

    void run() {
        at_ = text_.size() - file_.source.body().size();
        if (rest().starts_with("#!") && !rest().starts_with("#![")) at_ = std::min(text_.find('\n'), text_.size());
        while (at_ < text_.size()) read_next();
        if (open_.empty()) return;
        const Token& token = file_.tokens[open_.back()];
        throw error(token.begin, fmt::format("this '{}' is never closed", text_[token.begin]));
    }

private:
    [[nodiscard]] std::string_view rest() const { return text_.substr(at_); }
    [[nodiscard]] char peek(std::size_t ahead) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
    [[nodiscard]] Error error(std::size_t offset, std::string message) const {
        return file_.source.error({offset, offset + 1}, std::move(message));
    }

    void add(Token::Kind kind, std::size_t begin) {
        file_.tokens.push_back({kind, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(at_), 0,
                                open_.empty() ? Token::no_bracket : open_.back()});
    }

    void skip_name() {
        while (is_name_byte(peek(0))) ++at_;
    }

    void read_next() {
        const std::size_t begin = at_;
        const char c = text_[at_];
        if (is_blank(c)) {
            ++at_;
        } else if (is_name_byte(c)) {
            read_word();
        } else if (c == '/' && peek(1) == '/') {
            read_line_comment();
        } else if (c == '/' && peek(1) == '*') {
            skip_block_comment();
        } else if (c == '"') {
            read_string(begin);
        } else if (c == '\'') {
            read_character_or_lifetime();
        } else if (contains("([{", c)) {
            open_bracket();
        } else if (contains(")]}", c)) {
            close_bracket();
        } else {
            // `<` and `>` always stand alone, so that `>>` can close two lists of arguments.
            const std::string_view two = rest().substr(0, 2);
            at_ += two == "::" || two == "->" || two == "=>" || two == "==" || two == "!=" || two == ".." ? 2 : 1;
            add(Token::Kind::mark, begin);
        }
    }

    void read_word() {
        std::size_t begin = at_;
        skip_name();
        const std::string_view word = text_.substr(begin, at_ - begin);
        if (is_digit(word.front())) {
            if (peek(0) == '.' && is_digit(peek(1)) && (begin == 0 || text_[begin - 1] != '.')) {
                ++at_;
                skip_name();
            }
            return add(Token::Kind::literal, begin);
        }
        if (word == "r" && peek(0) == '#' && is_name_byte(peek(1))) {
            begin = ++at_;
            skip_name();
        } else if ((word == "r" || word == "br" || word == "cr") && (peek(0) == '#' || peek(0) == '"')) {
            return read_raw_string(begin);
        } else if ((word == "b" || word == "c") && peek(0) == '"') {
            return read_string(begin);
        } else if (word == "b" && peek(0) == '\'') {
            return;
        }
        add(Token::Kind::word, begin);
    }

    void read_string(std::size_t begin) {
        for (++at_; at_ < text_.size() && text_[at_] != '"';) at_ += text_[at_] == '\\' ? 2 : 1;
        if (at_++ >= text_.size()) throw error(begin, "this string is never closed");
        add(Token::Kind::literal, begin);
    }

    void read_raw_string(std::size_t begin) {
        constexpr std::size_t most_hashes = 255;
        std::string closer = "\"";
        for (; peek(0) == '#' && closer.size() <= most_hashes; ++at_) closer += '#';
        const std::size_t end = peek(0) == '"' ? text_.find(closer, at_ + 1) : std::string_view::npos;
        if (end == std::string_view::npos) throw error(begin, "this raw string is never closed");
        at_ = end + closer.size();
        add(Token::Kind::literal, begin);
    }

    void read_character_or_lifetime() {
        const std::size_t begin = at_++;
        const bool is_escape = peek(0) == '\\';
        if (!is_escape && peek(std::max<std::size_t>(first_code_point(rest()).bytes, 1)) != '\'') {
            skip_name();
            return add(Token::Kind::lifetime, begin);
        }
        const std::size_t end = text_.find('\'', at_ + (is_escape ? 2 : 1));
        if (end == std::string_view::npos) throw error(begin, "this character is never closed");
        at_ = end + 1;
        add(Token::Kind::literal, begin);
    }

    void read_line_comment() {
        const std::size_t begin = at_;
        at_ = std::min(text_.find('\n', at_), text_.size());
        const std::string_view comment = trim(text_.substr(begin, at_ - begin));
        const std::string_view words = trim(comment.substr(2));
        constexpr std::string_view prefix = "rcheck:";
        if (!words.starts_with(prefix)) return;
        const std::size_t previous = file_.tokens.empty() ? 0 : file_.tokens.back().end;
        file_.directives.push_back({{begin, begin + comment.size()},
                                    trim(words.substr(prefix.size())),
                                    static_cast<std::uint32_t>(file_.tokens.size()),
                                    previous > 0 && !contains(text_.substr(previous, begin - previous), '\n')});
    }

    void skip_block_comment() {
        const std::size_t begin = at_;
        at_ = skip_comment({.block_comments = BlockComments::nested}, text_, begin);
        if (at_ == begin) throw error(begin, "this comment is never closed");
    }

    void open_bracket() {
        if (open_.size() >= limits::nesting)
            throw error(at_, fmt::format("the nesting limit is reached: brackets may be {} deep", limits::nesting));
        add(Token::Kind::open, at_++);
        open_.push_back(static_cast<std::uint32_t>(file_.tokens.size() - 1));
    }

    void close_bracket() {
        const char found = text_[at_];
        if (open_.empty()) throw error(at_, fmt::format("this '{}' closes nothing", found));
        Token& opener = file_.tokens[open_.back()];
        const char expected = std::string_view(")]}")[std::string_view("([{").find(text_[opener.begin])];
        if (found != expected) {
            throw error(at_, fmt::format("expected '{}' for the bracket on line {}, found '{}'", expected,
                                         file_.source.place({opener.begin, opener.end}).line, found));
        }
        opener.partner = static_cast<std::uint32_t>(file_.tokens.size());
        open_.pop_back();
        add(Token::Kind::close, at_++);
    }

    RustFile& file_;
    std::string_view text_;
    std::size_t at_ = 0;
    std::vector<std::uint32_t> open_;
};

}  // namespace

Error source_too_large(const std::string& name) {
    return Error(Diagnostic{
        .message = fmt::format("the size limit is reached: a Rust file may have {} MiB", RustFile::byte_limit >> 20),
        .place = {.file = name}});
}

RustFile::RustFile(Source file) : source(std::move(file)) {
    if (source.text().size() > byte_limit) throw source_too_large(source.name());
    if (const std::optional<std::size_t> offset = find_invalid_utf8(source.text()))
        throw source.error({*offset, *offset + 1}, "expected UTF-8, as Rust source must be");
    Lexer(*this).run();
    tokens.shrink_to_fit();
    lines = std::make_shared<const LineIndex>(source);
}

}  // namespace reflectdiff::access::rust
