pkg_check_modules(osmesa REQUIRED IMPORTED_TARGET osmesa)

file(GLOB sources CONFIGURE_DEPENDS *.c peers/*.c scenes/*.c)
add_executable(bench ${sources})
set_target_properties(bench PROPERTIES OUTPUT_NAME diorama-bench)
target_include_directories(bench PRIVATE .)
target_compile_definitions(bench PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(bench PRIVATE diorama PkgConfig::osmesa)
