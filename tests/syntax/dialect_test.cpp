#include "syntax/unity/dialect.hpp"

#include <boost/test/unit_test.hpp>

#include "syntax/document.hpp"
#include "syntax/edit/revise.hpp"
#include "syntax/equality.hpp"

namespace reflectdiff {

BOOST_AUTO_TEST_SUITE(dialects)

BOOST_AUTO_TEST_CASE(each_dialect_stands_in_the_registry_where_its_id_says) {
    for (const Syntax syntax : all_syntaxes()) {
        BOOST_CHECK(syntax_named(name_of(syntax)) == syntax);
        for (unsigned variety = 0; variety < DialectId::most_varieties; ++variety) {
            const Dialect* dialect = dialect_registry[static_cast<std::size_t>(syntax)][variety];
            if (!dialect) continue;
            BOOST_CHECK(dialect->id.syntax() == syntax);
            BOOST_TEST(dialect->id.variety() == variety);
            BOOST_TEST(dialect->name == name_of(syntax));
        }
    }
    BOOST_TEST(syntax_names() == std::vector<std::string>({"json", "yaml", "ron"}), boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(yaml_with_object_headers_is_unitys) {
    const auto dialect_reading = [](const char* text) { return &Document::parse(Source("file", text)).dialect(); };
    BOOST_TEST(dialect_reading("%YAML 1.1\n--- !u!1 &5 stripped\nGameObject: {}\n") == &unity::dialect);
    BOOST_TEST(dialect_reading("--- !box &5\nw: 1\n") == &yaml::dialect);
    BOOST_TEST(dialect_reading("note: '--- !u!1 &5'\n") == &yaml::dialect);
}

BOOST_AUTO_TEST_CASE(an_object_keeps_its_header_in_a_file_that_had_none) {
    const Document scene = Document::parse(Source("scene", "--- !u!4 &7 stripped\nTransform:\n  x: 1\n"));
    const Document plain = Document::parse(Source("plain.yaml", "a: 1\n---\nb: 2\n"));
    const Revision revision{.additions = {{.gap = 1, .value = {scene.root().value(0)}}}};
    BOOST_TEST(revise(plain, true, revision).source().text() ==
               "a: 1\n--- !u!4 &7 stripped\nTransform:\n  x: 1\n---\nb: 2\n");
}

// Patches store these hashes. The numbers are the ones that release 1.0.0 gives.
BOOST_AUTO_TEST_CASE(the_hash_of_each_shape_stays_as_it_was_released) {
    const auto hash_of = [](const char* text) { return hash_value(Document::parse(Source("file.json", text)).root()); };
    BOOST_TEST(hash_of("") == 0x2D06800538D394C2U);
    BOOST_TEST(hash_of("null") == 0xB785B6EC423C44E2U);
    BOOST_TEST(hash_of("true") == 0x40BBD512750B762BU);
    BOOST_TEST(hash_of("1.50") == 0x3D006AFFBF7F50F1U);
    BOOST_TEST(hash_of(R"("hp")") == 0x286D14FE3F8C827BU);
    BOOST_TEST(hash_of("[1, 2]") == 0xB70F856130B74565U);
    BOOST_TEST(hash_of(R"({"hp": 3})") == 0xDCA3B3BF1B934468U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff
