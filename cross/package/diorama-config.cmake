# For another platform there is no built package to find, so the engine is built with the game.
if(NOT TARGET diorama::diorama)
  add_subdirectory(${CMAKE_CURRENT_LIST_DIR}/../.. ${CMAKE_BINARY_DIR}/diorama EXCLUDE_FROM_ALL)
endif()
