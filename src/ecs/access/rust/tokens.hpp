#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ecs/access/site.hpp"

/// Rust as tokens whose brackets are matched. That is enough to find items and follow calls, with no grammar, and
/// whatever is not understood can be passed over to its closing bracket.
namespace reflectdiff::access::rust {

struct Token {
    enum class Kind : std::uint8_t { word, literal, lifetime, mark, open, close };

    static constexpr std::uint32_t no_bracket = UINT32_MAX;

    Kind kind = Kind::mark;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t partner = 0;         ///< For an opening bracket, the index of the closing one.
    std::uint32_t outer = no_bracket;  ///< The index of the innermost bracket that it is in.
};

/// A line comment that starts with `rcheck:`.
struct Directive {
    Span span;
    std::string_view text;         ///< What follows the colon.
    std::uint32_t next_token = 0;  ///< The index of the token after the comment.
    bool ends_a_line_of_code = false;
};

struct RustFile {
    /// Throws if a bracket, string or comment is not closed, or a limit is passed.
    explicit RustFile(Source file);

    static constexpr std::size_t byte_limit = std::size_t{16} << 20;

    Source source;
    std::vector<Token> tokens;
    std::vector<Directive> directives;
    std::shared_ptr<const LineIndex> lines;
};

/// The error for a file that is larger than `RustFile::byte_limit`.
[[nodiscard]] Error source_too_large(const std::string& name);

/// A run of a file's tokens with balanced brackets, which is consumed from the front.
class Tokens {
public:
    using Texts = std::initializer_list<std::string_view>;

    Tokens() = default;
    explicit Tokens(const RustFile& file) : Tokens(&file, 0, static_cast<std::uint32_t>(file.tokens.size())) {}

    [[nodiscard]] bool empty() const { return at_ >= end_; }
    [[nodiscard]] std::size_t size() const { return end_ - at_; }
    [[nodiscard]] const RustFile* file() const { return file_; }
    [[nodiscard]] std::uint32_t position() const { return at_; }

    /// The text of a token; empty past the end.
    [[nodiscard]] std::string_view peek(std::size_t ahead = 0) const {
        if (at_ + ahead >= end_) return {};
        const Token& token = file_->tokens[at_ + ahead];
        return {file_->source.text().data() + token.begin, token.end - token.begin};
    }
    [[nodiscard]] bool is(std::string_view text, std::size_t ahead = 0) const { return peek(ahead) == text; }
    [[nodiscard]] bool is_any(Texts texts) const;
    [[nodiscard]] bool is_word(std::size_t ahead = 0) const { return has_kind(Token::Kind::word, ahead); }
    [[nodiscard]] bool is_group(std::size_t ahead = 0) const { return has_kind(Token::Kind::open, ahead); }
    [[nodiscard]] bool is_literal() const { return has_kind(Token::Kind::literal, 0); }
    [[nodiscard]] bool is_lifetime() const { return has_kind(Token::Kind::lifetime, 0); }
    /// Whether a token has this text, at any depth.
    [[nodiscard]] bool mentions(std::string_view text) const;

    bool take(std::string_view text) { return is(text) && (++at_, true); }
    /// Takes one token, or a bracket with all that is in it. Gives the first token's text.
    std::string_view take_any();
    /// Takes one token, even if it opens a bracket: for walks over every token.
    void step() { ++at_; }
    /// The inside of the bracket that comes next. Empty, and nothing is taken, if none does.
    Tokens take_group();
    /// The same for `<...>`.
    Tokens take_angles();
    /// What stands before the first of `stops` outside brackets.
    Tokens take_until(Texts stops);
    /// The same where `<` and `>` are brackets too, as they are in a type.
    Tokens take_type(Texts stops);
    /// The parts between the commas of a list of types, fields or parameters.
    [[nodiscard]] std::vector<Tokens> split_types() const;

    /// For a walk that has stepped into brackets: what is left inside the innermost one.
    [[nodiscard]] Tokens to_end_of_block() const;
    /// Goes on from where `other` is.
    void skip_to(const Tokens& other) { at_ = other.at_; }

    /// What has been taken since this was a copy of `start`.
    [[nodiscard]] Tokens since(const Tokens& start) const { return {file_, start.at_, at_}; }

    [[nodiscard]] DeclarationSite site() const;
    [[nodiscard]] std::string_view text() const;
    /// Without comments, line ends and trailing commas.
    [[nodiscard]] std::string on_one_line() const;

private:
    Tokens(const RustFile* file, std::uint32_t at, std::uint32_t end) : file_(file), at_(at), end_(end) {}

    [[nodiscard]] bool has_kind(Token::Kind kind, std::size_t ahead) const {
        return at_ + ahead < end_ && file_->tokens[at_ + ahead].kind == kind;
    }

    const RustFile* file_ = nullptr;
    std::uint32_t at_ = 0;
    std::uint32_t end_ = 0;
};

}  // namespace reflectdiff::access::rust
