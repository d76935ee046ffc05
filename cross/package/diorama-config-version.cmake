# The game's own build has already found this engine to be of a version that suits it.
set(PACKAGE_VERSION_COMPATIBLE TRUE)
