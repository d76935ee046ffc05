diorama_needs(sdl2 ogg vorbisfile freetype2 libutf8proc)

include(CMakeDependentOption)
cmake_dependent_option(DIORAMA_FONTCONFIG "Find installed fonts" ON "NOT WIN32;NOT EMSCRIPTEN" OFF)
if(DIORAMA_FONTCONFIG)
  diorama_needs(fontconfig)
  target_compile_definitions(diorama PRIVATE DIO_FONTCONFIG)
endif()
