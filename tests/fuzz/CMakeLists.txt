# The libFuzzer program, which only the fuzz preset can link. Any compiler builds test_fuzz from the same targets.
file(GLOB sources CONFIGURE_DEPENDS *.cpp driver/*.cpp)
list(FILTER sources EXCLUDE REGEX "_test\\.cpp$")
add_executable(fuzzer EXCLUDE_FROM_ALL ${sources})
reflectdiff_configure(fuzzer)
target_include_directories(fuzzer PRIVATE ..)
target_link_libraries(fuzzer PRIVATE reflectdiff::ecs fmt::fmt reflectdiff::zstd)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
