cmake_minimum_required(VERSION 3.21)
project("@NAME@" VERSION 0.1.0 LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The hint is the engine that wrote this game. On another machine any installed one will do.
find_package(diorama 0.1 REQUIRED HINTS "@ENGINE@")

diorama_sources(sources src)
add_executable(game ${sources})
target_compile_features(game PRIVATE c_std_17)
target_compile_options(game PRIVATE -Wall)

# Links the engine, defines GAME_NAME, GAME_DATA and GAME_SAVES, and adds the targets `package` and
# `web`. SAVES names your players' save folder: keep it, and give a copy of this project another.
diorama_game(game DATA data SAVES "@SAVES@")
