// RapidJSON's SAX reader decides what is valid. It tells where each token ends but not where it starts, so the handler
// finds the start by skipping the punctuation after the token before.
#include "syntax/json/reader.hpp"

#include <fmt/format.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include "base/json_allocator.hpp"
#include "base/text.hpp"
#include "syntax/builder.hpp"
#include "syntax/escapes.hpp"
#include "syntax/json/dialect.hpp"
#include "syntax/json/scalars.hpp"
#include "syntax/json/skim.hpp"
#include "syntax/scan.hpp"
#include "syntax/trivia.hpp"

namespace reflectdiff::json {
namespace {

constexpr unsigned parse_flags = rapidjson::kParseNumbersAsStringsFlag | rapidjson::kParseCommentsFlag |
                                 rapidjson::kParseTrailingCommasFlag | rapidjson::kParseNanAndInfFlag |
                                 rapidjson::kParseStopWhenDoneFlag;

/// RapidJSON refuses numbers beyond a double even when asked for their text. This is `text`, at the same length, with
/// those made small. Strings may change too, but stay valid; values are never taken from the copy.
std::string with_small_numbers(std::string_view text) {
    constexpr std::size_t longest_number = 300;
    std::string copy(text);
    for (std::size_t at = 0; at < copy.size(); ++at) {
        if (copy[at] == '"') {
            for (++at; at < copy.size() && copy[at] != '"'; ++at) at += copy[at] == '\\' ? 1 : 0;
        } else if (copy[at] == '/') {
            at = std::max(at + 1, skip_comment(trivia_rules, text, at)) - 1;
        } else if (const char* end = is_digit(copy[at]) ? scan::number(&copy[at]) : nullptr) {
            const auto size = static_cast<std::size_t>(end - &copy[at]);
            const bool risky = size > longest_number || text.substr(at, size).find_first_of("eE") != std::string::npos;
            if (risky) copy.replace(at, size, "0." + std::string(size - 2, '0'));
            at += size - 1;
        }
    }
    return copy;
}

class Parser : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Parser> {
public:
    /// Reads `judged`, which is `text` or a stand-in for it.
    Parser(std::string_view text, std::string_view judged, Arena& arena, bool fold)
        : text_(text), stream_(judged.data(), judged.size()), arena_(arena), builder_(Syntax::json, arena, fold) {}

    /// Reads every top-level value. Returns false if a number was too large for RapidJSON.
    bool read_values() {
        for (std::size_t next = next_value(); next < text_.size(); next = next_value()) {
            if (done_ > 0 && (!contains(text_.substr(done_, next - done_), '\n') || contains(",:]}", text_[next]))) {
                throw expected("the end of the file", next);
            }
            const rapidjson::ParseResult result = reader_.Parse<parse_flags>(stream_, *this);
            if (result.Code() == rapidjson::kParseErrorNumberTooBig) return false;
            if (result.IsError()) throw explain(result.Code(), result.Offset());
        }
        return true;
    }

    [[nodiscard]] std::span<const Node> values() const { return builder_.siblings(); }

    // NOLINTBEGIN(readability-identifier-naming): RapidJSON calls these by name.
    bool Default() {
        builder_.add(scalar_node(take_token(), arena_));
        return true;
    }
    bool RawNumber(const char* /*text*/, rapidjson::SizeType /*size*/, bool /*copy*/) {
        const std::string_view token = take_token();
        const std::string_view word = token.substr(token[0] == '-' ? 1 : 0);
        // RapidJSON also lets `NInf` and `NaN.5` through.
        if (!is_digit(word[0]) && word != "NaN" && word != "Inf" && word != "Infinity") {
            throw expected("a value", done_ - token.size());
        }
        builder_.add(scalar_node(token, arena_));
        return true;
    }
    bool StartObject() { return StartArray(); }
    bool StartArray() {
        builder_.open(take_token().data());
        return true;
    }
    bool EndObject(rapidjson::SizeType /*count*/) { return close(Shape::map); }
    bool EndArray(rapidjson::SizeType /*count*/) { return close(Shape::list); }
    // NOLINTEND(readability-identifier-naming)

private:
    [[nodiscard]] std::size_t next_value() const {
        const std::size_t next = skip_trivia(trivia_rules, text_, done_);
        const std::string_view trivia = text_.substr(done_, next - done_);
        refuse_bare_carriage_return_in_comment(trivia_rules, trivia);
        // RapidJSON refuses one in the comments that it reads itself, which an edit may turn this one into.
        if (contains(trivia, '\0')) throw expected("the text of a comment", done_ + trivia.find('\0'));
        return next;
    }

