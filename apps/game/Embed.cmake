# Compiles the dungeon's content into the game, as `game_dungeon_content`.
set(dungeon ${CMAKE_CURRENT_LIST_DIR}/dungeon.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${dungeon})
file(READ ${dungeon} hex HEX)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," letters "${hex}")
file(CONFIGURE OUTPUT dungeon_content.c CONTENT "const char game_dungeon_content[] = {${letters}0};\n")
target_sources(athanor_game PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/dungeon_content.c)
