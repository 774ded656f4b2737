# Linux on 64-bit ARM. On Debian: gcc-aarch64-linux-gnu libc6-dev-arm64-cross
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)

set(ATHANOR_READERS OFF CACHE BOOL "Turn on if you have libyaml and Expat for this target")
set(ATHANOR_APPS OFF CACHE BOOL "The apps need the readers")
