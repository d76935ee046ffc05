pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               BINARY_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(test_support PUBLIC diorama PkgConfig::cmocka)

# Each AREA/test_NAME.c is a program, and the test AREA/NAME.
file(GLOB tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
foreach(source ${tests})
  string(REGEX REPLACE "(.*)/test_(.*)\\.c" "\\1/\\2" name ${source})
  string(REPLACE "/" "_" target test_${name})
  add_executable(${target} ${source})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${target} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${target})
  if(name MATCHES "/memory$" AND NOT APPLE) # see support/allocations.h
    target_link_options(${target} PRIVATE
                        LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc)
  endif()
endforeach()

# An area with other kinds of test adds them in its own area.cmake.
file(GLOB areas CONFIGURE_DEPENDS */area.cmake)
foreach(area ${areas})
  include(${area})
endforeach()
