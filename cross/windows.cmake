# 64-bit Windows, by mingw-w64. Programs are static, so they need no DLLs beside them.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
find_program(CMAKE_C_COMPILER NAMES x86_64-w64-mingw32-gcc-posix x86_64-w64-mingw32-gcc REQUIRED)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_C_FLAGS_INIT -Wno-float-conversion) # its isfinite sets that off
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -s")
