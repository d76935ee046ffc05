file(GLOB kits CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*/*.c)
target_sources(diorama PRIVATE ${kits})
