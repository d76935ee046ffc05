diorama_needs(libutf8proc)
