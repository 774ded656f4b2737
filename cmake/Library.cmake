# xxHash is one header, so the build machine's copy serves every target.
find_path(ATHANOR_XXHASH_INCLUDE xxhash.h PATHS /usr/include /usr/local/include /opt/homebrew/include
    CMAKE_FIND_ROOT_PATH_BOTH)
if(ATHANOR_READERS)
    find_path(ATHANOR_YAML_INCLUDE yaml.h)
    find_library(ATHANOR_YAML_LIBRARY yaml)
    find_package(EXPAT QUIET)
endif()
if(NOT ATHANOR_XXHASH_INCLUDE OR (ATHANOR_READERS AND NOT (ATHANOR_YAML_INCLUDE AND ATHANOR_YAML_LIBRARY AND EXPAT_FOUND)))
    message(FATAL_ERROR "Athanor needs libyaml, Expat and xxHash, with their headers.\n"
        "  Debian, Ubuntu: apt-get install libyaml-dev libexpat1-dev libxxhash-dev\n"
        "  Homebrew:       brew install libyaml expat xxhash")
endif()

set(xxhash_folder ${ATHANOR_XXHASH_INCLUDE})
if(CMAKE_CROSSCOMPILING)
    # The headers that lie beside it are for the wrong machine.
    set(xxhash_folder ${PROJECT_BINARY_DIR}/generated/xxhash)
    configure_file(${ATHANOR_XXHASH_INCLUDE}/xxhash.h ${xxhash_folder}/xxhash.h COPYONLY)
endif()

file(GLOB stock_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/content/*.yaml)
set(stock_source ${PROJECT_BINARY_DIR}/generated/stock_files.c)
add_custom_command(OUTPUT ${stock_source}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/content -DOUTPUT=${stock_source}
        -P ${PROJECT_SOURCE_DIR}/cmake/EmbedStock.cmake
    DEPENDS ${stock_files} ${PROJECT_SOURCE_DIR}/cmake/EmbedStock.cmake
    VERBATIM)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.c)
if(ATHANOR_READERS)
    list(FILTER library_sources EXCLUDE REGEX "/src/read/absent_[a-z]*\\.c$")
else()
    list(FILTER library_sources EXCLUDE REGEX "/src/read/(files|save_files|system_files|json|xml|yaml[a-z_]*)\\.c$")
endif()
add_library(athanor ${library_sources} ${stock_source})
add_library(athanor::athanor ALIAS athanor)
athanor_set_flags(athanor)
set_target_properties(athanor PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON
    DEFINE_SYMBOL ATH_EXPORTING)
target_include_directories(athanor PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(athanor SYSTEM PRIVATE ${xxhash_folder})
target_link_libraries(athanor PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:m>)
if(ATHANOR_READERS)
    target_include_directories(athanor SYSTEM PRIVATE ${ATHANOR_YAML_INCLUDE})
    target_link_libraries(athanor PRIVATE ${ATHANOR_YAML_LIBRARY} EXPAT::EXPAT)
endif()

if(ATHANOR_OPENMP)
    find_package(OpenMP QUIET COMPONENTS C)
    if(OpenMP_C_FOUND)
        target_link_libraries(athanor PRIVATE OpenMP::OpenMP_C)
    endif()
endif()
