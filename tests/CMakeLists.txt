find_package(Boost 1.74 REQUIRED COMPONENTS unit_test_framework)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support OBJECT ${support_sources})
reflectdiff_configure(test_support)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC reflectdiff::ecs fmt::fmt Boost::unit_test_framework)
# With sanitizers, optimising the tests' own code takes far longer than it saves.
target_compile_options(test_support PUBLIC $<$<CONFIG:Debug>:-O0>)
set_source_files_properties(support/folders.cpp PROPERTIES COMPILE_DEFINITIONS
    "PROJECT_FOLDER=\"${PROJECT_SOURCE_DIR}\";PROGRAM_FOLDER=\"${PROJECT_BINARY_DIR}/bin\"")

# Each folder of *_test.cpp files is one program, test_<folder>; CTest lists its cases as <folder>/<suite>/<case>.
file(GLOB test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp ecs/*/*_test.cpp)
list(TRANSFORM test_files REPLACE "/[^/]*$" "" OUTPUT_VARIABLE paths)
list(REMOVE_DUPLICATES paths)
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

# rsim_mismatch_test.cpp calls the code that gives rsim its exit status.
target_sources(test_cli PRIVATE ${PROJECT_SOURCE_DIR}/src/cli/rsim/options.cpp)
target_link_libraries(test_cli PRIVATE reflectdiff_cli)

add_subdirectory(bench)
add_subdirectory(engines)
add_subdirectory(fuzz)
add_subdirectory(terminal)
