# Run for a Linux game or runtime that is to be shipped: copies the libraries of `program` into lib/.
cmake_policy(VERSION 3.21)

# These must be the player's own, to match their kernel, drivers, and display and sound servers.
# Every desktop has them.
set(players_own
    "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\\+\\+)\\.so"
    "^lib(GL|EGL|drm|gbm|X11|xcb|wayland-|xkbcommon|asound|pulse|pipewire|dbus-|udev)")

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${program}" RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES ${players_own})
find_program(dpkg_query dpkg-query)

# Debian's notices leave out the text of the LGPL and others, and point to the system's copy.
function(add_common_licences notice)
  file(READ "${notice}" text)
  string(REGEX MATCHALL "/usr/share/common-licenses/(LGPL|Apache|MPL)[-0-9.]*[0-9L]" paths "${text}")
  foreach(path IN LISTS paths)
    if(EXISTS "${path}")
      get_filename_component(name "${path}" NAME)
      file(REAL_PATH "${path}" file)
      file(INSTALL "${file}" DESTINATION "${CMAKE_INSTALL_PREFIX}/licenses" RENAME "${name}.txt" MESSAGE_NEVER)
    endif()
  endforeach()
endfunction()

set(sources "")
foreach(library IN LISTS libraries)
  get_filename_component(name "${library}" NAME)
  file(REAL_PATH "${library}" file)
  file(INSTALL "${file}" DESTINATION "${CMAKE_INSTALL_PREFIX}/lib" RENAME "${name}" MESSAGE_NEVER)

  # Their licences ask for a notice to go with them, and Debian keeps one for each package.
  if(dpkg_query)
    get_filename_component(file_name "${file}" NAME)
    execute_process(COMMAND ${dpkg_query} --search "*/${file_name}" OUTPUT_VARIABLE owner ERROR_QUIET)
    string(REGEX MATCH "^[^:]+" owner "${owner}")
    if(owner AND EXISTS "/usr/share/doc/${owner}/copyright")
      file(REAL_PATH "/usr/share/doc/${owner}/copyright" notice)
      file(INSTALL "${notice}" DESTINATION "${CMAKE_INSTALL_PREFIX}/licenses" RENAME "${owner}.txt" MESSAGE_NEVER)
      add_common_licences("${notice}")
      execute_process(COMMAND ${dpkg_query} --show "--showformat=\${source:Package} \${source:Version}\n"
                              ${owner} OUTPUT_VARIABLE source ERROR_QUIET)
      string(REGEX MATCH "^[^\n]+" source "${source}")
      string(APPEND sources "${name}: ${source}\n")
    endif()
  endif()
endforeach()

# The LGPL lets a closed program use a library that players can replace, and find the source of.
if(sources)
  file(WRITE "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/licenses/README.txt"
       "The libraries in lib/ are unchanged, and you may replace them with builds of your own. Each "
       "was built from a source package of Debian or Ubuntu, whose name and version follow it "
       "here.\n\n${sources}")
endif()
