file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER library_sources EXCLUDE REGEX "^cli/")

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

add_library(reflectdiff STATIC ${library_sources} ${CMAKE_CURRENT_BINARY_DIR}/schema/builtin_presets.cpp)
add_library(reflectdiff::reflectdiff ALIAS reflectdiff)
reflectdiff_configure(reflectdiff)
# Fit to go into a game's plug-in. With its symbols hidden the code is as quick as a program's, and two plug-ins may
# each hold another release.
set_target_properties(reflectdiff PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_compile_features(reflectdiff PUBLIC cxx_std_20)
target_include_directories(reflectdiff PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_include_directories(reflectdiff SYSTEM PRIVATE ${REFLECTDIFF_xxhash_INCLUDE_DIR})
target_link_libraries(reflectdiff
    PUBLIC Threads::Threads
    PRIVATE fmt::fmt yaml-cpp reflectdiff::yaml reflectdiff::zstd reflectdiff::picosat)

if(REFLECTDIFF_PROGRAMS)
    add_subdirectory(cli)
endif()
