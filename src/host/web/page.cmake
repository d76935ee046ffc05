# Linking a game for the browser, and packing it into one page.
set(bindings ${CMAKE_CURRENT_LIST_DIR}/bindings.js)
set_property(TARGET diorama PROPERTY INTERFACE_LINK_DEPENDS ${bindings})
target_link_options(diorama INTERFACE -O1 --js-library=${bindings} -sENVIRONMENT=web
                    -sFORCE_FILESYSTEM -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=4MB)
# These fold offsets into loads and stores, which is all that -O2's slow link gains the renderer.
target_link_options(diorama INTERFACE
                    -sBINARYEN_EXTRA_PASSES=--low-memory-unused,--optimize-added-constants-propagate)

# It takes the archive by its path, as the options above are for a browser and this runs in Node.
add_executable(diorama_choose_codecs EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/tools/choose_codecs.c)
add_dependencies(diorama_choose_codecs diorama)
target_include_directories(diorama_choose_codecs PRIVATE $<TARGET_PROPERTY:diorama,INCLUDE_DIRECTORIES>)
target_link_libraries(diorama_choose_codecs PRIVATE $<TARGET_FILE:diorama>)
target_link_options(diorama_choose_codecs PRIVATE -O0 -sENVIRONMENT=node -sNODERAWFS -sSINGLE_FILE
                    -sWASM_ASYNC_COMPILATION=0 -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME)

# Links a game with only the sound codecs that its data needs.
function(_diorama_choose_codecs target data)
  set(table ${CMAKE_CURRENT_BINARY_DIR}/${target}_codecs.c)
  list(GET CMAKE_CROSSCOMPILING_EMULATOR 0 node)
  string(REPLACE "\"" "" node "${node}")
  add_custom_target(${target}_choose_codecs VERBATIM BYPRODUCTS ${table}
                    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/choose_codecs.py
                            ${node} $<TARGET_FILE:diorama_choose_codecs> ${data} ${table}
                            --exclude ${ARGN}
                    COMMENT "Choosing the sound codecs of ${target}")
  add_library(${target}_codecs OBJECT ${table})
  target_include_directories(${target}_codecs PRIVATE $<TARGET_PROPERTY:diorama,INCLUDE_DIRECTORIES>)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_codecs>)
endfunction()

# Adds NAME.html to the top of the build folder. The other arguments are patterns to leave out.
function(_diorama_page target name data)
  find_package(Python3 REQUIRED)
  _diorama_choose_codecs(${target} ${data} ${ARGN})
  add_custom_target(${target}_page ALL VERBATIM
                    COMMAND Python3::Interpreter ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/pack.py
                            $<TARGET_FILE:${target}> ${CMAKE_BINARY_DIR}/${name}.html --game ${name} ${data}
                            "--licences=${DIORAMA_LICENCES}" --exclude ${ARGN}
                    COMMENT "Packing ${CMAKE_BINARY_DIR}/${name}.html")
endfunction()
