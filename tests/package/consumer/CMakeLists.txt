# A game with a plug-in, each of which links the library: the installed one, or with REPOSITORY one built from git.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

if(REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(reflectdiff GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${COMMIT})
    FetchContent_MakeAvailable(reflectdiff)
else()
    find_package(reflectdiff 1.0 REQUIRED)
endif()

add_library(plugin SHARED plugin.cpp)
target_link_libraries(plugin PRIVATE reflectdiff::reflectdiff)
add_executable(game game.cpp)
target_link_libraries(game PRIVATE plugin reflectdiff::reflectdiff)

enable_testing()
