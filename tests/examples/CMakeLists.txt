# Builds and runs every C++ example in README.md and man/*.md, taken from the page itself.
#
# - An example is a block fenced with ```cpp at the start of a line. To show code that is not to be run, indent it.
# - A block with `int main(` is a whole program. In any other, what follows the last #include is the body of main.
#   Nothing is added: it includes all that it uses, and sees only the public headers.
# - It runs in a fresh copy of testdata/ (so it may load "world/old.json", and write there), with `assert` on, and must
#   exit with 0.
# - If the page's next fenced block is a ```text one, that is exactly what the example must print.
#
# The second example of man/NAME.7.md is the test examples/NAME/2, and the target `examples` builds them all. A compiler's
# messages give the line in the page.

function(count_lines text result)
    string(REGEX REPLACE "[^\n]" "" line_ends "${text}")
    string(LENGTH "${line_ends}" count)
    set(${result} ${count} PARENT_SCOPE)
endfunction()

# Moves the first fenced block of `rest` into `language` and `block`, and adds the lines before its text to `line`.
# `rest` starts with the end of line number `line`, and is left empty when it has no block.
function(take_block page)
    if(NOT rest MATCHES "\n```([^\n]*)\n")
        set(rest "" PARENT_SCOPE)
        set(language "" PARENT_SCOPE)
        return()
    endif()
    set(language "${CMAKE_MATCH_1}")
    string(FIND "${rest}" "${CMAKE_MATCH_0}" fence)
    string(LENGTH "${CMAKE_MATCH_0}" fence_length)
    math(EXPR start "${fence} + ${fence_length}")
    string(SUBSTRING "${rest}" 0 ${start} before)
    string(SUBSTRING "${rest}" ${start} -1 rest)
    count_lines("${before}" skipped)
    math(EXPR block_line "${line} + ${skipped}")

    string(FIND "\n${rest}" "\n```" length)
    if(length EQUAL -1)
        message(FATAL_ERROR "${page}:${block_line}: this block has no closing fence")
    endif()
    string(SUBSTRING "${rest}" 0 ${length} block)
    string(SUBSTRING "${rest}" ${length} -1 rest)
    count_lines("${block}" taken)
    math(EXPR line "${block_line} + ${taken}")
    return(PROPAGATE language block block_line rest line)
endfunction()

# Leaves the file alone if it holds `text` already, so that it is not compiled again.
function(write_if_changed file text)
    file(WRITE ${file}.new "${text}")
    file(COPY_FILE ${file}.new ${file} ONLY_IF_DIFFERENT)
    file(REMOVE ${file}.new)
endfunction()

function(write_program file page first_line code)
    if(NOT code MATCHES "int main\\(")
        string(REGEX MATCH "^(.*\n)?#include[^\n]*\n" includes "${code}")
        string(LENGTH "${includes}" length)
        string(SUBSTRING "${code}" ${length} -1 body)
        count_lines("${includes}" count)
        math(EXPR body_line "${first_line} + ${count}")
        set(code "${includes}int main() {\n#line ${body_line}\n${body}}\n")
    endif()
    write_if_changed(${file} "#line ${first_line} \"${page}\"\n${code}")
endfunction()

function(add_example name target)
    add_executable(${target} ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
    target_link_libraries(${target} PRIVATE reflectdiff::reflectdiff)
    target_compile_options(${target} PRIVATE -UNDEBUG ${reflectdiff_warnings} $<IF:$<BOOL:${MSVC}>,/utf-8,-Wno-unused>)
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} UNITY_BUILD OFF
                          EXPORT_COMPILE_COMMANDS OFF)
    add_dependencies(examples ${target})
    add_test(NAME examples/${name} COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${target}> "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}"
            
             -DTESTDATA=${PROJECT_SOURCE_DIR}/testdata -P ${CMAKE_CURRENT_SOURCE_DIR}/run.cmake)
    set_tests_properties(examples/${name} PROPERTIES TIMEOUT 600)
endfunction()

function(add_examples_of page)
    string(REGEX REPLACE "^man/|\\..*" "" stem ${page})
    file(READ ${PROJECT_SOURCE_DIR}/${page} text)
    set(rest "\n${text}")
    set(line 0)
    set(number 0)
    while(NOT rest STREQUAL "")
        set(previous "${language}")
        take_block(${page})
        if(language STREQUAL "cpp")
            math(EXPR number "${number} + 1")
            set(target example_${stem}_${number})
            write_program(${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp ${page} ${block_line} "${block}")
            file(REMOVE ${CMAKE_CURRENT_BINARY_DIR}/${target}.expected)
            add_example(${stem}/${number} ${target})
        elseif(language STREQUAL "text" AND previous STREQUAL "cpp")
            file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${target}.expected "${block}")
        endif()
    endwhile()
endfunction()

add_custom_target(examples)
file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/man/*.md)
foreach(page README.md ${pages})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${page})
    add_examples_of(${page})
endforeach()
