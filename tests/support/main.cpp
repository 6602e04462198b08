#define BOOST_TEST_MODULE reflectdiff
#include <boost/test/unit_test.hpp>
