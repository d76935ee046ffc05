# The engine's libraries for another platform, from the sources in SOURCES. Only the parts that the
# engine calls are built, and without their own configure steps, which take many times as long.
cmake_minimum_required(VERSION 3.20)
project(libraries C)

set(CMAKE_C_FLAGS "${CMAKE_C_FLAGS} -O2 -w -ffp-contract=off -DNDEBUG")
set(generated ${PROJECT_BINARY_DIR}/include)
include_directories(${generated})

# library(PKG_CONFIG_NAME FOLDER FILES pattern... HEADERS pattern... [OTHER KEYWORDS])
# Paths are within SOURCES/FOLDER. A header's own folder is searched, and so are INCLUDES.
# GENERATED files are in the build folder. LICENCE is the notice that ships, if not Debian's.
function(library name folder)
  cmake_parse_arguments(its "" LICENCE "FILES;GENERATED;EXCEPT;HEADERS;INCLUDES;DEFINES;NEEDS;LINKS" ${ARGN})
  foreach(kind FILES HEADERS INCLUDES)
    list(TRANSFORM its_${kind} PREPEND ${SOURCES}/${folder}/)
  endforeach()
  file(GLOB files ${its_FILES})
  foreach(unwanted ${its_EXCEPT})
    list(FILTER files EXCLUDE REGEX "/${unwanted}\\.c$")
  endforeach()
  if(its_HEADERS)
    file(GLOB headers ${its_HEADERS})
    file(COPY ${headers} DESTINATION ${generated})
  endif()
  list(TRANSFORM its_GENERATED PREPEND ${PROJECT_BINARY_DIR}/)
  add_library(${name} STATIC ${files} ${its_GENERATED})
  target_include_directories(${name} PRIVATE ${its_INCLUDES})
  target_compile_definitions(${name} PRIVATE ${its_DEFINES})
  if(NOT DEFINED its_LICENCE)
    install(FILES ${SOURCES}/${folder}/debian/copyright DESTINATION licences RENAME ${folder} OPTIONAL)
  elseif(NOT its_LICENCE STREQUAL "NONE")
    install(FILES ${SOURCES}/${folder}/${its_LICENCE} DESTINATION licences RENAME ${folder})
  endif()
  list(JOIN its_NEEDS " " needs)
  list(JOIN its_LINKS " " links)
  file(WRITE ${PROJECT_BINARY_DIR}/${name}.pc
       "prefix=\${pcfiledir}/../..\nName: ${name}\nDescription: ${folder}\nVersion: 0\n"
       "Requires: ${needs}\nCflags: -I\${prefix}/include -DUTF8PROC_STATIC -DXML_STATIC"
       " -DFLAC__NO_DLL -DBUILDING_STATIC -DLIBXMP_STATIC\n"
       "Libs: -L\${prefix}/lib -l${name} ${links} -lm\n")
  install(TARGETS ${name} DESTINATION lib)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION lib/pkgconfig)
endfunction()

install(DIRECTORY ${generated} DESTINATION .)

# ---- Text and data

