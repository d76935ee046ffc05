# libFuzzer targets for the parsers. Each runs as a short, seeded test; for a longer hunt, run
# build/asan/tests/fuzz_NAME with a folder for its finds and the seeds that are named below.
option(DIORAMA_FUZZ "Fuzz the parsers, which needs Clang and a sanitizer" OFF)

add_library(fuzz_support OBJECT fuzz/fuzz.c)
target_link_libraries(fuzz_support PUBLIC test_support)

function(diorama_fuzz name seconds)
  # Every build compiles them, so that they cannot go stale.
  add_library(fuzz_${name}_object OBJECT fuzz/fuzz_${name}.c)
  target_link_libraries(fuzz_${name}_object PRIVATE test_support)
  if(NOT DIORAMA_FUZZ)
    return()
  endif()
  add_executable(fuzz_${name})
  set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(fuzz_${name} PRIVATE fuzz_${name}_object fuzz_support -fsanitize=fuzzer)
  file(GLOB seeds CONFIGURE_DEPENDS ${ARGN})
  list(JOIN seeds , seeds)
  add_test(NAME fuzz/${name}
           COMMAND fuzz_${name} -seed=1 -max_total_time=${seconds} -timeout=20
                   -malloc_limit_mb=512 -verbosity=0 -print_final_stats=1 -seed_inputs=${seeds})
endfunction()

diorama_fuzz(level 8 fuzz/seeds/level/*)
diorama_fuzz(tiled 16 fuzz/seeds/tiled/*)
diorama_fuzz(aseprite 4 fuzz/seeds/aseprite/*)
diorama_fuzz(image 4 fuzz/seeds/image/*)
diorama_fuzz(frames 3 fuzz/seeds/frames/*)
diorama_fuzz(font 3 fuzz/seeds/font/*)
diorama_fuzz(sound 4 audio/files/*)
diorama_fuzz(replay 3 fuzz/seeds/replay/*)
diorama_fuzz(store 2 fuzz/seeds/store/*)
diorama_fuzz(story 4 ../games/rooms/data/story.txt)
diorama_fuzz(po 3 fuzz/seeds/po/*)
diorama_fuzz(script 5 fuzz/seeds/script/*)
target_link_libraries(fuzz_script_object PUBLIC diorama_lua)
diorama_fuzz(snapshot 4 fuzz/seeds/snapshot/* snapshot/pinned/*)
target_link_libraries(fuzz_snapshot_object PUBLIC snapshot_yard)

# Only the parsers tell the fuzzer where they have been, so the other tests keep their speed.
if(DIORAMA_FUZZ)
  set(src ${PROJECT_SOURCE_DIR}/src)
  file(GLOB_RECURSE parsers ${src}/level/*.c ${src}/kit/story*.c ${src}/audio/formats/*.c
                            ${src}/app/input/*.c ${src}/app/store/*.c ${src}/app/saves.c
                            ${src}/lua/compile/*.c ${src}/lua/library/*.c ${src}/lua/save/*.c
                            ${src}/base/text.c ${src}/asset/catalog/*.c ${src}/kit/translate/*.c
                            ${src}/*/snapshot/*.c ${src}/snapshot*.c ${src}/base/archive/*.c ${src}/*_archive.c
                            ${src}/base/foreign.c ${src}/base/path.c ${src}/base/spelling.c)
  foreach(name animated apng bitmap_font bmfont exif gif glyph_image png rle_bmp)
    list(APPEND parsers ${src}/asset/${name}.c)
  endforeach()
  set_property(SOURCE ${parsers} DIRECTORY ${src} APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
endif()
