# 64-bit Windows, through MinGW. On Debian: gcc-mingw-w64-x86-64-win32
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
# So that a program needs none of the compiler's DLLs beside it.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(OpenMP_gomp_LIBRARY gomp CACHE STRING "By name, so that the linker takes the static one")
set(OpenMP_pthread_LIBRARY pthread CACHE STRING "The same")

set(ATHANOR_READERS OFF CACHE BOOL "Turn on if you have libyaml and Expat for this target")
set(ATHANOR_APPS OFF CACHE BOOL "The apps need the readers")
