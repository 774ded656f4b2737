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
        -DNAMES_ONLY=${ATHANOR_STOCK_NAMES_ONLY} -P ${PROJECT_SOURCE_DIR}/cmake/EmbedStock.cmake
    DEPENDS ${stock_files} ${PROJECT_SOURCE_DIR}/cmake/EmbedStock.cmake
    VERBATIM)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.c)
if(ATHANOR_READERS)
    list(FILTER library_sources EXCLUDE REGEX "/src/read/absent_[a-z]*\\.c$")
else()
    list(FILTER library_sources EXCLUDE REGEX "/src/read/(files|save_files|system_files|json|xml|yaml[a-z_]*)\\.c$")
endif()

if(ATHANOR_OPENMP)
    find_package(OpenMP QUIET COMPONENTS C)
endif()
# An installed library names the runtime that it was built for, whatever compiler and languages its user has.
# GCC's lies in a folder of its own version, where any compiler on the machine looks.
set(openmp_runtime "")
if(ATHANOR_OPENMP AND OpenMP_C_FOUND)
    set(openmp_runtime ${OpenMP_C_LIBRARIES})
    if(CMAKE_C_COMPILER_ID STREQUAL GNU)
        list(TRANSFORM OpenMP_C_LIB_NAMES PREPEND -l OUTPUT_VARIABLE openmp_runtime)
    endif()
endif()

# The arguments after the target's name are those of add_library().
function(athanor_add_library target)
    add_library(${target} ${ARGN})
    athanor_set_flags(${target})
    # Before 1.0, each minor version may break the one before it.
    set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON
        DEFINE_SYMBOL ATH_EXPORTING LINKER_LANGUAGE C
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
        PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_include_directories(${target} SYSTEM PRIVATE ${xxhash_folder})
    if(NOT MSVC)
        target_link_libraries(${target} PRIVATE m)
    endif()
    if(CMAKE_SYSTEM_NAME STREQUAL Linux)
        # Or a shared library would export the parsers, where they are static.
        target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL)
    endif()
    if(ATHANOR_READERS)
        target_include_directories(${target} SYSTEM PRIVATE ${ATHANOR_YAML_INCLUDE})
        target_link_libraries(${target} PRIVATE EXPAT::EXPAT
            $<BUILD_INTERFACE:${ATHANOR_YAML_LIBRARY}> $<INSTALL_INTERFACE:athanor::yaml>)
    endif()
    if(ATHANOR_OPENMP AND OpenMP_C_FOUND)
        target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:OpenMP::OpenMP_C>)
        foreach(library IN LISTS openmp_runtime)
            target_link_libraries(${target} PRIVATE $<INSTALL_INTERFACE:${library}>)
        endforeach()
    endif()
endfunction()

athanor_add_library(athanor ${library_sources} ${stock_source})
add_library(athanor::athanor ALIAS athanor)

if(ATHANOR_ALSO_SHARED AND NOT BUILD_SHARED_LIBS)
    if(WIN32)
        # Its objects are compiled to export, and its import library must not take the static one's name.
        athanor_add_library(athanor_shared SHARED ${library_sources} ${stock_source})
        set_target_properties(athanor_shared PROPERTIES ARCHIVE_OUTPUT_NAME athanor_shared)
    else()
        athanor_add_library(athanor_shared SHARED $<TARGET_OBJECTS:athanor>)
    endif()
    add_dependencies(athanor_shared athanor)
    set_target_properties(athanor_shared PROPERTIES OUTPUT_NAME athanor EXPORT_NAME shared)
    add_library(athanor::shared ALIAS athanor_shared)
endif()
