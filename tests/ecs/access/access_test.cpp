#include "ecs/access/access.hpp"

#include <boost/test/unit_test.hpp>

namespace reflectdiff::access {

BOOST_AUTO_TEST_SUITE(component_sets)

/// Bits 0 to 2 stand for three components, and bit 3 for all the others.
ComponentSet from_bits(unsigned bits) {
    const bool finite = (bits & 8U) == 0;
    std::vector<ComponentId> listed;
    for (unsigned bit = 0; bit < 3; ++bit) {
        if (((bits >> bit & 1U) != 0) == finite) listed.push_back(ComponentId{bit});
    }
    return finite ? ComponentSet(listed) : ComponentSet(listed).complement();
}

BOOST_AUTO_TEST_CASE(every_operation_agrees_with_bit_masks) {
    for (unsigned a = 0; a < 16; ++a) {
        for (unsigned b = 0; b < 16; ++b) {
            BOOST_TEST(((from_bits(a) & from_bits(b)) == from_bits(a & b)));
            BOOST_TEST(((from_bits(a) | from_bits(b)) == from_bits(a | b)));
            BOOST_TEST(((from_bits(a) - from_bits(b)) == from_bits(a & ~b)));
            BOOST_TEST(from_bits(a).meets(from_bits(b)) == ((a & b) != 0));
        }
    }
}

BOOST_AUTO_TEST_CASE(only_a_write_clashes) {
    const ComponentSet position{ComponentId{0}};
    const Access reader = Access().read(ComponentSet::everything());
    const Access writer = Access().write(position);
    BOOST_TEST(!clashes(reader, reader));
    BOOST_TEST(clashes(writer, writer));
    BOOST_TEST((clash(reader, writer) == position));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::access
