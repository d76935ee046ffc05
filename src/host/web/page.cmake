# Linking a game for the browser, and packing it into one page.
set(bindings ${CMAKE_CURRENT_LIST_DIR}/bindings.js)
set_property(TARGET diorama PROPERTY INTERFACE_LINK_DEPENDS ${bindings})
target_link_options(diorama INTERFACE -O1 --js-library=${bindings} -sENVIRONMENT=web
                    -sFORCE_FILESYSTEM -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=4MB)

# Adds NAME.html to the top of the build folder. The other arguments are patterns to leave out.
function(_diorama_page target name data)
  find_package(Python3 REQUIRED)
  add_custom_target(${target}_page ALL VERBATIM
                    COMMAND Python3::Interpreter ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/pack.py
                            ${name} $<TARGET_FILE:${target}> ${data} ${CMAKE_BINARY_DIR}/${name}.html
                            "--licences=${DIORAMA_LICENCES}" --exclude ${ARGN}
                    COMMENT "Packing ${CMAKE_BINARY_DIR}/${name}.html")
endfunction()
