# The programs that `make test-ports` runs on each platform, besides the games.
add_executable(decode decode.c)
target_link_libraries(decode PRIVATE diorama)

if(EMSCRIPTEN)
  add_executable(echo ../host/echo_game.c)
  foreach(page decode echo)
    diorama_game(${page} NAME ${page} DATA . EXCLUDE *)
  endforeach()
endif()
