// A model that knows both versions of a schema makes each value twice: as the old file has it, and as a migration must
// leave it. It prints them itself, so it shares no code with the migration.
#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "base/text.hpp"
#include "reflectdiff/migrate.hpp"
#include "reflectdiff/schema.hpp"
#include "support/samples.hpp"
#include "syntax/equality.hpp"

namespace reflectdiff::test {
namespace {

enum Version : std::uint8_t { old_version, new_version };

/// A type in both versions. As a field or variant it has a name in each, which is empty where it does not exist.
struct Evolving {
    enum class Kind : std::uint8_t { number, text, list, map, structure, enumeration, unit };

    Kind kind = Kind::unit;
    std::array<std::string, 2> member_name{};
    std::array<std::string, 2> type_name{};
    std::array<bool, 2> is_option{};
    std::vector<Evolving> parts{};
};
using Kind = Evolving::Kind;

/// A value as text in each version.
using Texts = std::array<std::string, 2>;

class Evolution : public Dice {
public:
    Evolution(std::uint64_t seed, Syntax syntax)
        : Dice(seed), syntax_(syntax), rarity_(pick({3U, 8U, 40U})), root_(structure(3)) {}

    [[nodiscard]] std::string schema(Version version) const {
        std::string types;
        const std::string root = expression(root_, version, types);
        return fmt::format("root: {}\ntypes:\n{}", root, types);
    }

    Texts file() { return value(root_, "", true); }
    [[nodiscard]] const std::vector<std::string>& lasting_comments() const { return lasting_comments_; }
    [[nodiscard]] bool cannot_be_converted() const { return cannot_be_converted_; }

private:
    bool changes() { return one_in(rarity_); }
    std::string fresh(std::string_view start) { return fmt::format("{}{}", start, ++names_); }
    std::array<std::string, 2> names(std::string_view start) {
        const std::string name = fresh(start);
        return {name, changes() ? fresh(start) : name};
    }

    Evolving type(int depth) {
        Evolving made{.kind = static_cast<Kind>(below(depth > 0 ? 6 : 2))};
        if (made.kind == Kind::structure) made = structure(depth - 1);
        if (made.kind == Kind::number) made.type_name = {"u16", !changes() ? "u16" : one_in(4) ? "u8" : "i64"};
        if (made.kind == Kind::text) made.type_name = {"String", "String"};
        if (made.kind == Kind::list || made.kind == Kind::map) made.parts = {type(depth - 1)};
        if (made.kind == Kind::enumeration) made.type_name = names("Enum");
        for (std::size_t n = made.kind == Kind::enumeration ? 1 + below(3) : 0; n > 0; --n) {
            made.parts.push_back(one_in(2) ? Evolving() : type(depth - 1));
            made.parts.back().member_name = names("Case");
        }
        made.is_option[old_version] = one_in(5);
        made.is_option[new_version] = made.is_option[old_version] != changes();
        return made;
    }

    Evolving structure(int depth) {
        Evolving made{.kind = Kind::structure, .type_name = names("Struct")};
        for (std::size_t n = 1 + below(4); n > 0; --n) {
            const bool is_new = !made.parts.empty() && changes();
            made.parts.push_back(is_new ? Evolving{.kind = Kind::number, .type_name = {"u8", "u8"}} : type(depth));
            made.parts.back().member_name = names("field");
            if (is_new || (made.parts.size() > 1 && changes()))
                made.parts.back().member_name[is_new ? old_version : new_version].clear();
        }
        if (made.parts.size() > 1 && !made.parts[1].member_name[0].empty() && !made.parts[1].member_name[1].empty() &&
            changes()) {
            made.parts[0].member_name[new_version] = made.parts[1].member_name[old_version];
            made.parts[1].member_name[new_version] = made.parts[0].member_name[old_version];
        }
        return made;
    }

