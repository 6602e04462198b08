# Run by CPack on the staged files. Debian compresses man pages, and its zsh reads a package's completions from another
# folder than those that were installed by hand.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
    return()
endif()

set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")
file(GLOB pages "${share}/man/man*/*")
if(NOT pages)
    message(FATAL_ERROR "There are no man pages to pack; install lowdown and configure again")
endif()
execute_process(COMMAND gzip -9 --no-name ${pages} COMMAND_ERROR_IS_FATAL ANY)
if(EXISTS "${share}/zsh/site-functions")
    file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
endif()
