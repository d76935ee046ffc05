pkg_check_modules(mesa REQUIRED IMPORTED_TARGET egl gl)

file(GLOB sources CONFIGURE_DEPENDS *.c flock/*.c peers/*.c scenes/*.c)
add_executable(bench ${sources} ${PROJECT_SOURCE_DIR}/src/base/options.c)
set_target_properties(bench PROPERTIES OUTPUT_NAME diorama-bench)
target_include_directories(bench PRIVATE . ${PROJECT_SOURCE_DIR}/src)
add_subdirectory(web)
add_dependencies(bench diorama_cli bunnies rooms bench_frames)
target_compile_definitions(bench PRIVATE
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" SCRATCH_DIR="${CMAKE_CURRENT_BINARY_DIR}"
  DIORAMA_PROGRAM="$<TARGET_FILE:diorama_cli>" BUNNIES_PROGRAM="$<TARGET_FILE:bunnies>"
  BINARY_DIR="${PROJECT_BINARY_DIR}" ROOMS_PROGRAM="$<TARGET_FILE:rooms>")
target_link_libraries(bench PRIVATE bunnies_game diorama_lua PkgConfig::mesa ${CMAKE_DL_LIBS})
