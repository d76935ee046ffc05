# outside.sh, which builds games against the packages, is too slow for here: .ci/run runs it.
if(DIORAMA_INSTALL AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  add_test(NAME package/names COMMAND ${CMAKE_CURRENT_LIST_DIR}/names.sh ${PROJECT_SOURCE_DIR}
                                      $<TARGET_FILE:diorama> $<TARGET_FILE:diorama_shared>)
endif()
add_test(NAME package/new COMMAND ${CMAKE_CURRENT_LIST_DIR}/new.sh $<TARGET_FILE:diorama_cli>
                                  ${PROJECT_SOURCE_DIR}/starters)

# Each of these includes a starter's one source file, and plays its game.
foreach(starter first room)
  target_compile_definitions(test_package_${starter} PRIVATE GAME_NAME="starter" GAME_SAVES="starter"
                             GAME_DATA="${PROJECT_SOURCE_DIR}/starters/${starter}/data")
  target_include_directories(test_package_${starter} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(test_package_${starter} PRIVATE -Wno-unused-parameter -Wno-missing-prototypes)
endforeach()
