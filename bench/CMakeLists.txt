enable_language(CXX)
find_package(EnTT 3.16 CONFIG REQUIRED)

# Ours is built like any program that uses the library. The baselines get all that this processor has.
file(GLOB baseline_sources CONFIGURE_DEPENDS baselines/*.c baselines/*.cpp)
add_library(athanor_baselines STATIC ${baseline_sources})
target_link_libraries(athanor_baselines PRIVATE EnTT::EnTT)
if(NOT MSVC)
    include(CheckCXXCompilerFlag)
    check_cxx_compiler_flag(-march=native ATHANOR_HAS_MARCH_NATIVE)
    target_compile_options(athanor_baselines PRIVATE -O3 $<IF:$<BOOL:${ATHANOR_HAS_MARCH_NATIVE}>,-march=native,-mcpu=native>)
endif()

file(GLOB bench_sources CONFIGURE_DEPENDS harness/*.cpp workloads/*.cpp)
add_executable(athanor-bench main.cpp ${bench_sources})
target_link_libraries(athanor-bench PRIVATE athanor athanor_baselines)

foreach(target athanor_baselines athanor-bench)
    athanor_set_flags(${target})
    set_target_properties(${target} PROPERTIES CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()
