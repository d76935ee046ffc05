diorama_needs(libcjson libutf8proc)

file(GLOB parts CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*/*.c)
target_sources(diorama PRIVATE ${parts})
