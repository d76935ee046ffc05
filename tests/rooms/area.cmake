add_library(rooms_bot STATIC rooms/bot.c rooms/walkthrough.c)
target_link_libraries(rooms_bot PUBLIC rooms_game test_support)
foreach(name player rooms saves walkthrough)
  target_link_libraries(test_rooms_${name} PRIVATE rooms_bot)
endforeach()

add_executable(record_rooms rooms/record.c)
set_target_properties(record_rooms PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(record_rooms PRIVATE rooms_bot)
add_custom_target(rooms_walkthrough
                  COMMAND record_rooms ${PROJECT_SOURCE_DIR}/games/rooms/walkthrough.replay)

if(DIORAMA_HOST STREQUAL "sdl" AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_test(NAME rooms/window COMMAND xvfb-run -a -s "-screen 0 1280x800x24 -noreset"
                                     ${CMAKE_CURRENT_LIST_DIR}/window.sh $<TARGET_FILE:rooms>)
  set_tests_properties(rooms/window PROPERTIES TIMEOUT 120)
endif()

if(CMAKE_BUILD_TYPE STREQUAL "Sanitize") # its thousands of picks take over a minute there
  set_tests_properties(rooms/player PROPERTIES DISABLED ON)
endif()
