# Builds with Clang and libc++, as macOS and the BSDs do. Debian's C++ libraries are made for libstdc++, and cannot be used.
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
# Boost 1.74 does not know that libc++ has dropped std::unary_function and std::result_of.
set(CMAKE_CXX_FLAGS_INIT "-stdlib=libc++ -DBOOST_NO_CXX98_FUNCTION_BASE -D_LIBCPP_ENABLE_CXX20_REMOVED_TYPE_TRAITS")
set(port posix)
include(${CMAKE_CURRENT_LIST_DIR}/own_libraries.cmake)
