diorama_needs(libcjson libutf8proc)

file(GLOB adventure CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/adventure/*.c)
target_sources(diorama PRIVATE ${adventure})
