# diorama_game(TARGET DATA folder [NAME name] [EXCLUDE pattern...] [SYSTEM])
#
# Makes an executable a game. It is linked to the engine, and its sources get GAME_NAME and
# GAME_DATA, for a DioGame's `name` and `source_folder`. NAME is the project's unless it is given.
#
# The target `package` then makes one archive of the program, its data and its libraries, without
# the files and folders that EXCLUDE names. With SYSTEM there is no archive, and the game installs
# into bin/ and share/NAME/.
#
# The target `web` makes the page web/NAME.html, and `windows` builds the project in windows/.
cmake_policy(VERSION 3.21)

function(diorama_game target)
  cmake_parse_arguments(PARSE_ARGV 1 game "SYSTEM" "NAME;DATA" "EXCLUDE")
  if(NOT DEFINED game_NAME)
    set(game_NAME "${PROJECT_NAME}")
  endif()
  get_filename_component(data "${game_DATA}" ABSOLUTE)
  if(DEFINED game_UNPARSED_ARGUMENTS OR NOT DEFINED game_DATA)
    message(FATAL_ERROR "Usage: diorama_game(TARGET DATA folder [NAME name] [EXCLUDE pattern...] [SYSTEM])")
  elseif(NOT game_NAME MATCHES "^[A-Za-z0-9_-]+$")
    message(FATAL_ERROR "A game's NAME is of letters, digits, - and _, unlike '${game_NAME}'")
  elseif(NOT IS_DIRECTORY "${data}")
    message(FATAL_ERROR "The game's DATA folder is missing: ${data}")
  endif()

  file(GLOB projects "${data}/../*.tiled-project")
  if(projects)
    message(WARNING "Move ${projects} into ${data}, or the shipped game will lack its classes' defaults")
  endif()

  string(REPLACE "#" "\\043" literal "${data}") # CMake drops a definition that has one
  target_compile_definitions(${target} PRIVATE "GAME_NAME=\"${game_NAME}\"" "GAME_DATA=\"${literal}\"")
  target_link_libraries(${target} PRIVATE diorama::diorama)
  set_target_properties(${target} PROPERTIES DIORAMA_NAME ${game_NAME} DIORAMA_DATA "${data}")

  if(EMSCRIPTEN)
    _diorama_page(${target} ${game_NAME} "${data}" .* *.tiled-session ${game_EXCLUDE})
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
  foreach(pattern .* *.tiled-session ${game_EXCLUDE})
    list(APPEND left_out PATTERN ${pattern} EXCLUDE)
  endforeach()
  install(DIRECTORY "${data}/" DESTINATION ${data_dir} ${left_out})
  if(NOT game_SYSTEM)
    _diorama_package(${target} ${game_NAME})
    _diorama_ports()
  endif()
endfunction()

function(_diorama_ports)
  if(CMAKE_CURRENT_BINARY_DIR MATCHES "[#<>]")
    message(STATUS "No targets web and windows: CMake allows none in a path with #, < or >")
    return()
  endif()
  get_property(engine GLOBAL PROPERTY DIORAMA_SOURCE)
  foreach(platform web windows)
    if(NOT CMAKE_CROSSCOMPILING AND NOT TARGET ${platform})
      add_custom_target(${platform} VERBATIM USES_TERMINAL
                        COMMAND "${engine}/cross/build.sh" ${platform} "${CMAKE_SOURCE_DIR}"
                                "${CMAKE_BINARY_DIR}/${platform}")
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
  if(NOT CPACK_GENERATOR AND WIN32)
    set(CPACK_GENERATOR ZIP)
  elseif(NOT CPACK_GENERATOR)
    set(CPACK_GENERATOR TGZ)
  endif()
  if(NOT CPACK_PACKAGE_FILE_NAME)
    string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" system)
    string(JOIN - CPACK_PACKAGE_FILE_NAME ${name} ${PROJECT_VERSION} ${system})
  endif()
  set(CPACK_STRIP_FILES ON)
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endfunction()
