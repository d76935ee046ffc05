# diorama_game(TARGET DATA folder [NAME name] [SAVES name] [EXCLUDE pattern...] [SYSTEM])
#
# Makes an executable a game. It is linked to the engine, and its sources get GAME_NAME,
# GAME_SAVES and GAME_DATA, for a DioGame's `name`, `saves` and `source_folder`. NAME is the project's
# unless it is given, and SAVES is NAME.
#
# The target `package` then makes one archive of the program, its data and its libraries, without
# the files and folders that EXCLUDE names. With SYSTEM there is no archive, and the game installs
# into bin/ and share/NAME/.
#
# The target `web` makes the page web/NAME.html, and `windows` builds the project in windows/. Each
# of these, and installing, first runs `diorama check` on the data and stops at a problem.
cmake_policy(VERSION 3.21)

# diorama_sources(VARIABLE FOLDER) lists the folder's .c files, and notices new ones. Unlike a plain
# file(GLOB), it works in a project whose own path has [, * or ? in it.
function(diorama_sources variable folder)
  string(REGEX REPLACE "[[*?]" "[\\0]" pattern "${CMAKE_CURRENT_SOURCE_DIR}/${folder}")
  file(GLOB found CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${pattern}/*.c")
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

function(diorama_game target)
  cmake_parse_arguments(PARSE_ARGV 1 game "SYSTEM" "NAME;SAVES;DATA" "EXCLUDE")
  if(NOT DEFINED game_NAME)
    set(game_NAME "${PROJECT_NAME}")
  endif()
  if(NOT DEFINED game_SAVES)
    set(game_SAVES "${game_NAME}")
  endif()
  get_filename_component(data "${game_DATA}" ABSOLUTE)
  if(DEFINED game_UNPARSED_ARGUMENTS OR NOT DEFINED game_DATA)
    message(FATAL_ERROR "Usage: diorama_game(TARGET DATA folder [NAME name] [SAVES name] [EXCLUDE pattern...] [SYSTEM])")
  elseif(NOT game_NAME MATCHES "^[A-Za-z0-9_-]+$")
    message(FATAL_ERROR "A game's NAME is of letters, digits, - and _, unlike '${game_NAME}'")
  elseif(NOT game_SAVES MATCHES "^[A-Za-z0-9_-]+$")
    message(FATAL_ERROR "A game's SAVES is of letters, digits, - and _, unlike '${game_SAVES}'")
  elseif(NOT IS_DIRECTORY "${data}")
    message(FATAL_ERROR "The game's DATA folder is missing: ${data}")
  endif()

  string(REPLACE "#" "\\043" literal "${data}") # CMake drops a definition that has one
  target_compile_definitions(${target} PRIVATE "GAME_NAME=\"${game_NAME}\"" "GAME_DATA=\"${literal}\""
                             "GAME_SAVES=\"${game_SAVES}\"")
  target_link_libraries(${target} PRIVATE diorama::diorama)
  set_target_properties(${target} PROPERTIES DIORAMA_NAME ${game_NAME} DIORAMA_DATA "${data}")

  if(NOT PROJECT_NAME STREQUAL "diorama") # whose own games have their tests
    _diorama_check(${target} "${data}" ${game_EXCLUDE})
  endif()

  if(EMSCRIPTEN)
    _diorama_page(${target} ${game_NAME} "${data}" .* *.tiled-session *.pot ${game_EXCLUDE})
    return()
  endif()

  # These are the two places where dio_run looks for data.
  if(game_SYSTEM)
    set(program_dir bin)
    set(data_dir share/${game_NAME})
  else()
    set(program_dir .)
    set(data_dir data/${game_NAME})
  endif()
  install(TARGETS ${target} DESTINATION ${program_dir})
  set(left_out "")
  foreach(pattern .* *.tiled-session *.pot ${game_EXCLUDE})
    list(APPEND left_out PATTERN ${pattern} EXCLUDE)
  endforeach()
  install(DIRECTORY "${data}/" DESTINATION ${data_dir} ${left_out})
  if(NOT game_SYSTEM)
    _diorama_package(${target} ${game_NAME})
    _diorama_ports()
  endif()
endfunction()

# The `diorama` program that belongs to this engine, and runs on this machine.
function(_diorama_find_program variable)
  get_property(engine GLOBAL PROPERTY DIORAMA_SOURCE)
  if(TARGET diorama_cli AND NOT CMAKE_CROSSCOMPILING)
    set(${variable} $<TARGET_FILE:diorama_cli> PARENT_SCOPE)
  else()
    find_program(DIORAMA_PROGRAM diorama NO_CACHE NO_CMAKE_FIND_ROOT_PATH NO_CMAKE_PATH
                 NO_CMAKE_ENVIRONMENT_PATH HINTS "${diorama_DIR}" "${engine}/../../../bin" "${engine}/build")
    set(${variable} "${DIORAMA_PROGRAM}" PARENT_SCOPE)
  endif()
endfunction()

# The other arguments are patterns to leave out.
function(_diorama_check target data)
  _diorama_find_program(program)
  if(NOT program)
    message(WARNING "The game's data will be packaged unchecked: set DIORAMA_PROGRAM to the program `diorama`")
    return()
  endif()
  list(TRANSFORM ARGN PREPEND --exclude= OUTPUT_VARIABLE excludes)
  if(CMAKE_CROSSCOMPILING) # such a build is for shipping
    add_custom_target(${target}_check VERBATIM COMMAND "${program}" check --data "${data}" ${excludes})
    add_dependencies(${target} ${target}_check)
    return()
  endif()
  if(TARGET diorama_cli) # which a game's build leaves out until now
    install(CODE "execute_process(COMMAND [==[${CMAKE_COMMAND}]==] --build [==[${CMAKE_BINARY_DIR}]==]
                                  --target diorama_cli --config \"$<CONFIG>\" COMMAND_ERROR_IS_FATAL ANY)")
  endif()
  install(CODE "set(excludes [==[${excludes}]==])
                execute_process(COMMAND [==[${program}]==] check --data [==[${data}]==] \${excludes}
                                RESULT_VARIABLE failed)
                if(failed)
                  message(FATAL_ERROR \"The game's data has problems. Mend them, or EXCLUDE files that it never loads\")
                endif()")
endfunction()

function(_diorama_ports)
  if(CMAKE_CURRENT_BINARY_DIR MATCHES "[#<>]")
    message(STATUS "No targets web and windows: CMake allows none in a path with #, < or >")
    return()
  endif()
  get_property(engine GLOBAL PROPERTY DIORAMA_SOURCE)
  _diorama_find_program(program)
  foreach(platform web windows)
    if(NOT CMAKE_CROSSCOMPILING AND NOT TARGET ${platform})
      add_custom_target(${platform} VERBATIM USES_TERMINAL
                        COMMAND "${engine}/cross/build.sh" ${platform} "${CMAKE_SOURCE_DIR}"
                                "${CMAKE_BINARY_DIR}/${platform}" "-DDIORAMA_PROGRAM=${program}")
    endif()
  endforeach()
endfunction()

function(_diorama_package target name)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
    # The older kind of search path also serves the libraries' own libraries.
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "$ORIGIN/lib")
    target_link_options(${target} PRIVATE LINKER:--disable-new-dtags)
    install(CODE "set(program [==[$<TARGET_FILE:${target}>]==])
                  include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/diorama-bundle.cmake]==])")
  endif()

  get_property(packaged GLOBAL PROPERTY DIORAMA_PACKAGED)
  if(packaged)
    return() # a project's further games join the first one's archive
  endif()
  set_property(GLOBAL PROPERTY DIORAMA_PACKAGED ON)
  get_property(engine GLOBAL PROPERTY DIORAMA_SOURCE)
  install(FILES "${engine}/LICENSE" DESTINATION licenses RENAME diorama.txt)
  if(DIORAMA_LICENCES) # those of the libraries that cross/build.sh links statically
    install(DIRECTORY "${DIORAMA_LICENCES}/" DESTINATION licenses)
  endif()
  if(NOT CPACK_GENERATOR AND WIN32)
    set(CPACK_GENERATOR ZIP)
  elseif(NOT CPACK_GENERATOR)
    set(CPACK_GENERATOR TGZ)
  endif()
  if(NOT CPACK_PACKAGE_FILE_NAME)
    string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" system)
    string(JOIN - CPACK_PACKAGE_FILE_NAME ${name} ${PROJECT_VERSION} ${system})
  endif()
  if(CMAKE_BINARY_DIR MATCHES "[[*?]" AND CPACK_GENERATOR MATCHES "^(TGZ|ZIP)$")
    # CPack takes such a path for a pattern, and writes an empty archive, so this writes it again.
    file(WRITE "${CMAKE_BINARY_DIR}/archive.cmake" [=[
      if(CPACK_GENERATOR STREQUAL "ZIP")
        set(how cf "${CPACK_PACKAGE_FILE_NAME}.zip" --format=zip)
      else()
        set(how czf "${CPACK_PACKAGE_FILE_NAME}.tar.gz")
      endif()
      execute_process(COMMAND "${CMAKE_COMMAND}" -E tar ${how} "${CPACK_PACKAGE_FILE_NAME}"
                      WORKING_DIRECTORY "${CPACK_TOPLEVEL_DIRECTORY}" COMMAND_ERROR_IS_FATAL ANY)
      ]=])
    list(APPEND CPACK_POST_BUILD_SCRIPTS "${CMAKE_BINARY_DIR}/archive.cmake")
  endif()
  set(CPACK_STRIP_FILES ON)
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endfunction()
