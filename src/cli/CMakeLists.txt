find_package(CLI11 REQUIRED)

file(GLOB common_sources CONFIGURE_DEPENDS common/*.cpp)
add_library(reflectdiff_cli STATIC ${common_sources})
reflectdiff_configure(reflectdiff_cli)
target_compile_definitions(reflectdiff_cli PRIVATE REFLECTDIFF_VERSION="${PROJECT_VERSION}")
target_link_libraries(reflectdiff_cli PUBLIC reflectdiff::core fmt::fmt PRIVATE CLI11::CLI11)

# Has a program write its completion scripts, and installs the three.
function(reflectdiff_install_program program)
    install(TARGETS ${program} COMPONENT programs)
    if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
        return()
    endif()
    set(folder ${PROJECT_BINARY_DIR}/completions)
    file(MAKE_DIRECTORY ${folder})
    add_custom_command(OUTPUT ${folder}/${program} ${folder}/_${program} DEPENDS ${program} VERBATIM
        COMMAND ${program} --completion-script bash > ${folder}/${program}
        COMMAND ${program} --completion-script zsh > ${folder}/_${program})
    add_custom_target(${program}_completions ALL DEPENDS ${folder}/${program} ${folder}/_${program})
    add_dependencies(programs ${program}_completions)
    install(FILES ${folder}/${program} COMPONENT programs
            DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
    install(FILES ${folder}/_${program} COMPONENT programs DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
endfunction()

# Each folder with a main.cpp is a program.
add_custom_target(programs)
file(GLOB mains CONFIGURE_DEPENDS */main.cpp)
foreach(main IN LISTS mains)
    cmake_path(GET main PARENT_PATH folder)
    cmake_path(GET folder FILENAME program)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${program} ${sources})
    reflectdiff_configure(${program})
    target_link_libraries(${program} PRIVATE reflectdiff_cli)
    add_dependencies(programs ${program})
    if(REFLECTDIFF_INSTALL)
        reflectdiff_install_program(${program})
    endif()
endforeach()
target_link_libraries(rcheck PRIVATE reflectdiff::ecs)
target_link_libraries(rsim PRIVATE reflectdiff::ecs)

# git runs rdiff and rpatch once for each file, and loading shared libraries would be most of that time.
if(REFLECTDIFF_STATIC_RDIFF)
    set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
    foreach(library yaml-cpp yaml zstd z)
        find_library(REFLECTDIFF_STATIC_${library} ${library} REQUIRED)
        list(APPEND archives ${REFLECTDIFF_STATIC_${library}})
    endforeach()
    add_library(quick_start OBJECT static_fmt.cpp huge_pages.cpp)
    reflectdiff_configure(quick_start)
    target_link_libraries(quick_start PRIVATE reflectdiff::core fmt::fmt)
    foreach(program rdiff rpatch)
        target_sources(${program} PRIVATE $<TARGET_OBJECTS:quick_start>)
        # The archives come before the shared libraries that the project's own bring along, which are then not needed.
        target_link_libraries(${program} PRIVATE
            $<TARGET_FILE:reflectdiff_cli> $<TARGET_FILE:reflectdiff_core> ${archives})
        target_link_options(${program} PRIVATE -static-libstdc++ -static-libgcc -no-pie LINKER:--as-needed)
    endforeach()
endif()
