#pragma once

#include <string>
#include <string_view>

namespace mapgen {

/// Undoes gzip (in base64 or not), xz, zstd or bzip2, and converts text to UTF-8. Throws InputError if the
/// data is damaged or unpacks to more than kImportBytes.
std::string unpacked(std::string bytes, std::string_view source);

}  // namespace mapgen
