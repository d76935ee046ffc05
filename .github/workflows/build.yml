name: Build
on: [push, pull_request]
permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/cache@v4
        with:
          path: ~/.cache/diorama
          key: libraries-${{ hashFiles('cross/**') }}
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: games
          path: |
            build/gcc/web/bunnies.html
            build/gcc/web/foundry.html
            build/gcc/web/rooms.html
            build/gcc/windows/*.exe

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: make
      - run: tests/ports/replays.sh build

  windows:
    runs-on: windows-latest
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - run: git config --global core.autocrlf false
        shell: pwsh
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: ucrt64
          pacboy: >-
            gcc:p cmake:p ninja:p pkgconf:p SDL2:p libpng:p libjpeg-turbo:p stb:p libutf8proc:p
            cjson:p zlib:p zstd:p expat:p libvorbis:p flac:p mpg123:p libxmp:p freetype:p lua:p
      - run: cmake -B build -G Ninja && cmake --build build
      - run: tests/ports/replays.sh build
