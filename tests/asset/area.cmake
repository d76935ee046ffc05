foreach(test images animated loose_frames)
  target_link_libraries(test_asset_${test} PRIVATE PkgConfig::zlib)
endforeach()
target_link_libraries(test_asset_images PRIVATE PkgConfig::libjpeg)
