# This machine, with the libraries built in, so that the result needs only the C library.
set(CMAKE_C_FLAGS_INIT "-fPIC")
set(DIORAMA_HOST none CACHE STRING "")
set(DIORAMA_FONTCONFIG OFF CACHE BOOL "")
