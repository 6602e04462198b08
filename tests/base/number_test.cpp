#include "base/number.hpp"

#include <cmath>
#include <random>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(numbers)

std::string canonical(std::string_view number) {
    std::string scratch;
    return std::string(canonical_number(number, scratch));
}

BOOST_AUTO_TEST_CASE(equal_numbers_share_one_spelling) {
    for (const char* number : {"1.5", "1.50", "15e-1", "0.15E+1", "150000e-5"}) BOOST_TEST(canonical(number) == "1.5");
    BOOST_TEST(canonical("1e3") == "1000");
    BOOST_TEST(canonical("100.0") == "100");
    BOOST_TEST(canonical("-0.0") == "-0");
    BOOST_TEST(canonical("0e400") == "0");
    BOOST_TEST(canonical("10e99999999999999999999") == "1e100000000000000000000");
}

BOOST_AUTO_TEST_CASE(no_digit_is_lost_to_a_double) {
    BOOST_TEST(!same_number("9007199254740993", "9007199254740992"));
    BOOST_TEST(!same_number("0.1", "0.10000000000000000001"));
    BOOST_TEST(!same_number("1e400", "2e400"));
    BOOST_TEST(!same_number("0.0", "-0.0"));
    BOOST_TEST(same_number("NaN", "NaN"));
}

BOOST_AUTO_TEST_CASE(moving_the_point_into_the_exponent_keeps_the_value) {
    std::mt19937 random(1);
    for (int round = 0; round < 2000; ++round) {
        const std::string digits = std::to_string(random() + 1ULL);
        const std::size_t zeros = random() % 80;
        const std::string large = digits + std::string(zeros, '0');
        const std::string small = "0." + std::string(zeros, '0') + digits;
        BOOST_TEST_REQUIRE(same_number(large, fmt::format("0.{}0e{}", digits, large.size())), large);
        BOOST_TEST_REQUIRE(same_number(small, fmt::format("{}e-{}", digits, zeros + digits.size())), small);
        BOOST_TEST_REQUIRE(!same_number(large, large + "0"), large);
    }
}

BOOST_AUTO_TEST_CASE(tolerance_agrees_with_integer_arithmetic_at_the_boundary) {
    for (int a = -15; a <= 15; ++a) {
        for (int b = -15; b <= 15; ++b) {
            for (const int limit : {0, 1, 3, 7}) {
                const auto tenths = [](int count) { return fmt::format("{}e-1", count); };
                BOOST_TEST_REQUIRE(within_tolerance(tenths(a), tenths(b), tenths(limit)) == (std::abs(a - b) <= limit));
            }
        }
    }
    BOOST_TEST(!within_tolerance("9007199254740993", "9007199254740992", "0.5"));
    BOOST_TEST(!within_tolerance("NaN", "1", "1e300"));
}

BOOST_AUTO_TEST_CASE(integer_ranges_are_exact) {
    BOOST_TEST(fits_integer("255", 8, false));
    BOOST_TEST(fits_integer("2.55e2", 8, false));
    BOOST_TEST(!fits_integer("256", 8, false));
    BOOST_TEST(!fits_integer("-1", 8, false));
    BOOST_TEST(!fits_integer("1.5", 8, false));
    BOOST_TEST(fits_integer("-128", 8, true));
    BOOST_TEST(!fits_integer("128", 8, true));
    BOOST_TEST(fits_integer("127", 8, true));
    BOOST_TEST(!fits_integer("-129", 8, true));
    BOOST_TEST(fits_integer("-0", 8, false));
    BOOST_TEST(fits_integer("-9223372036854775808", 64, true));
    BOOST_TEST(!fits_integer("9223372036854775808", 64, true));
    BOOST_TEST(!fits_integer("1e40", 128, false));
    BOOST_TEST(fits_integer("340282366920938463463374607431768211455", 128, false));
    BOOST_TEST(!fits_integer("340282366920938463463374607431768211456", 128, false));
}

BOOST_AUTO_TEST_CASE(a_float_overflows_to_infinity_and_underflows_to_zero) {
    BOOST_TEST(std::isinf(to_double("1e400")));
    BOOST_TEST(std::isinf(to_float("1e39")));
    BOOST_TEST(to_double("1e-400") == 0.0);
    BOOST_TEST(to_double("1e-99999999999999999999999") == 0.0);
    BOOST_TEST(to_float("0.10000000149011612") == 0.1F);
}

BOOST_AUTO_TEST_CASE(looser_spellings_become_json) {
    BOOST_TEST(respell_decimal("+.5").value() == "0.5");
    BOOST_TEST(respell_decimal("007.").value() == "7.0");
    for (const char* bad : {"", ".", "-", "1e", "1.2.3", "e5"}) BOOST_TEST(!respell_decimal(bad), bad);
    BOOST_TEST(respell_digits("FFFFFFFFFFFFFFFFF", 16).value() == "295147905179352825855");
    BOOST_TEST(!respell_digits("8", 8));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
