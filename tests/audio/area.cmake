pkg_check_modules(vorbisenc REQUIRED IMPORTED_TARGET vorbisenc vorbis ogg)
target_link_libraries(test_audio_files PRIVATE PkgConfig::vorbisenc)
