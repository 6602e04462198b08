# The component `library` is for C++ projects. The component `programs` also has the rules in cli/ and man/.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/reflectdiff)
configure_file(reflectdiff-config.cmake.in reflectdiff-config.cmake @ONLY)
write_basic_package_version_file(reflectdiff-config-version.cmake COMPATIBILITY SameMajorVersion)

# The halves are exported apart, so that a project can load the first without what the second links.
install(TARGETS reflectdiff_core EXPORT reflectdiff-core-targets
        ARCHIVE COMPONENT library INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS reflectdiff_ecs reflectdiff EXPORT reflectdiff-ecs-targets
        ARCHIVE COMPONENT library INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
foreach(half core ecs)
    install(EXPORT reflectdiff-${half}-targets NAMESPACE reflectdiff:: DESTINATION ${package_folder} COMPONENT library)
endforeach()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ TYPE INCLUDE COMPONENT library)
install(FILES c_libraries.cmake ${CMAKE_CURRENT_BINARY_DIR}/reflectdiff-config.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/reflectdiff-config-version.cmake
        DESTINATION ${package_folder} COMPONENT library)

if(NOT REFLECTDIFF_PROGRAMS)
    return()
endif()
# No program links the joined archive, but a build of `programs` must be ready to install.
add_dependencies(programs reflectdiff)
# The presets are compiled in; these copies are for reading, and the JSON Schemas for editors.
install(DIRECTORY ${PROJECT_SOURCE_DIR}/schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/reflectdiff COMPONENT programs)
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC COMPONENT programs)

# Programs that have the libraries inside them go with their notices, as Debian keeps those.
if(REFLECTDIFF_STATIC_RDIFF OR MINGW)
    set(linked libcli11-dev rapidjson-dev libyaml-cpp-dev libyaml-dev libfmt-dev libxxhash-dev libzstd-dev zlib1g-dev
        libutfcpp-dev libhwy-dev picosat libtomlplusplus-dev libfast-float-dev)
    if(MINGW)
        list(APPEND linked mingw-w64-common)
    endif()
    foreach(package IN LISTS linked)
        file(REAL_PATH /usr/share/doc/${package}/copyright notice)
        install(FILES ${notice} DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices RENAME ${package}.txt OPTIONAL COMPONENT programs)
    endforeach()
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "reflectdiff maintainers" CACHE STRING "The Maintainer of the .deb, as 'Name <address>'")
set(CPACK_PACKAGE_FILE_NAME reflectdiff-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION
    "rdiff shows what changed between two files, and rpatch applies, reverses and
merges such changes, editing only the bytes that differ. rschema validates and
infers schemas, rcheck finds access conflicts among ECS systems, and rsim
compares delta storages and entity allocators.

The C++ library is included, with its headers and a CMake package. Linking it
takes the suggested packages.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian_layout.cmake)
if(WIN32)
    # The library would be of use only to a game that is built with the same compiler.
    set(CPACK_GENERATOR ZIP)
    set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} reflectdiff programs /)
endif()
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git(/|$)" "${PROJECT_BINARY_DIR}/")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "git, libfmt-dev, libyaml-cpp-dev, libyaml-dev, libzstd-dev, zlib1g-dev, picosat")
# librsync's program of the same name.
set(CPACK_DEBIAN_PACKAGE_CONFLICTS rdiff)
include(CPack)
