#include <boost/test/unit_test.hpp>

#include "support/sandbox.hpp"

namespace reflectdiff::test {

BOOST_FIXTURE_TEST_SUITE(json_schemas, Sandbox)

BOOST_AUTO_TEST_CASE(each_takes_its_examples_and_refuses_bad_files) {
    // Debian's own interpreter is the one that has python3-jsonschema and python3-yaml.
    const Outcome outcome = run("/usr/bin/python3 \"$TESTDATA/../tests/schema/check_json_schemas.py\"");
    BOOST_TEST(outcome.out + outcome.err == "");
    BOOST_TEST(outcome.status == 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
