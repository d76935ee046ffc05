# Lua is in a library of its own, so that a game in C does not carry it.
pkg_search_module(lua IMPORTED_TARGET GLOBAL lua5.4 lua-5.4 lua54 lua>=5.4)
if(NOT lua_FOUND AND PROJECT_IS_TOP_LEVEL)
  message(FATAL_ERROR "pkg-config cannot find Lua 5.4. scripts/setup.sh build installs it")
elseif(NOT lua_FOUND)
  return() # a game in C builds without it
endif()
file(GLOB_RECURSE scripting CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
add_library(diorama_lua STATIC EXCLUDE_FROM_ALL ${scripting})
target_include_directories(diorama_lua PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(diorama_lua PUBLIC diorama PkgConfig::lua PRIVATE PkgConfig::zlib PkgConfig::libcjson)
set_target_properties(diorama_lua PROPERTIES OUTPUT_NAME diorama-lua C_VISIBILITY_PRESET hidden)

# Lua's API is many small calls into a shared library, and each would otherwise jump twice.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_compile_options(diorama_lua PRIVATE -fno-plt)
endif()

# A call costs more in WebAssembly, so there the linker inlines Lua's API into its busiest callers.
if(EMSCRIPTEN)
  set(busiest bind/entities.c bind/fields.c bind/handles.c bind/vector.c call.c heap.c)
  list(TRANSFORM busiest PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
  set_source_files_properties(${busiest} PROPERTIES COMPILE_OPTIONS -flto)
  target_link_options(diorama_lua INTERFACE -Wl,--lto-O3 -Wl,-mllvm,-inline-threshold=1000)
endif()