    static std::string expression(const Evolving& type, Version version, std::string& types) {
        const auto was = [&](const std::array<std::string, 2>& name) {
            const bool is_renamed = version == new_version && !name[0].empty() && name[0] != name[1];
            return is_renamed ? ", was: " + name[old_version] : "";
        };
        std::string text = type.type_name[version];
        if (type.kind == Kind::list || type.kind == Kind::map)
            text =
                (type.kind == Kind::list ? "Vec<" : "Map<String, ") + expression(type.parts[0], version, types) + '>';
        std::vector<std::string> members;
        for (const Evolving& part : type.parts) {
            if (part.member_name[version].empty()) continue;
            const std::string inner = part.kind == Kind::unit ? "" : '"' + expression(part, version, types) + '"';
            const std::string more =
                was(part.member_name) + (part.member_name[old_version].empty() ? ", fill: 42" : "");
            const std::string definition = more.empty()    ? (inner.empty() ? "null" : inner)
                                           : inner.empty() ? '{' + more.substr(2) + '}'
                                                           : fmt::format("{{type: {}{}}}", inner, more);
            members.push_back(fmt::format("{}: {}", part.member_name[version], definition));
        }
        if (!members.empty()) {
            types += fmt::format("  {}: {{{}: {{{}}}{}}}\n", text, type.kind == Kind::structure ? "struct" : "enum",
                                 join(members, ", "), was(type.type_name));
        }
        return type.is_option[version] ? "Option<" + text + '>' : text;
    }

    /// `lasts` is false inside a field that is dropped.
    Texts value(const Evolving& type, const std::string& indent, bool lasts) {
        const bool is_ron = syntax_ == Syntax::ron;
        if (type.is_option[old_version] && one_in(4)) {
            cannot_be_converted_ |= lasts && !type.is_option[new_version];
            return {is_ron ? "None" : "null", is_ron ? "None" : "null"};
        }
        Texts texts = bare_value(type, indent, lasts);
        for (const Version version : {old_version, new_version}) {
            if (is_ron && type.is_option[version]) texts[version] = "Some(" + texts[version] + ')';
        }
        return texts;
    }

    Texts bare_value(const Evolving& type, const std::string& indent, bool lasts) {
        if (type.kind == Kind::text) return {"\"a, b\"", "\"a, b\""};
        if (type.kind == Kind::enumeration) return variant(type.parts[below(type.parts.size())], indent, lasts);
        if (type.kind != Kind::number) return container(type, indent, lasts);
        const std::size_t number = below(300);
        cannot_be_converted_ |= lasts && number > 255 && type.type_name[new_version] == "u8";
        return {std::to_string(number), std::to_string(number)};
    }

    Texts variant(const Evolving& chosen, const std::string& indent, bool lasts) {
        const bool has_tag =
            syntax_ == Syntax::yaml && chosen.kind != Kind::enumeration && !chosen.is_option[0] && one_in(2);
        Texts texts = chosen.kind == Kind::unit ? Texts() : value(chosen, indent + "  ", lasts);
        for (const Version version : {old_version, new_version}) {
            const std::string& name = chosen.member_name[version];
            std::string& text = texts[version];
            text = chosen.kind == Kind::unit ? (syntax_ == Syntax::json ? fmt::format("\"{}\"", name) : name)
                   : syntax_ == Syntax::ron  ? fmt::format("{}({})", name, text)
                   : has_tag                 ? fmt::format("!{}{}{}", name, text.starts_with('\n') ? "" : " ", text)
                   : syntax_ == Syntax::yaml ? fmt::format("\n{}{}: {}", indent, name, text)
                                             : fmt::format("{{\"{}\": {}}}", name, text);
        }
        return texts;
    }

