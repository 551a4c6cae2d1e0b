#include "core/deflate.hpp"

#include <libdeflate.h>

#include <memory>
#include <new>

namespace mapgen {

std::string deflated(std::string_view bytes, Framing framing) {
  constexpr int kLevel = 1;
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(kLevel), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  // Of the two, gzip has the longer header.
  std::string packed(libdeflate_gzip_compress_bound(compressor.get(), bytes.size()), '\0');
  const auto compress = framing == Framing::zlib ? libdeflate_zlib_compress : libdeflate_gzip_compress;
  packed.resize(compress(compressor.get(), bytes.data(), bytes.size(), packed.data(), packed.size()));
  return packed;
}

}  // namespace mapgen
