# Cross-builds for 64-bit Windows with Debian's MinGW, and runs what it builds under Wine.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
# GNU ld takes up to 45 seconds for one test program, and LLD less than one.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -fno-use-linker-plugin -specs=${CMAKE_CURRENT_LIST_DIR}/lld.specs")
set(port windows)
include(${CMAKE_CURRENT_LIST_DIR}/own_libraries.cmake)
