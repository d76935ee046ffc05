# One program, built natively and as a page.
add_executable(bench_frames frames.c)
if(EMSCRIPTEN)
  diorama_game(bench_frames NAME frames DATA ${PROJECT_SOURCE_DIR}/levels)
  target_compile_definitions(bench_frames PRIVATE LEVELS="/data/frames")
else()
  target_link_libraries(bench_frames PRIVATE diorama)
  target_compile_definitions(bench_frames PRIVATE LEVELS="${PROJECT_SOURCE_DIR}/levels")
endif()
