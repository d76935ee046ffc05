diorama_needs(libutf8proc libcjson expat zlib libzstd)

file(GLOB tiled CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/tiled/*.c)
target_sources(diorama PRIVATE ${tiled})
