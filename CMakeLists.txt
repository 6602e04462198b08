cmake_minimum_required(VERSION 3.25)
project(reflectdiff VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "Structural diff, patch and merge for JSON, YAML and RON game state")

option(REFLECTDIFF_PROGRAMS "Build the five programs" ${PROJECT_IS_TOP_LEVEL})
option(REFLECTDIFF_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(REFLECTDIFF_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(REFLECTDIFF_STATIC_RDIFF "Link the libraries into rdiff and give it its own allocation, for speed" OFF)
option(REFLECTDIFF_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# Compiling each folder as one unit takes about half the time.
if(NOT DEFINED CMAKE_UNITY_BUILD)
    set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(RapidJSON REQUIRED)
find_package(yaml-cpp REQUIRED)
find_path(REFLECTDIFF_xxhash_INCLUDE_DIR xxhash.h REQUIRED)
include(src/package/c_libraries.cmake)
if(reflectdiff_missing)
    message(FATAL_ERROR "${reflectdiff_missing}")
endif()

if(REFLECTDIFF_INSTALL)
    include(GNUInstallDirs)
    set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
        OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
endif()

# Gives a target the project's warnings and private include path. In a unity build each folder is one unit.
function(reflectdiff_configure target)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_include_directories(${target} SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIRS})
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                           -Wno-missing-field-initializers $<$<BOOL:${REFLECTDIFF_WERROR}>:-Werror>
                           # GCC 12 sees faults that cannot happen in std::string and std::optional (bugs 105329, 80635).
                           $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

add_subdirectory(src)
if(REFLECTDIFF_PROGRAMS)
    add_subdirectory(man)
endif()
if(REFLECTDIFF_INSTALL)
    add_subdirectory(src/package)
endif()
if(REFLECTDIFF_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(tests/examples)
    if(REFLECTDIFF_INSTALL AND REFLECTDIFF_PROGRAMS)
        add_subdirectory(tests/package)
    endif()
endif()
