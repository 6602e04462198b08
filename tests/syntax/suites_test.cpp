#include <boost/test/unit_test.hpp>

#include "support/folders.hpp"
#include "support/reading.hpp"
#include "syntax/equality.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(conformance)

BOOST_AUTO_TEST_CASE(every_json_file_that_must_be_accepted_is) {
    const auto corpus = corpus_or_skip();
    if (!corpus) return;
    int count = 0;
    for (const auto& file : std::filesystem::directory_iterator(*corpus / "suites/json/test_parsing")) {
        if (!file.path().filename().string().starts_with("y_")) continue;
        BOOST_TEST_INFO(file.path());
        const Document parsed = Document::parse(Source::open(file));
        const Document skimmed = Document::parse(parsed.source(), Syntax::json, Folding::always);
        BOOST_TEST((parsed.syntax() == Syntax::json && to_json(parsed.root()) == to_json(skimmed.root())));
        ++count;
    }
    BOOST_TEST(count == 95);
}

BOOST_AUTO_TEST_CASE(no_yaml_case_is_misread_and_few_are_refused) {
    const auto corpus = corpus_or_skip();
    if (!corpus) return;
    int count = 0;
    int refused = 0;
    for (const auto& folder : std::filesystem::directory_iterator(*corpus / "suites/yaml")) {
        if (!folder.is_directory()) continue;
        ++count;
        const Document expected = Document::parse(Source::open(folder.path() / "in.json"), Syntax::json);
        try {
            const Document found = Document::parse(Source::open(folder.path() / "in.yaml"));
            BOOST_TEST(same_value(found.stream(), expected.stream()), folder.path() << ": " << to_json(found.stream()));
        } catch (const Error& error) {
            ++refused;
            BOOST_TEST_MESSAGE(error.what());
            const Diagnostic& fault = error.diagnostics()[0];
            BOOST_TEST((fault.place.line > 0 && fault.message.starts_with("expected ")), error.what());
        }
    }
    BOOST_TEST(count == 279);
    BOOST_TEST(refused <= 45);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