    [[nodiscard]] std::size_t next_token() const {
        std::size_t at = done_;
        while (at < text_.size()) {
            if (const char c = text_[at]; c == ',' || c == ':' || is_blank(c)) {
                ++at;
            } else if (const std::size_t end = c == '/' ? skip_comment(trivia_rules, text_, at) : at; end > at) {
                refuse_bare_carriage_return_in_comment(trivia_rules, text_.substr(at, end - at));
                at = end;
            } else {
                break;
            }
        }
        return at;
    }

    std::string_view take_token() {
        const std::size_t begin = next_token();
        done_ = stream_.Tell();
        return {text_.data() + begin, done_ - begin};
    }

    /// After a trailing comma RapidJSON calls before it has taken the bracket, so its position is no use here.
    bool close(Shape shape) {
        done_ = next_token() + 1;
        builder_.close(shape, Form::bracketed, text_.data() + done_);
        return true;
    }

    [[nodiscard]] SyntaxFault expected(std::string_view what, std::size_t at) const {
        const char* const where = text_.data() + at;
        return {where, fmt::format("expected {}, {}", what, found_at(where, text_.data() + text_.size())),
                at == text_.size() ? "the file seems to be cut off" : ""};
    }

    /// RapidJSON's offsets inside a string are unreliable, so this looks again.
    [[nodiscard]] SyntaxFault explain_string() const {
        std::size_t at = next_token() + 1;
        while (at < text_.size() && static_cast<unsigned char>(text_[at]) >= ' ') {
            const char* const end = text_[at] == '\\' ? read_escape(&text_[at], nullptr) : &text_[at] + 1;
            if (!end && is_surrogate_escape(&text_[at])) return half_a_pair(&text_[at]);
            if (!end) return {&text_[at], R"(expected an escape such as \n, \\ or \u00e9, found an invalid one)"};
            at = static_cast<std::size_t>(end - text_.data());
        }
        return expected("the string's closing quote", std::min(at, text_.size()));
    }

    [[nodiscard]] SyntaxFault explain(rapidjson::ParseErrorCode code, std::size_t at) const {
        switch (code) {
            case rapidjson::kParseErrorObjectMissName: return expected("a key in double quotes", at);
            case rapidjson::kParseErrorObjectMissColon: return expected("':' after the key", at);
            case rapidjson::kParseErrorObjectMissCommaOrCurlyBracket: return expected("',' or '}'", at);
            case rapidjson::kParseErrorArrayMissCommaOrSquareBracket: return expected("',' or ']'", at);
            case rapidjson::kParseErrorNumberMissFraction:
            case rapidjson::kParseErrorNumberMissExponent: return expected("a digit", at);
            case rapidjson::kParseErrorStringUnicodeEscapeInvalidHex:
            case rapidjson::kParseErrorStringUnicodeSurrogateInvalid:
            case rapidjson::kParseErrorStringEscapeInvalid:
            case rapidjson::kParseErrorStringMissQuotationMark:
            case rapidjson::kParseErrorStringInvalidEncoding: return explain_string();
            case rapidjson::kParseErrorUnspecificSyntaxError: return expected("a whole comment", next_token());
            default: return expected("a value", std::min(at, next_token()));
        }
    }

    std::string_view text_;
    rapidjson::MemoryStream stream_;
    rapidjson::GenericReader<rapidjson::UTF8<>, rapidjson::UTF8<>, JsonAllocator> reader_;
    Arena& arena_;
    NodeBuilder builder_;
    std::size_t done_ = 0;  ///< The end of the last token.
};

Node parse_text(std::string_view text, Arena& arena, bool fold) {
    if (Parser parser(text, text, arena, fold); parser.read_values()) {
        return make_root(Syntax::json, text, parser.values(), arena);
    }
    const std::string judged = with_small_numbers(text);
    Parser parser(text, judged, arena, fold);
    if (!parser.read_values()) throw SyntaxFault{text.data(), "expected JSON, found a malformed number"};
    return make_root(Syntax::json, text, parser.values(), arena);
}

}  // namespace

Node read(std::string_view body, Arena& arena, Folds* folds) {
    if (const std::optional<Node> root = folds ? skim(body, arena, *folds) : std::nullopt) return *root;
    if (const auto bad = find_invalid_utf8(body)) throw SyntaxFault{body.data() + *bad, "invalid UTF-8"};
    return parse_text(body, arena, folds != nullptr);
}

Node unfold(std::string_view source, Arena& arena) {
    const std::optional<Node> node = skim_folded(source, arena);
    return node ? *node : parse_text(source, arena, false);
}

}  // namespace reflectdiff::json
