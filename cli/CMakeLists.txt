pkg_check_modules(libcjson REQUIRED IMPORTED_TARGET libcjson)

# `diorama new` carries the starters, so it works wherever the program is.
file(GLOB_RECURSE starters CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/starters/*)
add_custom_command(OUTPUT starters.c DEPENDS embed.cmake ${starters} VERBATIM
                   COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/starters -DOUTPUT=starters.c
                           -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(diorama_cli ${sources} ${CMAKE_CURRENT_BINARY_DIR}/starters.c)
set_target_properties(diorama_cli PROPERTIES OUTPUT_NAME diorama)
target_include_directories(diorama_cli PRIVATE . ${PROJECT_SOURCE_DIR}/src) # for base/options.h
target_link_libraries(diorama_cli PRIVATE diorama_lua PkgConfig::libcjson)

# As in an installation, for the editor settings that `diorama new` writes.
if(PROJECT_IS_TOP_LEVEL)
  configure_file(${PROJECT_SOURCE_DIR}/api/definitions/dio.lua ${PROJECT_BINARY_DIR}/definitions/dio.lua COPYONLY)
endif()
