# What `cmake --install` gives to those who build games in C.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS diorama diorama_shared diorama_core diorama_core_shared EXPORT diorama
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/diorama TYPE INCLUDE)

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

include(cmake/package.cmake)
