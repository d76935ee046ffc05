# 64-bit Arm Linux, headless. Programs are static, so qemu-user runs them as they are.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_C_FLAGS_INIT "-ffunction-sections -fdata-sections")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -Wl,--gc-sections")
set(DIORAMA_HOST none CACHE STRING "")
set(DIORAMA_FONTCONFIG OFF CACHE BOOL "")
