#include <filesystem>
#include <fstream>
#include <iterator>

#include <boost/test/unit_test.hpp>

#include "fuzz/targets.hpp"
#include "support/folders.hpp"

namespace reflectdiff::fuzz {

BOOST_AUTO_TEST_SUITE(replay)

BOOST_AUTO_TEST_CASE(no_kept_input_shows_a_fault) {
    for (const Target& target : targets) {
        std::size_t count = 0;
        for (const auto& file :
             std::filesystem::directory_iterator(test::project_folder() / "tests/fuzz/inputs" / target.name)) {
            std::ifstream stream(file.path(), std::ios::binary);
            const std::string input(std::istreambuf_iterator<char>(stream), {});
            const Fault fault = find_fault(target, input).value_or(Fault());
            BOOST_TEST(fault.property.empty(), file.path() << ": " << fault.property << '\n' << fault.evidence);
            ++count;
        }
        BOOST_TEST(count > 0U, target.name << " has no inputs");
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::fuzz
