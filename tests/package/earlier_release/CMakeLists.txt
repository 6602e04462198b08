# The programs that an earlier release wrote against its own headers, built against the installed library of today.
# This file takes the place of the top one in a copy of that release, which has no include/. CHECKOUT is today's tree.
cmake_minimum_required(VERSION 3.25)
project(earlier_release LANGUAGES CXX)

find_package(reflectdiff 1.0 REQUIRED)
find_package(Boost CONFIG REQUIRED COMPONENTS unit_test_framework)
enable_testing()

add_subdirectory(tests/examples)
add_subdirectory(tests/package/consumer consumer)

# The tests' sandbox calls functions that are not public, so it must be today's.
set(support ${CHECKOUT}/tests/support)
file(GLOB tests tests/api/*.cpp tests/entity/*.cpp tests/storage/*.cpp)
add_executable(api_tests ${tests} ${support}/main.cpp ${support}/sandbox.cpp ${support}/folders.cpp ${support}/posix/shell.cpp)
target_include_directories(api_tests PRIVATE ${CHECKOUT}/tests ${CHECKOUT}/src tests src)
target_compile_definitions(api_tests PRIVATE PROJECT_FOLDER="${PROJECT_SOURCE_DIR}" PROGRAM_FOLDER="${CMAKE_PREFIX_PATH}/bin")
target_link_libraries(api_tests PRIVATE reflectdiff::reflectdiff Boost::unit_test_framework fmt::fmt)
add_test(NAME api_tests COMMAND api_tests)
