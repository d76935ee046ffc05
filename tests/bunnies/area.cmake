add_library(bunnies_bot STATIC bunnies/bot.c)
target_link_libraries(bunnies_bot PUBLIC bunnies_game)
foreach(name player rules states replays soak)
  target_link_libraries(test_bunnies_${name} PRIVATE bunnies_bot)
endforeach()

# `cmake --build build --target bunnies_replays` has the bot record the winning runs anew.
add_executable(bunnies_record bunnies/record.c)
set_target_properties(bunnies_record PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(bunnies_record PRIVATE bunnies_bot)
add_custom_target(bunnies_replays COMMAND bunnies_record ${CMAKE_CURRENT_SOURCE_DIR}/bunnies/replays)

if(DIORAMA_HOST STREQUAL "sdl" AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_test(NAME bunnies/window COMMAND xvfb-run -a -s "-screen 0 800x600x24 -noreset"
                                       ${CMAKE_CURRENT_LIST_DIR}/window.sh $<TARGET_FILE:bunnies>)
  set_tests_properties(bunnies/window PROPERTIES TIMEOUT 120)
endif()
