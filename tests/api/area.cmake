# The calls are written from the public headers, so that a new function is tested at once.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB public_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/diorama/*.h)
set(api_calls ${CMAKE_CURRENT_BINARY_DIR}/api_calls.c)
set(api_inputs ${CMAKE_CURRENT_LIST_DIR}/calls.py ${CMAKE_CURRENT_LIST_DIR}/fixture.h ${public_headers})
add_custom_command(OUTPUT ${api_calls} COMMAND Python3::Interpreter ${api_inputs} --out ${api_calls}
                   DEPENDS ${api_inputs})
set_source_files_properties(${api_calls} PROPERTIES COMPILE_OPTIONS "-O0;-Wno-nonnull;-Wno-format")

add_executable(test_api_nulls api/nulls.c api/fixture.c ${api_calls})
set_target_properties(test_api_nulls PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(test_api_nulls PRIVATE test_support)
add_test(NAME api/nulls COMMAND test_api_nulls)
