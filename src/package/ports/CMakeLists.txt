# Static builds of the libraries that reflectdiff links, from the source packages that build_libraries.sh unpacks into
# SOURCES. Their own build files would also make programs and shared libraries, and two of them have none for CMake.
cmake_minimum_required(VERSION 3.25)
project(libraries LANGUAGES C CXX ASM)
include(CMakePackageConfigHelpers)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-w)

# Those that are only headers are the same for every system, so the installed ones are linked to.
set(include ${CMAKE_INSTALL_PREFIX}/include)
file(MAKE_DIRECTORY ${include})
foreach(name boost CLI fast_float hwy rapidjson toml++ utf8 utf8.h xxhash.h)
    file(CREATE_LINK /usr/include/${name} ${include}/${name} SYMBOLIC)
endforeach()
install(DIRECTORY /usr/share/cmake/CLI11 DESTINATION share/cmake)

# add_static_library(NAME [PACKAGE name] SOURCES pattern... HEADERS file_or_folder...)
function(add_static_library name)
    cmake_parse_arguments(PARSE_ARGV 1 given "" PACKAGE "SOURCES;HEADERS")
    foreach(list SOURCES HEADERS)
        list(TRANSFORM given_${list} PREPEND ${SOURCES}/)
    endforeach()
    file(GLOB sources ${given_SOURCES})
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PRIVATE ${include})
    file(COPY ${given_HEADERS} DESTINATION ${include})
    if(given_PACKAGE)
        install(TARGETS ${name} EXPORT ${given_PACKAGE} INCLUDES DESTINATION include)
    else()
        install(TARGETS ${name})
    endif()
endfunction()

function(install_package name)
    install(EXPORT ${name} NAMESPACE ${name}:: FILE ${name}Config.cmake DESTINATION lib/cmake/${name})
endfunction()

add_static_library(fmt PACKAGE fmt SOURCES fmtlib/src/format.cc HEADERS fmtlib/include/fmt)
install_package(fmt)

add_static_library(yaml-cpp PACKAGE yaml-cpp SOURCES yaml-cpp/src/*.cpp HEADERS yaml-cpp/include/yaml-cpp)
set_target_properties(yaml-cpp PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
install_package(yaml-cpp)

add_static_library(yaml SOURCES libyaml/src/*.c HEADERS libyaml/include/yaml.h)
target_compile_definitions(yaml PRIVATE YAML_DECLARE_STATIC
    YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5 YAML_VERSION_STRING="0.2.5")

add_static_library(zstd SOURCES libzstd/lib/common/*.c libzstd/lib/compress/*.c libzstd/lib/decompress/*.c
                   HEADERS libzstd/lib/zstd.h libzstd/lib/zstd_errors.h)
target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM ZSTD_TRACE=0)

add_static_library(z SOURCES zlib/adler32.c zlib/*compr*.c zlib/crc32.c zlib/deflate.c zlib/inf*.c zlib/trees.c zlib/zutil.c
                   HEADERS zlib/zlib.h zlib/zconf.h)

add_static_library(picosat SOURCES picosat/picosat.c)
target_compile_definitions(picosat PRIVATE NGETRUSAGE NALLSIGNALS)
file(COPY ${SOURCES}/picosat/picosat.h DESTINATION ${include}/picosat)

if(WIN32)
    set(stack_switches x86_64_ms_pe_gas.asm)
elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
    set(stack_switches arm64_aapcs_elf_gas.S)
else()
    set(stack_switches x86_64_sysv_elf_gas.S)
endif()
add_static_library(context PACKAGE Boost SOURCES boost/libs/context/src/asm/*_${stack_switches})
get_target_property(assembly context SOURCES)
set_source_files_properties(${assembly} PROPERTIES LANGUAGE ASM COMPILE_OPTIONS "-x;assembler-with-cpp")

file(WRITE ${PROJECT_BINARY_DIR}/boost_test.cpp "#include <boost/test/included/unit_test.hpp>\n")
add_library(unit_test_framework STATIC ${PROJECT_BINARY_DIR}/boost_test.cpp)
target_include_directories(unit_test_framework PRIVATE ${include})
target_compile_options(unit_test_framework PRIVATE -O0)
install(TARGETS unit_test_framework EXPORT Boost INCLUDES DESTINATION include)
install_package(Boost)
write_basic_package_version_file(BoostConfigVersion.cmake VERSION 1.74.0 COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/BoostConfigVersion.cmake DESTINATION lib/cmake/Boost)
