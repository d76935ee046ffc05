diorama_needs(sdl2 ogg vorbisfile freetype2 libutf8proc)

include(CMakeDependentOption)
cmake_dependent_option(DIORAMA_FONTCONFIG "Find installed fonts" ON "NOT WIN32;NOT EMSCRIPTEN" OFF)
if(DIORAMA_FONTCONFIG)
  diorama_needs(fontconfig)
  target_compile_definitions(diorama PRIVATE DIO_FONTCONFIG)
endif()

diorama_needs(libpng zlib libjpeg)

# stb_image is one header, which bitmap.c builds with only the decoders that it wants.
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
target_include_directories(diorama SYSTEM PRIVATE ${STB_INCLUDE_DIR})
