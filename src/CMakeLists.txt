add_library(diorama STATIC)
add_library(diorama::diorama ALIAS diorama)
target_include_directories(diorama PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
set_target_properties(diorama PROPERTIES C_VISIBILITY_PRESET hidden)

file(GLOB sources CONFIGURE_DEPENDS */*.c)
target_sources(diorama PRIVATE ${sources})

find_package(Threads REQUIRED)
target_link_libraries(diorama PUBLIC Threads::Threads m)

# Links the library to others, by their pkg-config names.
function(diorama_needs)
  foreach(package ${ARGV})
    pkg_check_modules(${package} REQUIRED IMPORTED_TARGET GLOBAL ${package})
    target_link_libraries(diorama PRIVATE PkgConfig::${package})
  endforeach()
endfunction()

# A layer that needs more than its sources says so in its own layer.cmake.
file(GLOB layers CONFIGURE_DEPENDS */layer.cmake)
foreach(layer ${layers})
  include(${layer})
endforeach()
