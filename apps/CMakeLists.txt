# What the apps share, one library for each folder: scenarios, the words and pictures that show a run, and schemas.
function(athanor_add_shared folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
    add_library(athanor_${folder} STATIC ${sources})
    athanor_set_flags(athanor_${folder})
    target_include_directories(athanor_${folder} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(athanor_${folder} PUBLIC ${ARGN})
endfunction()

athanor_add_shared(scenario athanor::athanor $<$<NOT:$<BOOL:${MSVC}>>:m>)
athanor_add_shared(view athanor_scenario)
athanor_add_shared(schema athanor_scenario)
add_subdirectory(media)
athanor_add_shared(game athanor_view)
include(game/Embed.cmake)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(athanor_cli ${cli_sources})
athanor_set_flags(athanor_cli)
set_target_properties(athanor_cli PROPERTIES OUTPUT_NAME athanor RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(athanor_cli PRIVATE _XOPEN_SOURCE=700 _DEFAULT_SOURCE _DARWIN_C_SOURCE)
find_package(Threads REQUIRED)
target_link_libraries(athanor_cli PRIVATE athanor_schema athanor_view Threads::Threads
    $<TARGET_NAME_IF_EXISTS:athanor_media>)
