# Writes the YAML files in FOLDER to OUTPUT as the C table that src/read/stock.h declares.
# With NAMES_ONLY the texts are left empty, for a host whose reader has them in another form.
file(GLOB files RELATIVE ${FOLDER} ${FOLDER}/*.yaml)
set(arrays "")
set(table "")
set(count 0)
foreach(name IN LISTS files)
    if(NOT NAMES_ONLY)
        file(READ ${FOLDER}/${name} hex HEX)
    endif()
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    string(APPEND arrays "static const unsigned char file_${count}[] = {${bytes}0};\n")
    string(APPEND table "    {\"stock/${name}\", (const char *)file_${count}, sizeof file_${count} - 1},\n")
    math(EXPR count "${count} + 1")
endforeach()
file(WRITE ${OUTPUT} "#include \"read/stock.h\"\n\n${arrays}\n"
    "const ath_source ath_stock_files[] = {\n${table}};\nconst uint32_t ath_stock_file_count = ${count};\n")
