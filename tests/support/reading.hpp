#pragma once

#include <string>

#include "base/text.hpp"
#include "schema/loader.hpp"
#include "support/samples.hpp"
#include "support/sandbox.hpp"
#include "syntax/document.hpp"
#include "syntax/to_json.hpp"

/// What the tests of the readers and of schemas share.
namespace reflectdiff::test {

/// `text` as the file `a`, `a.json`, `a.yaml` or `a.ron`.
inline Document document_of(std::string text, std::optional<Syntax> syntax = {}, Folding folding = Folding::automatic) {
    const std::string name = syntax ? "a." + std::string(name_of(*syntax)) : "a";
    return Document::parse(Source(name, std::move(text)), syntax, folding);
}

/// The file's value as JSON, or else the first line of its error.
inline std::string read_or_refuse(std::string text, std::optional<Syntax> syntax = {}) {
    try {
        return to_json(document_of(std::move(text), syntax).root());
    } catch (const Error& error) {
        return error.what();
    }
}

inline std::shared_ptr<Reflector> reflector_of(std::string schema, const LoadOptions& options = {}) {
    return load_schema(Config::parse(Source("s.yaml", std::move(schema))), options);
}

/// Seeded texts for the readers: odd spellings, repeated keys and damage, which a Sample does not have.
class TextDice : public Dice {
public:
    using Dice::Dice;

    std::string one_of(std::initializer_list<std::string_view> texts) { return std::string(pick(texts)); }

    /// `text` with a few characters dropped, or replaced by or preceded by some of `pieces`.
    std::string mutate(std::string text, std::initializer_list<std::string_view> pieces) {
        for (std::size_t edits = below(3); edits > 0; --edits) {
            const std::size_t at = first_characters(text, below(text.size() + 1)).size();
            const std::size_t dropped = first_characters(std::string_view(text).substr(at), below(2)).size();
            text.replace(at, dropped, below(4) == 0 ? "" : one_of(pieces));
        }
        return text;
    }

    /// A value in that syntax; YAML is in flow style. Few names are used, so that maps resemble each other.
    std::string value(Syntax syntax, std::size_t depth) {
        if (depth == 0 || below(4) == 0) return scalar(syntax);
        const std::size_t form = below(syntax == Syntax::ron ? 5 : 2);
        const bool has_keys = form == 1 || form == 2;
        std::vector<std::string> entries(form == 4 ? 1 : below(5));
        for (std::string& entry : entries) {
            if (has_keys) entry = (form == 2 ? one_of({"id", "name", "x", "r#a.b"}) : key(syntax)) + ": ";
            entry += value(syntax, depth - 1);
        }
        const std::string inside = join(entries, one_of({", ", ",\n "}));
        if (form == 4) return "Some(" + inside + ')';
        if (form > 1) return one_of({"", "", "Hit", "Move"}) + '(' + inside + ')';
        return (syntax == Syntax::yaml && below(8) == 0 ? "!Tag " : "") +
               (has_keys ? '{' + inside + '}' : '[' + inside + ']');
    }

private:
    std::string scalar(Syntax syntax) {
        if (syntax == Syntax::ron && below(3) == 0)
            return one_of({"Idle", "Hit", "'c'", "b\"a\"", "0x1F", "1..3", "-inf", "r#\"a\"#"});
        if (syntax == Syntax::yaml && below(3) == 0) return one_of({"007", "word", "0x1F", "0123e999", ".nan", "'1'"});
        return one_of({"0", "7", "-12", "1.5", "2e3", "1e999", "18446744073709551615", "true", R"("")", R"("Idle")",
                       R"("é\n")", R"("a longer string, to fill 16 bytes")", syntax == Syntax::ron ? "None" : "null"});
    }

    std::string key(Syntax syntax) {
        if (syntax != Syntax::json && below(8) == 0) return one_of({"3", "true", "[1]"});
        return '"' +
               one_of({"id", "name", "children", "entities", "parent", "Hit", "Idle", "a::B", "a::C<u8, 2>", "1", "",
                       "<<", "type", "null"}) +
               '"';
    }
};

}  // namespace reflectdiff::test
