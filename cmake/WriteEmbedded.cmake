# Script mode: writes OUTPUT, a source file whose FUNCTION returns the files NAMES under BASE.
set(entries "")
foreach(name IN LISTS NAMES)
  file(READ "${BASE}/${name}" hex HEX)
  file(SIZE "${BASE}/${name}" size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "      {\"${name}\", {\"${escaped}\", ${size}}},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"core/embedded.hpp\"
std::span<const mapgen::EmbeddedFile> mapgen::${FUNCTION}() {
  static constexpr EmbeddedFile files[] = {
${entries}  };
  return files;
}
")
