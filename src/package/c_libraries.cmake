# Defines reflectdiff::NAME for each C library that has no CMake package to rely on, for the build and for those who link
# the installed library. If one is not found, a message is left in reflectdiff_core_missing or reflectdiff_ecs_missing,
# for the half of the library that needs it. Further arguments are other names of its file.
function(reflectdiff_find_c_library half name header debian_package)
    find_library(REFLECTDIFF_${name}_LIBRARY NAMES ${name} ${ARGN})
    find_path(REFLECTDIFF_${name}_INCLUDE_DIR ${header})
    mark_as_advanced(REFLECTDIFF_${name}_LIBRARY REFLECTDIFF_${name}_INCLUDE_DIR)
    if(NOT REFLECTDIFF_${name}_LIBRARY OR NOT REFLECTDIFF_${name}_INCLUDE_DIR)
        set(complaint "lib${name} was not found; on Debian, install ${debian_package}. ")
        set(reflectdiff_${half}_missing "${reflectdiff_${half}_missing}${complaint}" PARENT_SCOPE)
    elseif(NOT TARGET reflectdiff::${name})
        add_library(reflectdiff::${name} UNKNOWN IMPORTED)
        set_target_properties(reflectdiff::${name} PROPERTIES
            IMPORTED_LOCATION "${REFLECTDIFF_${name}_LIBRARY}"
            INTERFACE_INCLUDE_DIRECTORIES "${REFLECTDIFF_${name}_INCLUDE_DIR}")
    endif()
endfunction()

set(reflectdiff_core_missing "")
set(reflectdiff_ecs_missing "")
reflectdiff_find_c_library(core yaml yaml.h libyaml-dev)
if(MINGW AND REFLECTDIFF_yaml_LIBRARY MATCHES "libyaml\\.a$")
    set_target_properties(reflectdiff::yaml PROPERTIES INTERFACE_COMPILE_DEFINITIONS YAML_DECLARE_STATIC)
endif()
reflectdiff_find_c_library(core zstd zstd.h libzstd-dev)
reflectdiff_find_c_library(core z zlib.h zlib1g-dev zlib)
reflectdiff_find_c_library(ecs picosat picosat/picosat.h picosat)
