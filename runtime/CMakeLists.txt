# The runtime that `diorama export` joins games to, as a folder named for its platform.
set(DIORAMA_RUNTIMES ${PROJECT_BINARY_DIR}/runtimes CACHE STRING "Where the runtimes of all platforms go")
if(EMSCRIPTEN)
  set(folder ${DIORAMA_RUNTIMES}/web)
elseif(WIN32 AND DIORAMA_LICENCES) # as cross/build.sh links it, with no DLLs
  set(folder ${DIORAMA_RUNTIMES}/windows)
elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND DIORAMA_HOST STREQUAL "sdl" AND NOT CMAKE_CROSSCOMPILING)
  set(folder ${DIORAMA_RUNTIMES}/linux)
else()
  return()
endif()

file(MAKE_DIRECTORY ${folder})
add_executable(diorama_runtime WIN32 main.c) # which has no console
target_link_libraries(diorama_runtime PRIVATE diorama_lua)
set_target_properties(diorama_runtime PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(program $<TARGET_FILE:diorama_runtime>)

if(EMSCRIPTEN)
  find_package(Python3 REQUIRED)
  file(GLOB page_parts ${PROJECT_SOURCE_DIR}/src/host/web/*.*)
  add_custom_command(OUTPUT ${folder}/game.wasm ${folder}/page.html DEPENDS diorama_runtime ${page_parts} VERBATIM
                     COMMAND ${CMAKE_COMMAND} -E copy diorama_runtime.wasm ${folder}/game.wasm
                     COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/src/host/web/pack.py ${program}
                             ${folder}/page.html "--licences=${DIORAMA_LICENCES}")
  add_custom_target(runtime ALL DEPENDS ${folder}/game.wasm)
  return()
endif()

set(game ${folder}/game${CMAKE_EXECUTABLE_SUFFIX})
add_custom_command(OUTPUT ${game} DEPENDS diorama_runtime COMMAND ${CMAKE_STRIP} -o ${game} ${program} VERBATIM)

# Gathering the libraries takes seconds, so it is done again only when their list changes.
if(WIN32)
  set(gather ${CMAKE_COMMAND} -E copy_directory ${DIORAMA_LICENCES} ${folder}/licenses)
else()
  # The older kind of search path also serves the libraries' own libraries.
  set_target_properties(diorama_runtime PROPERTIES BUILD_RPATH "$ORIGIN/lib")
  target_link_options(diorama_runtime PRIVATE LINKER:--disable-new-dtags)
  get_target_property(needs diorama DIORAMA_NEEDS)
  string(MD5 needs "${needs}")
  set(gather ${CMAKE_COMMAND} -Dprogram=${CMAKE_CURRENT_BINARY_DIR}/diorama_runtime -Dneeds=${needs}
             -DCMAKE_INSTALL_PREFIX=${folder} -P ${PROJECT_SOURCE_DIR}/cmake/diorama-bundle.cmake)
endif()
add_custom_command(OUTPUT ${folder}/licenses/diorama.txt VERBATIM COMMENT "Gathering the runtime's libraries"
                   COMMAND ${CMAKE_COMMAND} -E rm -rf ${folder}/lib ${folder}/licenses
                   COMMAND ${gather}
                   COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/LICENSE ${folder}/licenses/diorama.txt)
add_custom_target(runtime ALL DEPENDS ${game} ${folder}/licenses/diorama.txt)
add_dependencies(runtime diorama_runtime)
