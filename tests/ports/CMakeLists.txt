# Pages that only the tests and the benchmark use.
add_executable(echo ../host/echo_game.c)
diorama_game(echo NAME echo DATA ${CMAKE_CURRENT_SOURCE_DIR} EXCLUDE *)
