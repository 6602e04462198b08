# A game with a plug-in, each of which links the library: the installed one, or with REPOSITORY one built from git.
# With CORE_ONLY they link only its first half.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

if(REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(reflectdiff GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${COMMIT})
    FetchContent_MakeAvailable(reflectdiff)
elseif(CORE_ONLY)
    find_package(reflectdiff 1.0 REQUIRED COMPONENTS core)
else()
    find_package(reflectdiff 1.0 REQUIRED)
endif()

if(CORE_ONLY)
    set(library reflectdiff::core)
else()
    set(library reflectdiff::reflectdiff)
    # Either name gives the ECS half.
    add_library(frame OBJECT frame.cpp)
    target_link_libraries(frame PRIVATE reflectdiff::ecs)
    foreach(name ecs reflectdiff)
        add_executable(frame_${name} $<TARGET_OBJECTS:frame>)
        target_link_libraries(frame_${name} PRIVATE reflectdiff::${name})
    endforeach()
endif()

add_library(plugin SHARED plugin.cpp)
target_link_libraries(plugin PRIVATE ${library})
add_executable(game game.cpp)
target_link_libraries(game PRIVATE plugin ${library})
add_executable(saves saves.cpp)
target_link_libraries(saves PRIVATE ${library})

enable_testing()
