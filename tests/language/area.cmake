target_link_libraries(test_language_rooms PRIVATE rooms_bot)

if(TARGET diorama_cli AND NOT CMAKE_CROSSCOMPILING AND NOT WIN32)
  add_test(NAME language/gettext
           COMMAND ${CMAKE_CURRENT_LIST_DIR}/gettext.sh $<TARGET_FILE:diorama_cli> ${PROJECT_SOURCE_DIR})
  set_tests_properties(language/gettext PROPERTIES SKIP_RETURN_CODE 77)
endif()
