cmake_minimum_required(VERSION 3.21)
project(fetched LANGUAGES C)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(FetchContent)
FetchContent_Declare(diorama GIT_REPOSITORY ${ENGINE} GIT_TAG main)
FetchContent_MakeAvailable(diorama)

add_executable(game src/main.c)
diorama_game(game DATA data)
