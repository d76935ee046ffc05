# All but main is a library, so that tests and bots can run the game too.
add_library(rooms_game STATIC src/backdrop.c src/ending.c src/game.c src/play.c src/senses.c
                              src/title.c)
target_include_directories(rooms_game PUBLIC src)
target_compile_definitions(rooms_game PUBLIC ROOMS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/data")
target_link_libraries(rooms_game PUBLIC diorama)

add_executable(rooms src/main.c)
target_link_libraries(rooms PRIVATE rooms_game)
diorama_game(rooms NAME rooms DATA data SYSTEM)
