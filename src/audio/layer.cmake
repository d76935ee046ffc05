diorama_needs(ogg vorbis flac libxmp)

# See formats/mpeg_decoder.c. The libraries that cross/ builds include dr_mp3.
pkg_check_modules(dr_mp3 QUIET dr_mp3)
if(dr_mp3_FOUND)
  diorama_needs(dr_mp3)
  target_compile_definitions(${library} PRIVATE DIO_DR_MP3)
else()
  diorama_needs(libmpg123)
endif()
