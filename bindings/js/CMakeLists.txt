# The WebAssembly modules. tools/build.ts configures this, once it has written each module's glue.
cmake_minimum_required(VERSION 3.21)
project(athanor_js LANGUAGES C)

# For clang-tidy.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

get_filename_component(checkout ../.. ABSOLUTE)
set(CMAKE_C_FLAGS_RELEASE "-Os -DNDEBUG")
add_compile_options(-msign-ext -mnontrapping-fptoint)
# The package has the stock content ready parsed: see tools/stock.ts.
set(ATHANOR_STOCK_NAMES_ONLY ON)
add_subdirectory(${checkout} library)
# Nothing is linked at run time, and each address would cost an addition.
set_target_properties(athanor PROPERTIES POSITION_INDEPENDENT_CODE OFF)

# Players download this, so only the code that runs for every cell and entity is compiled for speed.
function(compile_with option)
    list(TRANSFORM ARGN PREPEND ${checkout}/src/)
    file(GLOB sources ${ARGN})
    set_source_files_properties(${sources} TARGET_DIRECTORY athanor PROPERTIES COMPILE_OPTIONS "${option}")
endfunction()
compile_with(-O2 base/*.c ecs/*.c space/*.c mutation/*.c matter/*.c)
compile_with(-Os matter/containers.c matter/effects.c matter/springs.c ecs/checks.c ecs/history.c)
compile_with("-O2;-fno-unroll-loops" base/hasher.c)
compile_with(-Oz content/*.c read/*.c replay/*.c world/*.c */*tables.c */saving.c matter/materials.c matter/recipes.c
    mutation/module.c mutation/reach.c snapshot/compare*.c snapshot/reload.c spell/loops.c)
# A bulk copy is a call out of the module, which pays only for whole planes.
compile_with("-O2;-mbulk-memory" matter/kernels.c)

# Without Binaryen the modules work the same, and are a few percent larger.
find_program(ATHANOR_WASM_OPT wasm-opt)

function(add_module name)
    add_executable(${name} EXCLUDE_FROM_ALL c/bridge.c ${PROJECT_BINARY_DIR}/${name}_glue.c ${ARGN})
    athanor_set_flags(${name})
    target_include_directories(${name} PRIVATE c ${checkout}/apps)
    target_link_libraries(${name} PRIVATE athanor::athanor)
    # Below 2 GiB, no address reaches JavaScript as a negative number.
    target_link_options(${name} PRIVATE -mexec-model=reactor LINKER:--max-memory=2147483648 LINKER:--strip-all
        LINKER:--compress-relocations)
    # At any other level Clang would run wasm-opt itself, which cannot tell the features of a stripped module.
    target_link_options(${name} PRIVATE -O0)
    if(ATHANOR_WASM_OPT)
        # The lowest addresses are the far end of the stack. Inlining makes a module shorter, but longer once gzipped.
        add_custom_command(TARGET ${name} POST_BUILD VERBATIM
            COMMAND ${ATHANOR_WASM_OPT} $<TARGET_FILE:${name}> -o $<TARGET_FILE:${name}> -Os --low-memory-unused
                --one-caller-inline-max-function-size 0
                --enable-simd --enable-sign-ext --enable-nontrapping-float-to-int --enable-bulk-memory)
    endif()
endfunction()

add_module(core)

if(EXISTS ${PROJECT_BINARY_DIR}/apps_glue.c)
    set(apps ${checkout}/apps)
    file(GLOB view_sources CONFIGURE_DEPENDS ${apps}/view/*.c)
    file(GLOB app_sources CONFIGURE_DEPENDS ${apps}/scenario/*.c ${apps}/game/*.c ${apps}/schema/*.c)
    # These paint every pixel of every frame.
    set_source_files_properties(${view_sources} PROPERTIES COMPILE_OPTIONS -O2)
    add_library(athanor_game STATIC EXCLUDE_FROM_ALL ${view_sources} ${app_sources})
    athanor_set_flags(athanor_game)
    target_include_directories(athanor_game PRIVATE ${apps})
    target_link_libraries(athanor_game PRIVATE athanor::athanor)
    include(${apps}/game/Embed.cmake)
    add_module(apps c/apps.c)
    target_link_libraries(apps PRIVATE athanor_game)
endif()
