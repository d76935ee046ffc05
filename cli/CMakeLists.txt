pkg_check_modules(libcjson REQUIRED IMPORTED_TARGET libcjson)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(diorama_cli ${sources})
set_target_properties(diorama_cli PROPERTIES OUTPUT_NAME diorama)
target_link_libraries(diorama_cli PRIVATE diorama PkgConfig::libcjson)
