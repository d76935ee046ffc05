target_link_libraries(test_asset_images PRIVATE PkgConfig::zlib PkgConfig::libjpeg)
