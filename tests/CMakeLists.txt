find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS unit_test_framework)

list(GET reflectdiff_platform_folders 0 system)
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp support/${system}/*.cpp)
add_library(test_support OBJECT ${support_sources})
reflectdiff_configure(test_support)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC reflectdiff::ecs fmt::fmt Boost::unit_test_framework)
# Optimising the tests' own code takes far longer than it saves.
if(NOT MSVC)
    target_compile_options(test_support PUBLIC -O0)
endif()
# In newer releases BOOST_TEST itself has a conversion that GCC warns of.
if(Boost_VERSION VERSION_GREATER 1.74.0)
    target_compile_options(test_support PUBLIC $<$<CXX_COMPILER_ID:GNU>:-Wno-conversion>)
endif()
# The tests use std::jthread, which libc++ counts as experimental before version 20.
target_compile_definitions(test_support PUBLIC _LIBCPP_ENABLE_EXPERIMENTAL)
set_source_files_properties(support/folders.cpp PROPERTIES COMPILE_DEFINITIONS
    "PROJECT_FOLDER=\"${PROJECT_SOURCE_DIR}\";PROGRAM_FOLDER=\"${PROJECT_BINARY_DIR}/bin\"")

# Each folder of *_test.cpp files is one program, test_<folder>; CTest lists its cases as <folder>/<suite>/<case>.
file(GLOB test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp ecs/*/*_test.cpp)
list(TRANSFORM test_files REPLACE "/[^/]*$" "" OUTPUT_VARIABLE paths)
list(REMOVE_DUPLICATES paths)
# The programs' tests are command lines for bash. tests/ports runs them on the programs for Windows.
if(WIN32)
    list(REMOVE_ITEM paths cli)
endif()
# Relacy switches stacks and replaces `new`, which no sanitizer can follow. What it finds is the same on every system.
find_path(REFLECTDIFF_relacy_INCLUDE_DIR relacy/context.hpp)
if(NOT REFLECTDIFF_relacy_INCLUDE_DIR OR NOT "linux" IN_LIST reflectdiff_platform_folders OR CMAKE_CROSSCOMPILING
   OR CMAKE_CXX_FLAGS_DEBUG MATCHES sanitize)
    list(REMOVE_ITEM paths ecs/weak_memory)
endif()
set(skip_marks "SKIPPED: ")
if(NOT reflectdiff_has_picosat)
    string(APPEND skip_marks "|built without PicoSAT")
endif()
foreach(path IN LISTS paths)
    cmake_path(GET path FILENAME folder)
    file(GLOB sources CONFIGURE_DEPENDS ${path}/*.cpp)
    add_executable(test_${folder} ${sources})
    reflectdiff_configure(test_${folder})
    target_link_libraries(test_${folder} PRIVATE test_support)
    set_target_properties(test_${folder} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    set(script ${CMAKE_CURRENT_BINARY_DIR}/${folder}_cases.cmake)
    configure_file(list_cases.cmake.in ${script} @ONLY)
    set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${script})
endforeach()

foreach(folder IN LISTS reflectdiff_platform_folders)
    file(GLOB sources CONFIGURE_DEPENDS platform/${folder}/*.cpp)
    target_sources(test_platform PRIVATE ${sources})
endforeach()

if(TARGET test_weak_memory)
    target_include_directories(test_weak_memory SYSTEM PRIVATE ${REFLECTDIFF_relacy_INCLUDE_DIR})
endif()

# rsim_mismatch_test.cpp calls the code that gives rsim its exit status.
if(TARGET test_cli)
    target_sources(test_cli PRIVATE ${PROJECT_SOURCE_DIR}/src/cli/rsim/options.cpp)
    target_link_libraries(test_cli PRIVATE reflectdiff_cli)
endif()

add_subdirectory(bench)
add_subdirectory(fuzz)
add_subdirectory(ports)
if(UNIX AND NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(engines)
    add_subdirectory(terminal)
endif()
