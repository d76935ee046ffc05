# The programs that `make test-ports` runs on each platform, besides the games.
add_executable(decode decode.c)
target_link_libraries(decode PRIVATE diorama)

set(sounds ${PROJECT_SOURCE_DIR}/tests/audio/files)
add_executable(sounds sounds.c)
target_include_directories(sounds PRIVATE ..)
target_link_libraries(sounds PRIVATE diorama)

add_executable(large_frames large_frames.c)
target_link_libraries(large_frames PRIVATE diorama)

if(NOT EMSCRIPTEN)
  target_compile_definitions(large_frames PRIVATE LEVELS="${PROJECT_SOURCE_DIR}/levels")
  target_compile_definitions(sounds PRIVATE SOUNDS="${sounds}")
else()
  target_compile_definitions(large_frames PRIVATE LEVELS="/data/large_frames")
  diorama_game(large_frames NAME large_frames DATA ${PROJECT_SOURCE_DIR}/levels)
  target_compile_definitions(sounds PRIVATE SOUNDS="/data/sounds")
  diorama_game(sounds NAME sounds DATA ${sounds} EXCLUDE gsm.wav opus.ogg) # which are not read
  add_executable(echo ../host/echo_game.c)
  foreach(page decode echo)
    diorama_game(${page} NAME ${page} DATA . EXCLUDE *)
  endforeach()
endif()
