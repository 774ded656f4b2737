# Flags for the project's own targets. None reaches a program that links the library, except the sanitizers.
function(athanor_set_flags target)
    set_target_properties(${target} PROPERTIES C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 /fp:precise /utf-8)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
        return()
    endif()
    # A fused multiply-add rounds once where other machines round twice, and would split their hashes.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
        -Wall -Wextra -Wconversion -Wshadow -Wpedantic -Wvla -Wno-missing-field-initializers
        $<$<BOOL:${ATHANOR_WERROR}>:-Werror>)
    if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU)
        # Its isfinite() warns of every double. And GCC may spill AVX registers as if Windows aligned the stack for them.
        target_compile_options(${target} PRIVATE -Wno-float-conversion -Wa,-muse-unaligned-vector-move)
    endif()
    if(ATHANOR_SANITIZE)
        target_compile_options(${target} PRIVATE
            -fsanitize=${ATHANOR_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g)
        target_link_options(${target} PUBLIC -fsanitize=${ATHANOR_SANITIZE})
    endif()
endfunction()
