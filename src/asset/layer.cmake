diorama_needs(libpng zlib libjpeg freetype2 libutf8proc)

# The translations of the engine's own texts are built in.
file(GLOB catalogs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/languages/*.po*)
set(embed ${CMAKE_CURRENT_LIST_DIR}/catalog/embed.cmake)
add_custom_command(OUTPUT engine_catalogs.c DEPENDS ${embed} ${catalogs} VERBATIM
                   COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/languages
                           -DOUTPUT=engine_catalogs.c -P ${embed})
target_sources(${library} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/engine_catalogs.c)

# stb_image is one header, which bitmap.c builds with only the decoders that it wants.
# Homebrew has no package of it, so a Mac fetches version 2.30, as Homebrew's own formulae do.
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb)
if(APPLE AND NOT STB_INCLUDE_DIR)
  set(commit 013ac3beddff3dbffafd5177e7972067cd2b5083)
  set(url https://raw.githubusercontent.com/nothings/stb/${commit}/stb_image.h)
  message(NOTICE "Fetching ${url}")
  file(DOWNLOAD ${url} ${PROJECT_BINARY_DIR}/stb/stb_image.h TLS_VERIFY ON
       EXPECTED_HASH SHA256=594c2fe35d49488b4382dbfaec8f98366defca819d916ac95becf3e75f4200b3)
endif()
find_path(STB_INCLUDE_DIR stb_image.h HINTS ${PROJECT_BINARY_DIR}/stb REQUIRED)
target_include_directories(${library} SYSTEM PRIVATE ${STB_INCLUDE_DIR})
