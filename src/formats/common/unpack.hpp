#pragma once

#include <string>
#include <string_view>

namespace mapgen {

/// The content of a gzip file, in base64 or not, or else the bytes; text as UTF-8. Throws InputError for
/// damage, for more than kImportBytes, and for other ways of packing.
std::string unpacked(std::string bytes, std::string_view source);

}  // namespace mapgen
