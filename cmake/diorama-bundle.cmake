# Run while a game is installed or packaged on Linux: copies the libraries of `program` into lib/.

# These must be the player's own, to match their kernel, drivers, and display and sound servers.
# Every desktop has them.
set(players_own
    "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\\+\\+)\\.so"
    "^lib(GL|EGL|drm|gbm|X11|xcb|wayland-|xkbcommon|asound|pulse|pipewire|dbus-|udev)")

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${program}" RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES ${players_own})
find_program(dpkg_query dpkg-query)
foreach(library IN LISTS libraries)
  get_filename_component(name "${library}" NAME)
  file(REAL_PATH "${library}" file)
  file(INSTALL "${file}" DESTINATION "${CMAKE_INSTALL_PREFIX}/lib" RENAME "${name}")

  # Their licences ask for a notice to go with them, and Debian keeps one for each package.
  if(dpkg_query)
    get_filename_component(file_name "${file}" NAME)
    execute_process(COMMAND ${dpkg_query} --search "*/${file_name}" OUTPUT_VARIABLE owner ERROR_QUIET)
    string(REGEX MATCH "^[^:]+" owner "${owner}")
    if(owner AND EXISTS "/usr/share/doc/${owner}/copyright")
      file(REAL_PATH "/usr/share/doc/${owner}/copyright" notice)
      file(INSTALL "${notice}" DESTINATION "${CMAKE_INSTALL_PREFIX}/licenses" RENAME "${owner}.txt")
    endif()
  endif()
endforeach()
