#!/usr/bin/env bash
# Builds a CMake project for another platform, having first built the libraries that it needs:
#     cross/build.sh web|arm|windows|linux SOURCE BUILD [CMAKE OPTION...]
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd -P)
if (($# < 3)) || [[ ! -f $here/$1.cmake ]]; then
    echo "usage: $0 web|arm|windows|linux SOURCE BUILD [CMAKE OPTION...]" >&2
    exit 2
fi
platform=$1 source=$2 build=$3
shift 3

"$here/../scripts/setup.sh" cross "$platform"

cache=${XDG_CACHE_HOME:-$HOME/.cache}/diorama
packages=(cjson expat flac freetype libjpeg-turbo libogg libpng1.6 libsdl2-mixer libstb libvorbis
    libxmp libzstd lua5.4 utf8proc zlib)
[[ $platform != windows ]] || packages+=(libsdl2)
configure=(cmake -G Ninja --log-level=WARNING "-DCMAKE_TOOLCHAIN_FILE=$here/$platform.cmake")
export CMAKE_BUILD_PARALLEL_LEVEL=${JOBS:-$(getconf _NPROCESSORS_ONLN)}
export NODE_PATH=${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs # Debian's emscripten has modules there

# The libraries are kept under a name that changes with their recipe.
libraries=$cache/$platform-$(cat "$here/$platform.cmake" "$here"/libraries/* | cksum | cut -d ' ' -f 1)
if [[ ! -d $libraries ]]; then
    "$here/sources.sh" "$cache/sources" "${packages[@]}"
    echo "Building the libraries for $platform in $libraries"
    work=$(mktemp -d "$cache/.build.XXXXXX")
    trap 'rm -rf "$work"' EXIT
    CFLAGS='' "${configure[@]}" -S "$here/libraries" -B "$work" "-DSOURCES=$cache/sources" \
        "-DCMAKE_INSTALL_PREFIX=$work/${libraries##*/}" -DCMAKE_INSTALL_MESSAGE=NEVER
    cmake --build "$work" --target install
    mv "$work/${libraries##*/}" "$cache" || [[ -d $libraries ]] # another build may have won
fi

# CMake would remember where older libraries were.
grep -qsF "$libraries" "$build/CMakeCache.txt" || rm -f "$build/CMakeCache.txt"
export PKG_CONFIG_LIBDIR=$libraries/lib/pkgconfig PKG_CONFIG_PATH=
"${configure[@]}" -S "$source" -B "$build" "-DCMAKE_FIND_ROOT_PATH=$libraries" \
    "-DCMAKE_PREFIX_PATH=$libraries" -DCMAKE_BUILD_TYPE=Release --no-warn-unused-cli \
    "-Ddiorama_DIR=$here/package" "-DDIORAMA_LICENCES=$libraries/licences" "$@"
cmake --build "$build"