# Without ENABLE_LOCALES, cJSON cannot read "1.5" in a game whose locale has a decimal comma.
library(libcjson cjson FILES cJSON.c HEADERS cJSON.h DEFINES CJSON_HIDE_SYMBOLS ENABLE_LOCALES)
library(libutf8proc utf8proc FILES utf8proc.c HEADERS utf8proc.h DEFINES UTF8PROC_STATIC)
library(zlib zlib FILES *.c EXCEPT "gz.*" infback HEADERS zlib.h zconf.h)
library(libzstd libzstd FILES lib/common/*.c lib/decompress/*.c EXCEPT pool threading
        HEADERS lib/zstd.h lib/zstd_errors.h DEFINES ZSTD_DISABLE_ASM DYNAMIC_BMI2=0 ZSTD_TRACE=0)

file(WRITE ${generated}/expat_config.h
     "#define BYTEORDER 1234\n#define XML_CONTEXT_BYTES 1024\n#define XML_DEV_URANDOM\n"
     "#define XML_DTD 1\n#define XML_GE 1\n#define XML_NS 1\n")
library(expat expat FILES expat/lib/xml*.c EXCEPT "xmltok_.*" HEADERS expat/lib/expat*.h
        DEFINES XML_STATIC)

# ---- Scripts, without the libraries that reach outside a game

file(WRITE ${generated}/lua5.4-deb-multiarch.h "#define DEB_HOST_MULTIARCH \"\"\n") # for Debian's luaconf.h
library(lua5.4 lua5.4 FILES src/*.c EXCEPT lua luac linit ldblib liolib loadlib loslib
        HEADERS src/lua.h src/luaconf.h src/lualib.h src/lauxlib.h)
if(EMSCRIPTEN)
  target_compile_options(lua5.4 PRIVATE -O3 -flto) # see src/lua/layer.cmake
endif()

# ---- Pictures and fonts

file(COPY ${SOURCES}/libstb/stb_image.h DESTINATION ${generated})

configure_file(${SOURCES}/libpng1.6/scripts/pnglibconf.h.prebuilt ${generated}/pnglibconf.h COPYONLY)
library(libpng libpng1.6 FILES png*.c EXCEPT pngtest HEADERS png.h pngconf.h
        DEFINES PNG_ARM_NEON_OPT=0 NEEDS zlib)

function(configure_jpeg)
  foreach(setting JPEG_LIB_VERSION=62 LIBJPEG_TURBO_VERSION_NUMBER=2001000 BITS_IN_JSAMPLE=8
                  D_ARITH_CODING_SUPPORTED=1 MEM_SRCDST_SUPPORTED=1 INLINE=inline
                  SIZE_T=${CMAKE_SIZEOF_VOID_P})
    string(REPLACE "=" ";" setting ${setting})
    set(${setting})
  endforeach()
  foreach(header jconfig.h jconfigint.h jversion.h)
    configure_file(${SOURCES}/libjpeg-turbo/${header}.in ${generated}/${header})
  endforeach()
endfunction()
configure_jpeg()
library(libjpeg libjpeg-turbo
        FILES jd*.c jidct*.c jmem*.c jquant?.c jaricom.c jcomapi.c jerror.c jsimd_none.c jutils.c
        EXCEPT ".*565" ".*ext" ".*-tj" jdatadst jdicc jdtrans HEADERS jpeglib.h jmorecfg.h jerror.h)

# TrueType and OpenType outlines, lightly hinted as on the desktop.
library(freetype2 freetype
        FILES src/base/ftbase.c src/base/ftbitmap.c
              src/base/ftdebug.c src/base/ftinit.c src/base/ftmm.c src/base/ftsystem.c
              src/autofit/autofit.c src/cff/cff.c src/gzip/ftgzip.c src/psaux/psaux.c
              src/pshinter/pshinter.c src/psnames/psnames.c src/sfnt/sfnt.c src/smooth/smooth.c
              src/truetype/truetype.c
        HEADERS include/* DEFINES FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB
                                  "FT_CONFIG_MODULES_H=<freetype_modules.h>" NEEDS zlib)
file(WRITE ${generated}/freetype_modules.h [[
FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, pshinter_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
]])

# ---- Sound

set(INCLUDE_INTTYPES_H 0)
set(INCLUDE_SYS_TYPES_H 0)
set(INCLUDE_STDINT_H 1)
foreach(bits 16 32 64)
  set(SIZE${bits} int${bits}_t)
  set(USIZE${bits} uint${bits}_t)
endforeach()
configure_file(${SOURCES}/libogg/include/ogg/config_types.h.in ${generated}/ogg/config_types.h)
library(ogg libogg FILES src/*.c HEADERS include/ogg)
library(vorbis libvorbis FILES lib/*.c EXCEPT analysis barkmel psytune tone vorbisenc vorbisfile
        HEADERS include/vorbis INCLUDES lib NEEDS ogg)
if(EMSCRIPTEN)
  # With its loops vectorised by Clang 14, mdct.c gives distorted sound.
  target_compile_options(vorbis PRIVATE -fno-vectorize)
endif()

library(flac flac
        FILES src/libFLAC/bitmath.c src/libFLAC/bitreader.c src/libFLAC/cpu.c src/libFLAC/crc.c
              src/libFLAC/fixed.c src/libFLAC/format.c src/libFLAC/lpc.c src/libFLAC/md5.c
              src/libFLAC/memory.c src/libFLAC/stream_decoder.c
        HEADERS include/FLAC INCLUDES include src/libFLAC/include LICENCE COPYING.Xiph
        DEFINES FLAC__NO_DLL FLAC__NO_ASM FLAC__HAS_OGG=0 HAVE_STDINT_H
                HAVE_INTTYPES_H HAVE_FSEEKO HAVE_LROUND HAVE_BSWAP16 HAVE_BSWAP32 PACKAGE_VERSION="0")
if(WIN32)
  target_sources(flac PRIVATE ${SOURCES}/flac/src/share/win_utf8_io/win_utf8_io.c)
endif()

# Debian 12 has dr_mp3, which is one header, only within the sources of SDL_mixer.
file(WRITE ${PROJECT_BINARY_DIR}/dr_mp3.c "#define DR_MP3_IMPLEMENTATION\n#include <dr_mp3.h>\n")
library(dr_mp3 libsdl2-mixer GENERATED dr_mp3.c HEADERS src/codecs/dr_libs/dr_mp3.h
        LICENCE NONE DEFINES DR_MP3_FLOAT_OUTPUT DR_MP3_NO_STDIO)

# Before version 4.6 libxmp as a whole is under the LGPL, and the files below, which are its player
# and four loaders, are each under the MIT licence or in the public domain. Add no others.
file(WRITE ${PROJECT_BINARY_DIR}/xmp_formats.c [[
#include "format.h"
extern const struct format_loader libxmp_loader_xm, libxmp_loader_mod, libxmp_loader_it,
    libxmp_loader_s3m;
const struct format_loader *const format_loaders[] = {
    &libxmp_loader_xm, &libxmp_loader_mod, &libxmp_loader_it, &libxmp_loader_s3m, 0};
const char *const *format_list(void) { static const char *const none[1]; return none; }
]])
set(player control dataio effects extras filter hio hmn_extras lfo load load_helpers md5 med_extras
           memio misc mix_all mixer period player read_event scan smix virtual loaders/common
           loaders/it_load loaders/itsex loaders/mod_load loaders/s3m_load loaders/sample
           loaders/xm_load)
list(TRANSFORM player REPLACE ".+" "src/\\0.c")
library(libxmp libxmp FILES ${player} GENERATED xmp_formats.c HEADERS include/xmp.h INCLUDES src
        LICENCE NONE DEFINES BUILDING_STATIC LIBXMP_NO_DEPACKERS LIBXMP_NO_PROWIZARD)
file(WRITE ${PROJECT_BINARY_DIR}/xmp_config.h "#include \"common.h\"\n#undef LIBXMP_PAULA_SIMULATOR\n")
# Where it sees EMSCRIPTEN, it has the linker keep all of it in every page.
target_compile_options(libxmp PRIVATE -UEMSCRIPTEN -include ${PROJECT_BINARY_DIR}/xmp_config.h)
file(READ ${SOURCES}/libxmp/src/player.c source)
string(REGEX MATCH "Extended Module Player[^@]*IN\n \\* THE SOFTWARE\\." notice "${source}")
file(WRITE ${PROJECT_BINARY_DIR}/libxmp.txt " * ${notice}\n")
install(FILES ${PROJECT_BINARY_DIR}/libxmp.txt DESTINATION licences RENAME libxmp)

# ---- SDL, the host on Windows

if(WIN32)
  # The definition leaves out the table for swapping SDL at run time, which would link all of it.
  library(sdl2 libsdl2
          FILES src/*.c src/*/*.c src/*/windows/*.c src/audio/wasapi/*.c src/joystick/hidapi/*.c
                src/render/direct3d/*.c src/render/software/*.c src/thread/generic/SDL_syscond.c
                src/video/yuv2rgb/*.c
          EXCEPT "src/(test|main)/.*" "hidapi/windows/.*" INCLUDES src/video/khronos
          HEADERS include/*.h DEFINES DYNAPI_NEEDS_DLOPEN
          LINKS -lgdi32 -limm32 -lole32 -loleaut32 -lsetupapi -luuid -lversion -lwinmm)
  configure_file(SDL_config.h ${generated}/SDL_config.h COPYONLY)
endif()
