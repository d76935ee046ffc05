add_library(snapshot_yard STATIC snapshot/yard.c)
target_link_libraries(snapshot_yard PUBLIC test_support)
foreach(name scenes games slots format bunnies rooms)
  target_link_libraries(test_snapshot_${name} PRIVATE snapshot_yard)
endforeach()
target_link_libraries(test_snapshot_bunnies PRIVATE bunnies_game)
target_link_libraries(test_snapshot_rooms PRIVATE rooms_game)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME snapshot/members
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_LIST_DIR}/members.py ${PROJECT_SOURCE_DIR})
