# Defines reflectdiff::NAME for each C library that has no CMake package to rely on, for the build and for those who link
# the installed library. Leaves a message in reflectdiff_missing if one is not found.
function(reflectdiff_find_c_library name header debian_package)
    find_library(REFLECTDIFF_${name}_LIBRARY ${name})
    find_path(REFLECTDIFF_${name}_INCLUDE_DIR ${header})
    mark_as_advanced(REFLECTDIFF_${name}_LIBRARY REFLECTDIFF_${name}_INCLUDE_DIR)
    if(NOT REFLECTDIFF_${name}_LIBRARY OR NOT REFLECTDIFF_${name}_INCLUDE_DIR)
        set(reflectdiff_missing "${reflectdiff_missing}lib${name} was not found; on Debian, install ${debian_package}. "
            PARENT_SCOPE)
    elseif(NOT TARGET reflectdiff::${name})
        add_library(reflectdiff::${name} UNKNOWN IMPORTED)
        set_target_properties(reflectdiff::${name} PROPERTIES
            IMPORTED_LOCATION "${REFLECTDIFF_${name}_LIBRARY}"
            INTERFACE_INCLUDE_DIRECTORIES "${REFLECTDIFF_${name}_INCLUDE_DIR}")
    endif()
endfunction()

set(reflectdiff_missing "")
reflectdiff_find_c_library(yaml yaml.h libyaml-dev)
reflectdiff_find_c_library(zstd zstd.h libzstd-dev)
reflectdiff_find_c_library(picosat picosat/picosat.h picosat)
