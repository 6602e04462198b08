#pragma once

#include "reflectdiff/describe/bridge.hpp"
#include "syntax/document.hpp"

namespace reflectdiff::describe_detail {

/// Writes an object as compact JSON, the form in which the rest of the library meets it. Nobody sees this text, and
/// writing and reading it are most of the cost of a small diff. So it does not go through JsonWriter, and where its
/// tokens were noted, it needs no reader either.
class ObjectText final : public Writer {
public:
    enum class Tokens : std::uint8_t { noted, forgotten };

    explicit ObjectText(Tokens tokens = Tokens::forgotten) : notes_tokens_(tokens == Tokens::noted) {}

    void begin_map() override { open('{', Shape::map); }
    void key(std::string_view name) override;
    void end_map() override { close('}'); }
    void begin_list() override { open('[', Shape::list); }
    void end_list() override { close(']'); }
    void null() override { scalar("null", Shape::null); }
    void boolean(bool value) override { scalar(value ? "true" : "false", Shape::boolean); }
    void number(std::int64_t value) override;
    void number(std::uint64_t value) override;
    void number(float value) override;
    void number(double value) override;
    void string(std::string_view text) override;

    /// After either of these the writer is spent. `name` is what messages call the object.
    [[nodiscard]] Document parse(std::string name);
    /// The same with nothing folded.
    [[nodiscard]] Document build_nodes(std::string name);

private:
    /// A scalar or an opening bracket; a closing one is `absent`.
    struct Token {
        std::uint32_t begin;
        std::uint32_t end;
        Shape shape;
    };

    /// Makes room for a token of at most `bytes` and the comma after it, and returns where it starts.
    char* begin_token(std::size_t bytes);
    void end_token(char* end, Shape shape);
    void scalar(std::string_view text, Shape shape);
    void open(char bracket, Shape shape);
    void close(char bracket);
    [[nodiscard]] Source take_source(std::string name);

    /// Each value is followed by a comma, which a closing bracket or a colon then takes the place of.
    std::string text_;
    std::size_t size_ = 0;  ///< How much of `text_` is in use.
    bool notes_tokens_;
    bool has_escapes_ = false;
    std::vector<Token> tokens_;
};

[[nodiscard]] Document document_of(const WriteObject& object, std::string name = "<object>");

}  // namespace reflectdiff::describe_detail
