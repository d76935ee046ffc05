diorama_needs(libcjson libutf8proc zlib)
