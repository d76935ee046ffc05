# The library in the Python package, which is the core under another name.
target_compile_definitions(diorama_core PRIVATE DIO_BUILDING_SHARED)
add_library(diorama_python MODULE $<TARGET_OBJECTS:diorama_core>)
target_link_libraries(diorama_python PRIVATE diorama_core)
set_target_properties(diorama_python PROPERTIES PREFIX "" OUTPUT_NAME engine SUFFIX .bin
                      LINKER_LANGUAGE C LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  target_link_options(diorama_python PRIVATE -s LINKER:--no-undefined
                      LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
endif()
