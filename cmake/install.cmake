# What `cmake --install` and CPack give. The games add themselves through diorama_game.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS diorama diorama_shared diorama_core diorama_core_shared EXPORT diorama
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS diorama_cli)
install(DIRECTORY include/diorama TYPE INCLUDE)
install(DIRECTORY levels DESTINATION ${CMAKE_INSTALL_DATADIR}/diorama)
install(DIRECTORY docs examples TYPE DOC PATTERN CMakeLists.txt EXCLUDE PATTERN .* EXCLUDE)
install(DIRECTORY api/definitions DESTINATION ${CMAKE_INSTALL_DATADIR}/diorama)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC OPTIONAL)

foreach(library diorama diorama_core)
  get_target_property(needs ${library} DIORAMA_NEEDS)
  list(JOIN needs " " ${library}_needs)
endforeach()

# ---- The CMake package. The build folder is one too, so games can use a checkout as it is.

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/diorama)
configure_file(cmake/diorama-config.cmake.in diorama-config.cmake @ONLY)
write_basic_package_version_file(diorama-config-version.cmake COMPATIBILITY SameMinorVersion)
export(EXPORT diorama NAMESPACE diorama:: FILE diorama-targets.cmake)
install(EXPORT diorama NAMESPACE diorama:: FILE diorama-targets.cmake DESTINATION ${package_dir})
foreach(file cmake/diorama-game.cmake cmake/diorama-bundle.cmake)
  configure_file(${file} . COPYONLY)
  install(FILES ${file} DESTINATION ${package_dir})
endforeach()
install(FILES ${PROJECT_BINARY_DIR}/diorama-config.cmake
              ${PROJECT_BINARY_DIR}/diorama-config-version.cmake DESTINATION ${package_dir})

# ---- The engine's sources, which a game's build for another platform compiles

set(source_dir ${CMAKE_INSTALL_DATADIR}/diorama/source)
install(DIRECTORY cmake cross include scripts src DESTINATION ${source_dir} USE_SOURCE_PERMISSIONS)
install(FILES CMakeLists.txt LICENSE DESTINATION ${source_dir})
file(RELATIVE_PATH package_to_source /${package_dir} /${source_dir})
file(WRITE ${PROJECT_BINARY_DIR}/diorama-source.cmake
     "set_property(GLOBAL PROPERTY DIORAMA_SOURCE [==[${PROJECT_SOURCE_DIR}]==])\n")
file(WRITE ${PROJECT_BINARY_DIR}/installed/diorama-source.cmake
     "set_property(GLOBAL PROPERTY DIORAMA_SOURCE \"\${CMAKE_CURRENT_LIST_DIR}/${package_to_source}\")\n")
install(FILES ${PROJECT_BINARY_DIR}/installed/diorama-source.cmake DESTINATION ${package_dir})

# ---- pkg-config, with paths that count from the file, so that the installation can be moved

file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
function(install_pkg_config name needs description)
  configure_file(cmake/diorama.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
install_pkg_config(diorama "${diorama_needs}" "${PROJECT_DESCRIPTION}")
install_pkg_config(diorama-core "${diorama_core_needs}"
                   "Diorama's images, worlds, levels, drawing and simulation, with no window or sound")

# ---- CPack

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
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
