file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER core_sources EXCLUDE REGEX "^(cli|ecs)/")
file(GLOB_RECURSE ecs_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ecs/*.cpp)

# The presets are compiled in, so that the programs work wherever they are copied.
file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/schemas/*.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${presets})
set(preset_entries "")
foreach(preset IN LISTS presets)
    cmake_path(GET preset STEM name)
    file(READ ${preset} text)
    string(APPEND preset_entries "{\"${name}\", R\"preset(${text})preset\"},\n")
endforeach()
configure_file(schema/builtin_presets.cpp.in schema/builtin_presets.cpp @ONLY)

# So are the tables of the engine's facts, for rcheck.
file(GLOB engine_tables CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/schemas/engine/*.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${engine_tables})
set(engine_entries "")
foreach(table IN LISTS engine_tables)
    cmake_path(GET table STEM LAST_ONLY name)
    file(READ ${table} text)
    string(APPEND engine_entries "{\"${name}\", R\"table(${text})table\"},\n")
endforeach()
configure_file(ecs/access/manifest/engine_tables.cpp.in ecs/engine_tables.cpp @ONLY)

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
    target_link_libraries(${target} PUBLIC Threads::Threads)
endfunction()

set(core_dependencies fmt::fmt yaml-cpp reflectdiff::yaml reflectdiff::zstd reflectdiff::z)
# Only rsim's code uses Boost.Context, and no public header leads there, so a user of the installed library needs none.
set(ecs_dependencies reflectdiff::picosat $<BUILD_INTERFACE:Boost::context>)

# Diff, patch and merge.
reflectdiff_add_library(reflectdiff_core core ${core_sources} ${CMAKE_CURRENT_BINARY_DIR}/schema/builtin_presets.cpp)
reflectdiff_configure(reflectdiff_core)
target_include_directories(reflectdiff_core SYSTEM PRIVATE
    ${REFLECTDIFF_xxhash_INCLUDE_DIR} ${REFLECTDIFF_utf8cpp_INCLUDE_DIR} ${REFLECTDIFF_highway_INCLUDE_DIR})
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
