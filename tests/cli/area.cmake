add_dependencies(test_cli_commands diorama_cli)
pkg_check_modules(libcjson REQUIRED IMPORTED_TARGET libcjson)
target_link_libraries(test_cli_commands PRIVATE PkgConfig::libcjson)

# Each of these runs the program, in a folder of its own.
find_package(Python3 REQUIRED)
foreach(name export starters)
  add_test(NAME cli/${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_LIST_DIR}/test_${name}.py)
  set_tests_properties(cli/${name} PROPERTIES
                       ENVIRONMENT "BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/package")
endforeach()
