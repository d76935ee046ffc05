diorama_needs(libutf8proc libcjson expat zlib libzstd)
