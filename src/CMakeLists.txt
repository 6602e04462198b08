file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER library_sources EXCLUDE REGEX "^${CMAKE_CURRENT_SOURCE_DIR}/cli/")

add_library(reflectdiff STATIC ${library_sources})
add_library(reflectdiff::reflectdiff ALIAS reflectdiff)
reflectdiff_configure(reflectdiff)
target_compile_features(reflectdiff PUBLIC cxx_std_20)
target_include_directories(reflectdiff PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(reflectdiff
    PUBLIC Threads::Threads
    PRIVATE fmt::fmt yaml-cpp PkgConfig::libyaml PkgConfig::libxxhash PkgConfig::libzstd ${PICOSAT_LIBRARY})

if(REFLECTDIFF_PROGRAMS)
    add_subdirectory(cli)
endif()
