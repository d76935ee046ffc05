if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_test(NAME app/one_way COMMAND ${CMAKE_CURRENT_LIST_DIR}/one_way.sh $<TARGET_OBJECTS:diorama>
           COMMAND_EXPAND_LISTS)
endif()
