# Turns each NAME.SECTION.md into a man page, or for Windows into a web page, where lowdown is at hand.
find_program(LOWDOWN lowdown)
if(NOT LOWDOWN)
    message(WARNING "lowdown was not found, so there will be no man pages")
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.md)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM LAST_ONLY page)
    string(REGEX MATCH "^(.*)\\.([0-9])$" page "${page}")
    if(WIN32)
        add_custom_command(OUTPUT ${page}.html DEPENDS ${source} VERBATIM
            COMMAND ${LOWDOWN} -s -Thtml --parse-no-super --out-no-smarty -M "title=${CMAKE_MATCH_1}(${CMAKE_MATCH_2})"
                    -M css=manual.css -o ${page}.html ${source})
        list(APPEND pages ${CMAKE_CURRENT_BINARY_DIR}/${page}.html)
        continue()
    endif()
    add_custom_command(OUTPUT ${page} DEPENDS ${source} typeset.awk VERBATIM
        COMMAND ${LOWDOWN} -s -Tman --parse-no-super --out-no-smarty -M "title=${CMAKE_MATCH_1}" -M "section=${CMAKE_MATCH_2}"
                -M "source=reflectdiff ${PROJECT_VERSION}" -o ${page}.raw ${source}
        COMMAND ${CMAKE_COMMAND} -E env LC_ALL=C awk -f ${CMAKE_CURRENT_SOURCE_DIR}/typeset.awk ${page}.raw > ${page})
    list(APPEND pages ${page})
    if(REFLECTDIFF_INSTALL)
        install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${page} COMPONENT programs
                DESTINATION ${CMAKE_INSTALL_MANDIR}/man${CMAKE_MATCH_2})
    endif()
endforeach()
if(WIN32 AND REFLECTDIFF_INSTALL)
    install(FILES ${pages} manual.css DESTINATION manual COMPONENT programs)
endif()
add_custom_target(manual ALL DEPENDS ${pages})
add_dependencies(programs manual)
