# WebAssembly with SIMD, on WASI's C library. On Debian: clang lld llvm wasi-libc libclang-rt-dev-wasm32
# WASI_SYSROOT in the environment names another copy of that library, such as the one in the WASI SDK.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
if(DEFINED ENV{WASI_SYSROOT})
    set(CMAKE_SYSROOT $ENV{WASI_SYSROOT})
endif()
set(CMAKE_C_FLAGS_INIT -msimd128)
# The linker's own 64 KiB is too small. A stack that comes first traps when it overflows, and spoils no data.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,-z,stack-size=1048576 -Wl,--stack-first")
set(CMAKE_EXECUTABLE_SUFFIX_C .wasm)

set(ATHANOR_READERS OFF CACHE BOOL "libyaml and Expat are not packaged for this target")
set(ATHANOR_OPENMP OFF CACHE BOOL "This target has no threads")
set(ATHANOR_APPS OFF CACHE BOOL "The apps need the readers")
