# Each source file here is a program that a benchmark script runs. None is built by default.
file(GLOB drivers CONFIGURE_DEPENDS *.cpp)
foreach(driver IN LISTS drivers)
    cmake_path(GET driver STEM name)
    add_executable(${name} EXCLUDE_FROM_ALL ${driver})
    reflectdiff_configure(${name})
    target_link_libraries(${name} PRIVATE yaml-cpp)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
endforeach()
