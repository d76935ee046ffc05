# cmake -DFOLDER=languages -DOUTPUT=engine_catalogs.c -P embed.cmake: writes the texts of
# engine_catalogs.h. Only the template keeps its comments, and what is obsolete goes with them.
function(write_array name file comments)
  set(text "")
  if(EXISTS ${file})
    file(READ ${file} text)
  endif()
  string(REGEX REPLACE "\n#${comments}[^\n]*" "" text "\n${text}")
  string(HEX "${text}" bytes)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND arrays "static const unsigned char ${name}[] = {${bytes}0};\n")
  set(arrays "${arrays}" PARENT_SCOPE)
endfunction()

set(arrays "")
set(rows "")
file(GLOB files ${FOLDER}/*.po)
foreach(file ${files})
  get_filename_component(code ${file} NAME_WE)
  write_array(po_${code} ${file} "[^,]")
  string(APPEND rows "{\"${code}\", (const char *)po_${code}},\n")
endforeach()
write_array(pot ${FOLDER}/messages.pot "~")
file(WRITE ${OUTPUT} "#include \"asset/catalog/engine_catalogs.h\"\n${arrays}"
     "const EngineCatalog dio_engine_catalogs[] = {\n${rows}{0}};\n"
     "const char *const dio_engine_template = (const char *)pot;\n")
