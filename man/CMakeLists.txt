# Turns each NAME.SECTION.md into a man page, where lowdown is at hand.
find_program(LOWDOWN lowdown)
if(NOT LOWDOWN)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.md)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM LAST_ONLY page)
    string(REGEX MATCH "^(.*)\\.([0-9])$" page "${page}")
    add_custom_command(OUTPUT ${page} DEPENDS ${source} VERBATIM
        COMMAND ${LOWDOWN} -s -Tman --parse-no-super --out-no-smarty -M "title=${CMAKE_MATCH_1}" -M "section=${CMAKE_MATCH_2}"
                -M "source=reflectdiff ${PROJECT_VERSION}" -o ${page} ${source})
    list(APPEND pages ${page})
endforeach()
add_custom_target(manual ALL DEPENDS ${pages})
add_dependencies(programs manual)
