# Every program that links the library gets the manifest that makes its paths UTF-8.
if(WIN32)
  foreach(target diorama_core diorama)
    target_sources(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/cmake/utf8.rc>
                                       $<INSTALL_INTERFACE:share/diorama/source/cmake/utf8.rc>)
  endforeach()
endif()
