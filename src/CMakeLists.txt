file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER core_sources EXCLUDE REGEX "^(cli|ecs|base/platform/[^/]*)/")
foreach(folder vector ${reflectdiff_platform_folders})
    file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} base/platform/${folder}/*.cpp)
    list(APPEND core_sources ${sources})
endforeach()
file(GLOB_RECURSE ecs_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ecs/*.cpp)
if(reflectdiff_has_picosat)
    list(FILTER ecs_sources EXCLUDE REGEX "_without_picosat")
else()
    list(FILTER ecs_sources EXCLUDE REGEX "_with_picosat")
endif()

if(MINGW)
    add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:SHELL:-include base/platform/windows/explicit_paths.hpp>")
endif()

# Writes `output` from `template`, in which @entries@ stands for the name and the text of each YAML file in `folder`.
function(reflectdiff_embed folder template output)
    file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.yaml)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
    set(entries "")
    foreach(file IN LISTS files)
        cmake_path(GET file STEM LAST_ONLY name)
        file(READ ${file} text)
        # MSVC takes 16 kB in one literal, so each line is one.
        string(REPLACE "\n" "\n)preset\" R\"preset(" text "${text}")
        string(APPEND entries "{\"${name}\", R\"preset(${text})preset\"},\n")
    endforeach()
    configure_file(${template} ${output} @ONLY)
endfunction()

# The presets and the tables of the engine's facts are compiled in, so that the programs work wherever they are copied.
reflectdiff_embed(schemas schema/builtin_presets.cpp.in schema/builtin_presets.cpp)
reflectdiff_embed(schemas/engine ecs/access/manifest/engine_tables.cpp.in ecs/engine_tables.cpp)

# Adds a static library that users link as reflectdiff::NAME.
function(reflectdiff_add_library target name)
    add_library(${target} STATIC ${ARGN})
    add_library(reflectdiff::${name} ALIAS ${target})
    # Fit to go into a game's plug-in. With its symbols hidden the code is as quick as a program's, and two plug-ins may
    # each hold another release.
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name}
        POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    # REFLECTDIFF_DESCRIBE needs the standard's preprocessor.
    target_compile_options(${target} PUBLIC $<$<CXX_COMPILER_ID:MSVC>:/Zc:preprocessor>)
    target_link_libraries(${target} PUBLIC Threads::Threads)
endfunction()

set(core_dependencies fmt::fmt ${reflectdiff_yaml_cpp} reflectdiff::yaml reflectdiff::zstd reflectdiff::z)
# Only rsim's code uses Boost.Context, and no public header leads there, so a user of the installed library needs none.
set(ecs_dependencies $<BUILD_INTERFACE:Boost::context>)
if(reflectdiff_has_picosat)
    list(APPEND ecs_dependencies reflectdiff::picosat)
endif()

# Diff, patch and merge.
reflectdiff_add_library(reflectdiff_core core ${core_sources} ${CMAKE_CURRENT_BINARY_DIR}/schema/builtin_presets.cpp)
reflectdiff_configure(reflectdiff_core)
target_include_directories(reflectdiff_core SYSTEM PRIVATE
    ${REFLECTDIFF_xxhash_INCLUDE_DIR} ${REFLECTDIFF_utf8cpp_INCLUDE_DIR} ${REFLECTDIFF_highway_INCLUDE_DIR}
    ${REFLECTDIFF_fast_float_INCLUDE_DIR})
target_link_libraries(reflectdiff_core PRIVATE ${core_dependencies})

# Access checks, storages, allocators and simulations.
reflectdiff_add_library(reflectdiff_ecs ecs ${ecs_sources} ${CMAKE_CURRENT_BINARY_DIR}/ecs/engine_tables.cpp)
reflectdiff_configure(reflectdiff_ecs)
# One file compiles toml++ from its headers, so a user of the installed library needs none.
find_path(REFLECTDIFF_tomlplusplus_INCLUDE_DIR toml++/toml.h REQUIRED)
target_include_directories(reflectdiff_ecs SYSTEM PRIVATE ${REFLECTDIFF_tomlplusplus_INCLUDE_DIR})
target_link_libraries(reflectdiff_ecs PUBLIC reflectdiff_core PRIVATE ${core_dependencies} ${ecs_dependencies})

# Both halves in one archive, libreflectdiff.a, which a project without CMake can link by that one name.
reflectdiff_add_library(reflectdiff reflectdiff $<TARGET_OBJECTS:reflectdiff_core> $<TARGET_OBJECTS:reflectdiff_ecs>)
target_link_libraries(reflectdiff PRIVATE ${core_dependencies} ${ecs_dependencies})

if(REFLECTDIFF_PROGRAMS)
    add_subdirectory(cli)
endif()
