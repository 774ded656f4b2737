# UBSan keeps these loops from being vectorised, and they then take most of each run. The tests run them under it.
set_source_files_properties(${PROJECT_SOURCE_DIR}/src/matter/kernels.c TARGET_DIRECTORY athanor
    PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=undefined,fuzzer-no-link")

add_library(fuzz_support STATIC content.c fuzz.c
    ../support/audit.c ../support/calls.c ../support/damage.c ../support/menagerie.c ../support/tape.c)
athanor_set_flags(fuzz_support)
target_include_directories(fuzz_support PUBLIC .. ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fuzz_support PUBLIC athanor::athanor)
target_compile_definitions(fuzz_support PRIVATE PROJECT_DIR="${PROJECT_SOURCE_DIR}")

add_executable(fuzz_seeds seeds.c)
athanor_set_flags(fuzz_seeds)
target_link_libraries(fuzz_seeds PRIVATE fuzz_support)

foreach(name IN ITEMS fuzz_yaml fuzz_xml fuzz_saves fuzz_recordings fuzz_calls)
    add_executable(${name} ${name}.c)
    athanor_set_flags(${name})
    target_link_libraries(${name} PRIVATE fuzz_support -fsanitize=fuzzer)
endforeach()
