# The shared library is made of the static one's objects.
if(DIORAMA_INSTALL)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    add_compile_options(-fno-semantic-interposition) # public functions may still be inlined
  endif()
endif()

add_library(diorama STATIC)
add_library(diorama::diorama ALIAS diorama)
target_include_directories(diorama PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE .)
target_compile_options(diorama INTERFACE -ffp-contract=off) # a game's own maths must replay too
set_target_properties(diorama PROPERTIES C_VISIBILITY_PRESET hidden)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(FILTER sources EXCLUDE REGEX "^host/.*/") # host/layer.cmake chooses one of these folders
target_sources(diorama PRIVATE ${sources})

find_package(Threads REQUIRED)
target_link_libraries(diorama PUBLIC Threads::Threads m)

# Links the library to others, by their pkg-config names.
function(diorama_needs)
  foreach(package ${ARGV})
    pkg_check_modules(${package} REQUIRED IMPORTED_TARGET GLOBAL ${package})
    target_link_libraries(diorama PRIVATE PkgConfig::${package})
    set_property(TARGET diorama APPEND PROPERTY DIORAMA_NEEDS ${package})
  endforeach()
endfunction()

# A layer that needs more than its sources says so in its own layer.cmake, to the target `library`.
set(library diorama)
file(GLOB layers CONFIGURE_DEPENDS */layer.cmake)
foreach(layer ${layers})
  include(${layer})
endforeach()

if(DIORAMA_INSTALL)
  add_library(diorama_shared SHARED $<TARGET_OBJECTS:diorama>)
  add_library(diorama::shared ALIAS diorama_shared)
  # The archive brings the objects that other targets built for it, and what it needs.
  target_link_libraries(diorama_shared PRIVATE diorama PUBLIC m)
  target_include_directories(diorama_shared INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_compile_options(diorama_shared INTERFACE -ffp-contract=off)
  target_compile_definitions(diorama PRIVATE DIO_BUILDING_SHARED)
  set_target_properties(diorama_shared PROPERTIES OUTPUT_NAME diorama EXPORT_NAME shared
                        LINKER_LANGUAGE C VERSION ${PROJECT_VERSION}
                        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_link_options(diorama_shared PRIVATE
                        LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
  endif()
endif()
