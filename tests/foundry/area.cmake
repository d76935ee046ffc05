target_link_libraries(test_foundry_screens PRIVATE diorama_lua)

set(foundry_with ${CMAKE_CURRENT_LIST_DIR}/with.sh $<TARGET_FILE:diorama_cli>)

add_test(NAME foundry/walkthrough COMMAND ${CMAKE_CURRENT_LIST_DIR}/saves.sh $<TARGET_FILE:diorama_cli>)
add_test(NAME foundry/rules COMMAND ${foundry_with} rules --seconds 2000)
add_test(NAME foundry/monkey COMMAND ${foundry_with} monkey --seconds 2000)
add_test(NAME foundry/reckless COMMAND ${foundry_with} reckless --seconds 2000 --level 1 --skill 2)
set_tests_properties(foundry/rules foundry/monkey foundry/reckless
                     PROPERTIES PASS_REGULAR_EXPRESSION "All passed")
if(CMAKE_BUILD_TYPE STREQUAL "Sanitize") # it is slow there, and runs no code that the others do not
  set_tests_properties(foundry/reckless PROPERTIES DISABLED ON)
endif()

# `cmake --build build --target foundry_walkthrough` has the bot record the winning run anew.
add_custom_target(foundry_walkthrough
                  COMMAND ${CMAKE_CURRENT_LIST_DIR}/record.sh $<TARGET_FILE:diorama_cli>)
