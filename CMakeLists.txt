cmake_minimum_required(VERSION 3.21)

file(STRINGS include/diorama/base.h version REGEX "define DIO_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(diorama VERSION ${version} LANGUAGES C
        DESCRIPTION "A 2.5D game engine that draws every pixel on the CPU")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
option(DIORAMA_TESTS "Build the tests" OFF)
option(DIORAMA_BENCH "Build the benchmarks, which need Mesa" OFF)
option(DIORAMA_PYTHON "Build only the library of the Python package" OFF)
include(CMakeDependentOption)
cmake_dependent_option(DIORAMA_INSTALL "Build the shared library too, and install" ON
                       "PROJECT_IS_TOP_LEVEL;NOT CMAKE_CROSSCOMPILING;NOT DIORAMA_PYTHON" OFF)

set(CMAKE_C_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ${PROJECT_IS_TOP_LEVEL})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
                    -Wmissing-prototypes -Wvla)
# Fused multiply-adds round differently, and frames and replays must be the same bits everywhere.
add_compile_options(-ffp-contract=off -fno-math-errno)
if(NOT PROJECT_IS_TOP_LEVEL)
  # An unoptimised renderer is too slow to play, even while the game is being debugged.
  add_compile_options($<$<OR:$<CONFIG:>,$<CONFIG:Debug>>:-O2>)
endif()

find_package(PkgConfig REQUIRED)
set_property(GLOBAL PROPERTY DIORAMA_SOURCE ${PROJECT_SOURCE_DIR})
include(cmake/diorama-game.cmake)
add_subdirectory(src)
if(DIORAMA_PYTHON)
  add_subdirectory(python)
  return()
endif()
if(PROJECT_IS_TOP_LEVEL AND NOT EMSCRIPTEN)
  add_subdirectory(cli)
elseif(NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(cli EXCLUDE_FROM_ALL)
endif()
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(runtime)
  add_subdirectory(games/bunnies)
  add_subdirectory(games/rooms)
endif()

if(DIORAMA_TESTS AND CMAKE_CROSSCOMPILING)
  add_subdirectory(tests/ports)
elseif(DIORAMA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(DIORAMA_BENCH AND EMSCRIPTEN)
  add_subdirectory(bench/web)
elseif(DIORAMA_BENCH)
  add_subdirectory(bench)
endif()

cmake_dependent_option(DIORAMA_EXAMPLES "Build the examples" ON
                       "PROJECT_IS_TOP_LEVEL;NOT CMAKE_CROSSCOMPILING" OFF)
if(DIORAMA_EXAMPLES)
  add_subdirectory(examples)
endif()

if(DIORAMA_INSTALL)
  include(cmake/install.cmake)
elseif(PROJECT_IS_TOP_LEVEL AND WIN32)
  include(cmake/package.cmake)
endif()
