# The window. Like the fonts that it needs, it exists only where SDL2 does.
if(TARGET athanor_media)
    file(GLOB sources CONFIGURE_DEPENDS *.c)
    add_library(athanor_sandbox STATIC ${sources})
    athanor_set_flags(athanor_sandbox)
    target_compile_definitions(athanor_sandbox PRIVATE _XOPEN_SOURCE=700 _DARWIN_C_SOURCE)
    target_link_libraries(athanor_sandbox PUBLIC athanor_game athanor_media)
endif()
