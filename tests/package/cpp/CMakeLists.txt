cmake_minimum_required(VERSION 3.21)
project(tool LANGUAGES CXX)
find_package(diorama 0.1 REQUIRED)

add_executable(tool tool.cpp)
target_link_libraries(tool PRIVATE diorama::shared)
