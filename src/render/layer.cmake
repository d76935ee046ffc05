# The kernel is built for the base level and, on x86-64, again for each wider one.
file(GLOB kernel CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/kernel/*.c)
list(APPEND kernel ${CMAKE_CURRENT_LIST_DIR}/draw/brush.c)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND NOT EMSCRIPTEN)
  set(avx2_flags -mavx2)
  set(avx512_flags -mavx512f -mavx512bw -mavx512dq -mavx512vl)
  # Without these GCC 12 copies a struct 16 bytes at a time. A wide load of it must then wait until
  # every earlier store has reached the cache, the frame's included.
  list(APPEND avx2_flags -mtune=skylake-avx512)
  list(APPEND avx512_flags -mprefer-vector-width=512)
  if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    # GCC spills wide vectors with aligned moves, to a stack that Windows aligns to only 16 bytes.
    list(APPEND avx2_flags -Wa,-muse-unaligned-vector-move)
    list(APPEND avx512_flags -Wa,-muse-unaligned-vector-move)
  endif()
  foreach(level avx2 avx512)
    add_library(diorama_${level} OBJECT ${kernel})
    target_include_directories(diorama_${level} PRIVATE $<TARGET_PROPERTY:${library},INCLUDE_DIRECTORIES>)
    target_compile_options(diorama_${level} PRIVATE ${${level}_flags})
    set_target_properties(diorama_${level} PROPERTIES C_VISIBILITY_PRESET hidden)
    target_sources(${library} PRIVATE $<TARGET_OBJECTS:diorama_${level}>)
  endforeach()
  target_compile_definitions(${library} PRIVATE DIO_X86_KERNELS)
endif()
