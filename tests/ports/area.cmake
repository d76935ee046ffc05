add_subdirectory(ports)
