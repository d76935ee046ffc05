# The shared libraries are made of the static ones' objects.
if(DIORAMA_INSTALL OR DIORAMA_PYTHON)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    add_compile_options(-fno-semantic-interposition) # public functions may still be inlined
  endif()
endif()

# libdiorama-core is these layers, which need no window, sound or installed fonts. libdiorama has
# the same objects and those of the other layers, so a program links one or the other.
set(core_layers "^(base|asset|world|render|sim|level|env)/")

find_package(Threads REQUIRED)
foreach(library diorama_core diorama)
  add_library(${library} STATIC)
  target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE .)
  target_compile_options(${library} INTERFACE -ffp-contract=off) # a game's own maths must replay too
  target_link_libraries(${library} PUBLIC Threads::Threads m)
  set_target_properties(${library} PROPERTIES C_VISIBILITY_PRESET hidden)
endforeach()
set_target_properties(diorama_core PROPERTIES OUTPUT_NAME diorama-core EXPORT_NAME core)
add_library(diorama::core ALIAS diorama_core)
add_library(diorama::diorama ALIAS diorama)

# Sets `library` to the target that compiles a file.
macro(choose_library file)
  if(${file} MATCHES ${core_layers})
    set(library diorama_core)
  else()
    set(library diorama)
  endif()
endmacro()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(FILTER sources EXCLUDE REGEX "^host/.*/") # host/layer.cmake chooses one of these folders
list(FILTER sources EXCLUDE REGEX "^lua/")     # and lua/layer.cmake makes a library of its own
if(DIORAMA_PYTHON)
  list(FILTER sources INCLUDE REGEX ${core_layers})
endif()
foreach(source ${sources})
  choose_library(${source})
  target_sources(${library} PRIVATE ${source})
endforeach()

# Links a layer to other libraries, by their pkg-config names.
function(diorama_needs)
  foreach(package ${ARGV})
    pkg_check_modules(${package} REQUIRED IMPORTED_TARGET GLOBAL ${package})
    foreach(target ${library} diorama)
      get_property(needs TARGET ${target} PROPERTY DIORAMA_NEEDS)
      if(NOT package IN_LIST needs)
        target_link_libraries(${target} PRIVATE PkgConfig::${package})
        set_property(TARGET ${target} APPEND PROPERTY DIORAMA_NEEDS ${package})
      endif()
    endforeach()
  endforeach()
endfunction()

# A layer that needs more than its sources says so in its own layer.cmake, to the target `library`.
file(GLOB layers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */layer.cmake)
if(DIORAMA_PYTHON)
  list(FILTER layers INCLUDE REGEX ${core_layers})
  set_target_properties(diorama PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
foreach(layer ${layers})
  choose_library(${layer})
  include(${layer})
endforeach()

get_target_property(core_objects diorama_core SOURCES)
list(FILTER core_objects INCLUDE REGEX "TARGET_OBJECTS") # which other targets build for it
list(APPEND core_objects $<TARGET_OBJECTS:diorama_core>)
target_sources(diorama PRIVATE ${core_objects})

# The shared twin of a static library. The other arguments are its objects.
function(add_shared_library static name output_name)
  set(shared ${static}_shared)
  add_library(${shared} SHARED ${ARGN})
  add_library(diorama::${name} ALIAS ${shared})
  target_link_libraries(${shared} PRIVATE ${static} PUBLIC m) # for what the archive needs
  target_include_directories(${shared} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_compile_options(${shared} INTERFACE -ffp-contract=off)
  target_compile_definitions(${static} PRIVATE DIO_BUILDING_SHARED)
  set_target_properties(${shared} PROPERTIES OUTPUT_NAME ${output_name} EXPORT_NAME ${name}
                        LINKER_LANGUAGE C VERSION ${PROJECT_VERSION}
                        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_link_options(${shared} PRIVATE
                        LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
  endif()
endfunction()

if(DIORAMA_INSTALL)
  add_shared_library(diorama_core core_shared diorama-core ${core_objects})
  add_shared_library(diorama shared diorama ${core_objects} $<TARGET_OBJECTS:diorama>)
endif()
