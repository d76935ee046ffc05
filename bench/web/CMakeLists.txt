# One program, built natively and as a page.
file(GLOB scenes CONFIGURE_DEPENDS ../scenes/*.c)
add_executable(bench_frames frames.c ../subject.c ${scenes})
target_include_directories(bench_frames PRIVATE ..)
if(EMSCRIPTEN)
  set(DIORAMA_BENCH_LEVELS ${PROJECT_SOURCE_DIR}/levels CACHE PATH "What the page of frames draws")
  diorama_game(bench_frames NAME frames DATA ${DIORAMA_BENCH_LEVELS})
else()
  target_link_libraries(bench_frames PRIVATE diorama)
endif()

if(EMSCRIPTEN AND TARGET diorama_lua) # which an older commit lacks
  add_executable(bench_flocks flocks.c ../flock/flock.c)
  diorama_game(bench_flocks NAME flocks DATA ../flock)
  target_include_directories(bench_flocks PRIVATE ..)
  target_link_libraries(bench_flocks PRIVATE diorama_lua)
  target_compile_definitions(bench_flocks PRIVATE FLOCK="/data/flocks")
endif()
