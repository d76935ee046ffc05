# The `diorama` program and all that it needs to make and export games in Lua, and the packages. The
# sample games add themselves through diorama_game.
include(GNUInstallDirs)

install(TARGETS diorama_cli)
install(DIRECTORY levels games/foundry DESTINATION ${CMAKE_INSTALL_DATADIR}/diorama)
install(DIRECTORY docs examples TYPE DOC PATTERN CMakeLists.txt EXCLUDE PATTERN .* EXCLUDE)
install(DIRECTORY api/definitions DESTINATION ${CMAKE_INSTALL_DATADIR}/diorama)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC OPTIONAL)
install(DIRECTORY ${DIORAMA_RUNTIMES}/ DESTINATION ${CMAKE_INSTALL_DATADIR}/diorama/runtimes
        USE_SOURCE_PERMISSIONS OPTIONAL) # whichever have been built
if(DIORAMA_LICENCES) # those of the libraries that cross/build.sh links statically
  install(DIRECTORY ${DIORAMA_LICENCES}/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses)
endif()

# ---- CPack

find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(WIN32)
  set(CPACK_GENERATOR ZIP)
elseif(DPKG_SHLIBDEPS)
  set(CPACK_GENERATOR TGZ DEB)
else()
  set(CPACK_GENERATOR TGZ)
endif()
set(CPACK_PACKAGE_FILE_NAME diorama-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
string(TOLOWER ${CPACK_PACKAGE_FILE_NAME} CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_CONTACT "The Diorama project")
set(CPACK_PACKAGE_DESCRIPTION "The libraries, their headers, the diorama program and the sample games.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# A game links what the engine does, so the .deb depends on the packages that build the engine.
file(STRINGS scripts/packages.txt rows REGEX "^build ")
list(TRANSFORM rows REPLACE "^build +[^ ]+ +([^ ]+).*" "\\1")
list(REMOVE_ITEM rows - libstb-dev ninja-build)
list(JOIN rows ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "make, tiled")

set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
