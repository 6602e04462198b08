if(WIN32 AND CMAKE_CROSSCOMPILING)
    add_executable(git git_stand_in.cpp ../support/windows/shell.cpp)
    reflectdiff_configure(git)
    target_include_directories(git PRIVATE ..)
    target_link_libraries(git PRIVATE reflectdiff::core)
    set_target_properties(git PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endif()

# What other builds have in place of some of the usual sources. This is here for lint, which would not see it otherwise.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/base/platform/plain_posix/*.cpp
         ${PROJECT_SOURCE_DIR}/src/base/platform/portable/*.cpp)
    add_library(other_sources OBJECT EXCLUDE_FROM_ALL ${sources}
                ${PROJECT_SOURCE_DIR}/src/ecs/access/logic/search_without_picosat.cpp)
    reflectdiff_configure(other_sources)
    target_link_libraries(other_sources PRIVATE reflectdiff::core)
endif()
