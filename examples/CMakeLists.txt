# Each NAME.c is the program examples/NAME. They use the sample levels where those lie.
file(GLOB examples CONFIGURE_DEPENDS *.c)
foreach(source ${examples})
  get_filename_component(name ${source} NAME_WE)
  add_executable(example_${name} ${source})
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name}
                        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_definitions(example_${name} PRIVATE LEVELS="${PROJECT_SOURCE_DIR}/levels")
  target_compile_options(example_${name} PRIVATE -Wno-unused-parameter) # callbacks have them
  target_link_libraries(example_${name} PRIVATE diorama)
  if(DIORAMA_TESTS AND name MATCHES "^(batch|bot|offscreen)$") # which are not games
    add_test(NAME examples/${name} COMMAND example_${name})
  elseif(DIORAMA_TESTS)
    set(run --headless --seconds 1 --shot ${name}.png)
    if(NOT name STREQUAL "walk") # which is the least that a game can be, and lists no fields
      list(APPEND run --save-state ${name}.state)
    endif()
    add_test(NAME examples/${name} COMMAND example_${name} ${run})
  endif()
endforeach()
