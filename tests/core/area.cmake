if(DIORAMA_INSTALL AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  add_executable(core_offscreen ${PROJECT_SOURCE_DIR}/examples/offscreen.c)
  set_target_properties(core_offscreen PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(core_offscreen PRIVATE diorama::core_shared)
  add_test(NAME core/libraries
           COMMAND ${CMAKE_CURRENT_LIST_DIR}/libraries.sh $<TARGET_FILE:core_offscreen>
                   $<TARGET_FILE:diorama::core_shared> $<TARGET_FILE:diorama::core>)
endif()
