# cmake -DINPUT=file -DOUTPUT=file.c -DSYMBOL=name -P embed.cmake
# Writes a C file that defines INPUT's bytes as an AssetFile. They are one string literal, which
# compiles many times faster than a list of numbers.
file(READ "${INPUT}" hex HEX)
file(SIZE "${INPUT}" size)
string(REGEX REPLACE ".." "\\\\x\\0" escaped "${hex}")
file(WRITE "${OUTPUT}" "#include \"client/assets/assets.h\"
const AssetFile ${SYMBOL} = {(const uint8_t *)\"${escaped}\", ${size}};
")
