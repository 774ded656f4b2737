cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

function(describe_host result)
    get_directory_property(options COMPILE_OPTIONS)
    get_directory_property(definitions COMPILE_DEFINITIONS)
    set(${result} "${CMAKE_BUILD_TYPE}|${CMAKE_C_FLAGS}|${CMAKE_C_STANDARD}|${BUILD_SHARED_LIBS}|${options}|${definitions}"
        PARENT_SCOPE)
endfunction()

describe_host(before)
include(FetchContent)
FetchContent_Declare(athanor GIT_REPOSITORY ${URL} GIT_TAG ${COMMIT})
# This ends in add_subdirectory(), so it tries that way too.
FetchContent_MakeAvailable(athanor)
describe_host(after)

add_executable(game ../game.c)
target_link_libraries(game PRIVATE athanor::athanor)

if(NOT before STREQUAL after)
    message(FATAL_ERROR "Athanor changed its host's settings from ${before} to ${after}")
endif()
get_directory_property(targets DIRECTORY ${athanor_SOURCE_DIR} BUILDSYSTEM_TARGETS)
get_directory_property(folders DIRECTORY ${athanor_SOURCE_DIR} SUBDIRECTORIES)
if(NOT targets STREQUAL "athanor" OR folders)
    message(FATAL_ERROR "Athanor builds more than its library: ${targets} ${folders}")
endif()
foreach(property COMPILE_OPTIONS COMPILE_DEFINITIONS COMPILE_FEATURES LINK_OPTIONS)
    get_target_property(passed_on athanor INTERFACE_${property})
    if(passed_on)
        message(FATAL_ERROR "Athanor passes ${passed_on} on to its host")
    endif()
endforeach()
