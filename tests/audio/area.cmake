pkg_check_modules(vorbisenc REQUIRED IMPORTED_TARGET vorbisenc vorbis ogg)
foreach(name files formats loops)
  target_link_libraries(test_audio_${name} PRIVATE PkgConfig::vorbisenc)
endforeach()
