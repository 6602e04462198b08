# The programs that an earlier release wrote against its own headers, built against the installed library of today.
# This file takes the place of the top one in a copy of that release, which has no include/. CHECKOUT is today's tree.
cmake_minimum_required(VERSION 3.25)
project(earlier_release LANGUAGES CXX)

find_package(reflectdiff 1.0 REQUIRED)
find_package(Boost CONFIG REQUIRED COMPONENTS unit_test_framework)
enable_testing()

add_subdirectory(tests/examples)
add_subdirectory(tests/package/consumer consumer)

function(add_suite name)
    add_executable(${name} ${ARGN} tests/support/main.cpp)
    target_link_libraries(${name} PRIVATE reflectdiff::reflectdiff Boost::unit_test_framework fmt::fmt)
    set_target_properties(${name} PROPERTIES UNITY_BUILD ON)
    add_test(NAME ${name} COMMAND ${name})
endfunction()

foreach(folder entity storage)
    file(GLOB sources tests/${folder}/*.cpp)
    add_suite(${folder} ${sources})
    target_include_directories(${folder} PRIVATE tests src)
endforeach()

# The sandbox of these tests calls functions that are not public, so it must be today's.
file(GLOB sandbox ${CHECKOUT}/tests/support/posix/*.cpp)
add_suite(api tests/api/api_test.cpp ${CHECKOUT}/tests/support/sandbox.cpp ${CHECKOUT}/tests/support/folders.cpp ${sandbox})
target_include_directories(api PRIVATE ${CHECKOUT}/tests ${CHECKOUT}/src)
target_compile_definitions(api PRIVATE PROJECT_FOLDER="${PROJECT_SOURCE_DIR}" PROGRAM_FOLDER="${CMAKE_PREFIX_PATH}/bin")
