cmake_minimum_required(VERSION 3.21)
# As many engines are: C is not enabled.
project(game LANGUAGES CXX)

find_package(athanor 0.1 REQUIRED)

set_source_files_properties(../game.c PROPERTIES LANGUAGE CXX)
add_executable(game ../game.c)
target_link_libraries(game PRIVATE athanor::athanor)
add_executable(game_shared ../game.c)
target_link_libraries(game_shared PRIVATE athanor::shared)
