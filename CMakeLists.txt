cmake_minimum_required(VERSION 3.20)

file(STRINGS include/diorama/base.h version REGEX "define DIO_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(diorama VERSION ${version} LANGUAGES C
        DESCRIPTION "A 2.5D game engine that draws every pixel on the CPU")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
option(DIORAMA_TESTS "Build the tests" OFF)
option(DIORAMA_BENCH "Build the benchmarks, which need OSMesa" OFF)

set(CMAKE_C_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
                    -Wmissing-prototypes -Wvla)
# Fused multiply-adds round differently, and frames and replays must be the same bits everywhere.
add_compile_options(-ffp-contract=off -fno-math-errno)

find_package(PkgConfig REQUIRED)
add_subdirectory(src)
add_subdirectory(cli)
add_subdirectory(games/bunnies)
add_subdirectory(games/rooms)

if(DIORAMA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(DIORAMA_BENCH)
  add_subdirectory(bench)
endif()

option(DIORAMA_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
if(DIORAMA_EXAMPLES)
  add_subdirectory(examples)
endif()
