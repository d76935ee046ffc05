// Which parts of SDL are built.
#pragma once

#ifdef _WIN32
#include "SDL_config_windows.h"

// One way each to show a picture and to play sound is enough.
#undef SDL_AUDIO_DRIVER_DISK
#undef SDL_AUDIO_DRIVER_DSOUND
#undef SDL_AUDIO_DRIVER_DUMMY
#undef SDL_AUDIO_DRIVER_WINMM
#undef SDL_JOYSTICK_VIRTUAL
#undef SDL_VIDEO_DRIVER_DUMMY
#undef SDL_VIDEO_OPENGL
#undef SDL_VIDEO_OPENGL_EGL
#undef SDL_VIDEO_OPENGL_ES2
#undef SDL_VIDEO_OPENGL_WGL
#undef SDL_VIDEO_RENDER_D3D11
#undef SDL_VIDEO_RENDER_D3D12
#undef SDL_VIDEO_RENDER_OGL
#undef SDL_VIDEO_RENDER_OGL_ES2
#undef SDL_VIDEO_VULKAN

// Debian's mingw-w64 lacks this header.
#undef HAVE_WINDOWS_GAMING_INPUT_H
#undef SDL_JOYSTICK_WGI
#else
// No devices or threads, on top of the C library.
#include "SDL_config_minimal.h"

#define SDL_LEAN_AND_MEAN 1
#define SDL_HAVE_BLIT_0 1 // from palettes
#define SDL_HAVE_BLIT_1 1
#undef SDL_FILESYSTEM_DUMMY
#define SDL_FILESYSTEM_UNIX 1
#define STDC_HEADERS 1
#define HAVE_FLOOR 1
#define HAVE_LIBC 1
#define HAVE_MALLOC 1
#define HAVE_MATH_H 1
#define HAVE_MEMCPY 1
#define HAVE_MEMSET 1
#define HAVE_READLINK 1
#define HAVE_STDIO_H 1
#define HAVE_STRING_H 1
#define HAVE_VSNPRINTF 1
#endif