    Texts container(const Evolving& type, const std::string& indent, bool lasts) {
        const bool is_struct = type.kind == Kind::structure;
        const bool is_yaml = syntax_ == Syntax::yaml;
        const std::size_t size = is_struct ? type.parts.size() : below(3);
        std::array<std::vector<std::string>, 2> entries;
        for (std::size_t i = 0; i < size; ++i) {
            const Evolving& part = type.parts[is_struct ? i : 0];
            const std::string own_key = fmt::format("k{}", i);
            const Texts keys = is_struct ? part.member_name : Texts{own_key, own_key};
            const Texts texts =
                keys[0].empty() ? Texts{"", "42"} : value(part, indent + "  ", lasts && !keys[1].empty());
            const std::string comment = fmt::format("{} note {};", is_yaml ? "#" : "//", ++names_);
            if (lasts && !keys[0].empty()) lasting_comments_.push_back(comment);
            for (const Version version : {old_version, new_version}) {
                if (keys[version].empty()) continue;
                const bool has_quotes = syntax_ == Syntax::json || (syntax_ == Syntax::ron && !is_struct);
                const std::string key = type.kind == Kind::list ? (is_yaml ? "- " : "")
                                        : has_quotes            ? '"' + keys[version] + "\": "
                                                                : keys[version] + ": ";
                entries[version].push_back(fmt::format("\n{0}{1}\n{0}{2}{3}", indent, comment, key, texts[version]));
            }
        }
        const bool has_name = syntax_ == Syntax::ron && is_struct && one_in(2);
        const std::string_view brackets = type.kind == Kind::list               ? "[]"
                                          : syntax_ == Syntax::ron && is_struct ? "()"
                                                                                : "{}";
        Texts texts;
        for (const Version version : {old_version, new_version}) {
            texts[version] = is_yaml && size > 0 ? join(entries[version], "")
                                                 : fmt::format("{}{}{}{}", has_name ? type.type_name[version] : "",
                                                               brackets[0], join(entries[version], ","), brackets[1]);
        }
        return texts;
    }

    Syntax syntax_;
    unsigned rarity_;
    int names_ = 0;
    Evolving root_;
    std::vector<std::string> lasting_comments_;
    bool cannot_be_converted_ = false;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(evolution_model)

BOOST_AUTO_TEST_CASE(a_migrated_file_fits_the_new_schema_and_keeps_its_values_and_comments) {
    std::array<std::size_t, 3> outcomes{};
    for (std::uint64_t seed = 0; seed < case_count(900); ++seed) {
        const auto syntax = static_cast<Syntax>(seed % 3);
        Evolution model(seed, syntax);
        const auto [old_text, expected] = model.file();
        BOOST_TEST_INFO_SCOPE("seed " << seed << '\n'
                                      << model.schema(old_version) << model.schema(new_version) << old_text);
        const reflect::Schema from = reflect::Schema::parse(model.schema(old_version));
        const reflect::Schema to = reflect::Schema::parse(model.schema(new_version));
        const Snapshot file =
            Snapshot::parse(seed % 2 == 0 ? old_text : replace_all(old_text, "\n", "\r\n"), "old", syntax);
        const SchemaDiff changes = diff_schemas(from, to);
        BOOST_TEST(diff_schemas(to, to).changes.empty());
        if (!changes.breaks_files()) BOOST_TEST(validate(file, to).mismatches.empty());
        if (model.cannot_be_converted()) {
            BOOST_CHECK_THROW(std::ignore = migrate(file, from, to), Misfit);
            BOOST_TEST(std::ranges::count(changes.changes, SchemaChange::Effect::may_refuse, &SchemaChange::effect) >
                       0);
            ++outcomes[0];
            continue;
        }
        const Migrated result = migrate(file, from, to);
        const std::string text = result.snapshot.bytes();
        ++outcomes[result.steps.empty() ? 1 : 2];
        BOOST_TEST(validate(result.snapshot, to).mismatches.empty());
        BOOST_TEST(same_value(Document::parse(Source({}, text), syntax).root(),
                              Document::parse(Source({}, expected), syntax).root()),
                   text);
        BOOST_TEST(std::ranges::all_of(model.lasting_comments(),
                                       [&](const std::string& comment) { return contains(text, comment); }),
                   text);
        BOOST_TEST(result.steps.empty() == (text == file.bytes()));
        BOOST_TEST(migrate(result.snapshot, to, to).snapshot.bytes() == text);
    }
    BOOST_TEST(std::ranges::min(outcomes) > 0U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
