#include <sys/xattr.h>

#include <boost/test/unit_test.hpp>

#include "base/files.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

BOOST_FIXTURE_TEST_SUITE(attributes, Sandbox)

BOOST_AUTO_TEST_CASE(extended_attributes_stay) {
    write("a", "old");
    if (::setxattr(path("a").c_str(), "user.slot", "7", 1, 0) != 0)
        return static_cast<void>(std::puts("SKIPPED: this file system has no extended attributes"));
    write_atomically(path("a"), "new");
    char slot = 0;
    ::getxattr(path("a").c_str(), "user.slot", &slot, 1);
    BOOST_TEST(slot == '7');
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
