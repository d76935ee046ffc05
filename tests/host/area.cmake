add_executable(echo_game host/echo_game.c)
set_target_properties(echo_game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(echo_game PRIVATE diorama)
add_test(NAME host/options COMMAND ${CMAKE_CURRENT_LIST_DIR}/options.sh $<TARGET_FILE:echo_game>)

if(DIORAMA_HOST STREQUAL "sdl" AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_test(NAME host/window
           COMMAND xvfb-run -a -s "-screen 0 1280x800x24 -noreset"
                   ${CMAKE_CURRENT_LIST_DIR}/window.sh $<TARGET_FILE:echo_game>
                   ${PROJECT_BINARY_DIR}/diorama ${PROJECT_SOURCE_DIR}/levels/keep)
  set_tests_properties(host/window PROPERTIES TIMEOUT 120)

  add_executable(sdl_devices host/sdl_devices.c)
  set_target_properties(sdl_devices PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(sdl_devices PRIVATE test_support PkgConfig::sdl2)
  add_test(NAME host/devices COMMAND sdl_devices)
  set_tests_properties(host/devices PROPERTIES ENVIRONMENT
                       "SDL_VIDEODRIVER=dummy;SDL_AUDIODRIVER=dummy;XDG_DATA_HOME=${CMAKE_CURRENT_BINARY_DIR}/home;ASAN_OPTIONS=detect_leaks=0")
endif()

# Few Linux systems have the German locale, so its test is given one in the build folder.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(locales ${CMAKE_CURRENT_BINARY_DIR}/locales)
  file(MAKE_DIRECTORY ${locales})
  add_test(NAME host/make_locale COMMAND localedef -i de_DE -f ISO-8859-1 ${locales}/de_DE.ISO8859-1)
  set_tests_properties(host/make_locale PROPERTIES FIXTURES_SETUP locale)
  set_tests_properties(host/locale PROPERTIES FIXTURES_REQUIRED locale ENVIRONMENT LOCPATH=${locales})
endif()
