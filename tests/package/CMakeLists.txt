# The quick checks of what is installed. `./dev package --check` runs the slow ones.
string(TOUPPER "${CMAKE_BUILD_TYPE}" configuration)
# The consumer is built as the library was, since a sanitizer's runtime must be linked in.
add_test(NAME package/install
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_install.sh ${PROJECT_BINARY_DIR} -G ${CMAKE_GENERATOR}
                 -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
                 "-DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${configuration}}")
add_test(NAME package/manual COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_manual.sh ${PROJECT_BINARY_DIR}/man)
foreach(shell bash zsh)
    add_test(NAME package/${shell}_completions
             COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/check_completions.py ${shell} ${PROJECT_BINARY_DIR})
endforeach()
# Debian has no PowerShell. `./dev port newest` brings one.
find_program(POWERSHELL pwsh)
if(POWERSHELL)
    add_test(NAME package/powershell_completions
             COMMAND ${POWERSHELL} -NoProfile -File ${CMAKE_CURRENT_SOURCE_DIR}/check_completions.ps1 ${PROJECT_BINARY_DIR})
endif()
if(REFLECTDIFF_STATIC_RDIFF)
    add_test(NAME package/only_the_c_library COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_static.sh ${PROJECT_BINARY_DIR})
endif()
get_directory_property(checks TESTS)
set_tests_properties(${checks} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED: " TIMEOUT 300)
