file(GLOB reference CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/reference/*.c
     ${PROJECT_SOURCE_DIR}/bench/scenes/*.c)
add_library(render_support STATIC ${reference} ${CMAKE_CURRENT_LIST_DIR}/stage.c)
target_include_directories(render_support PUBLIC ${PROJECT_SOURCE_DIR}/bench)
target_link_libraries(render_support PUBLIC test_support)

foreach(name reference pitfalls camera looks picking light threads memory short_cuts upwards batch)
  target_link_libraries(test_render_${name} PRIVATE render_support)
endforeach()
