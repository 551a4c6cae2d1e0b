#include "core/format.hpp"
#include "io/height_file.hpp"

#ifdef MAPGEN_TIFF_FILE
#include <tiffio.h>
#endif

// libtiff 4.5 is the first that reports errors for each file, and not to one handler of the whole process.
#if defined(TIFFLIB_VERSION) && TIFFLIB_VERSION >= 20221213
#define MAPGEN_READS_TIFF
#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <memory>
#include <new>
#include <string>
#include <vector>

#include "io/geotiff.hpp"
#include "io/orientation.hpp"
#include "mapgen/core/limits.hpp"
#include "os/optional_library.hpp"
#endif

namespace mapgen {

bool isTiff(std::string_view bytes) {
  using namespace std::string_view_literals;
  const std::string_view mark = bytes.substr(0, 4);
  return mark == "II*\0"sv || mark == "MM\0*"sv || mark == "II+\0"sv || mark == "MM\0+"sv;
}

#ifdef MAPGEN_READS_TIFF

namespace {

struct TiffLibrary : os::OptionalLibrary {
  using OptionalLibrary::OptionalLibrary;
  MAPGEN_LIBRARY_FUNCTION(TIFFOpenOptionsAlloc);
  MAPGEN_LIBRARY_FUNCTION(TIFFOpenOptionsFree);
  MAPGEN_LIBRARY_FUNCTION(TIFFOpenOptionsSetMaxSingleMemAlloc);
  MAPGEN_LIBRARY_FUNCTION(TIFFOpenOptionsSetErrorHandlerExtR);
  MAPGEN_LIBRARY_FUNCTION(TIFFOpenOptionsSetWarningHandlerExtR);
  MAPGEN_LIBRARY_FUNCTION(TIFFClientOpenExt);
  MAPGEN_LIBRARY_FUNCTION(TIFFClose);
  MAPGEN_LIBRARY_FUNCTION(TIFFReadDirectory);
  MAPGEN_LIBRARY_FUNCTION(TIFFGetField);
  MAPGEN_LIBRARY_FUNCTION(TIFFFindField);
  MAPGEN_LIBRARY_FUNCTION(TIFFFieldDataType);
  MAPGEN_LIBRARY_FUNCTION(TIFFFieldPassCount);
  MAPGEN_LIBRARY_FUNCTION(TIFFFieldReadCount);
  MAPGEN_LIBRARY_FUNCTION(TIFFIsTiled);
  MAPGEN_LIBRARY_FUNCTION(TIFFGetStrileByteCountWithErr);
  MAPGEN_LIBRARY_FUNCTION(TIFFReadEncodedTile);
  MAPGEN_LIBRARY_FUNCTION(TIFFReadEncodedStrip);
  MAPGEN_LIBRARY_FUNCTION(TIFFReadRGBAImageOriented);
};

const TiffLibrary& tiffLibrary(std::string_view source) {
  static const TiffLibrary library(
      MAPGEN_TIFF_FILE,
      formatted("{}: reading a TIFF needs libtiff; install it, on Debian as libtiff6", source));
  return library;
}

/// A file in memory, as libtiff's callbacks see it.
struct TiffStream {
  std::string_view bytes;
  toff_t position = 0;
  std::string lastError;

  static TiffStream& of(void* handle) { return *static_cast<TiffStream*>(handle); }

  static tmsize_t read(thandle_t handle, void* target, tmsize_t count) {
    TiffStream& stream = of(handle);
    if (stream.position >= stream.bytes.size() || count < 0) return 0;
    const std::size_t copied = stream.bytes.copy(static_cast<char*>(target), count, stream.position);
    stream.position += copied;
    return static_cast<tmsize_t>(copied);
  }

  static toff_t seek(thandle_t handle, toff_t offset, int from) {
    TiffStream& stream = of(handle);
    return stream.position = offset + (from == SEEK_CUR   ? stream.position
                                       : from == SEEK_END ? stream.bytes.size()
                                                          : 0);
  }

  [[gnu::format(printf, 4, 0)]] static int keepError(TIFF* /*file*/, void* handle, const char* /*module*/,
                                                     const char* format, va_list arguments) {
    std::array<char, 200> text{};
    std::vsnprintf(text.data(), text.size(), format, arguments);
    of(handle).lastError = text.data();
    return 1;
  }
};

template <class Number>
double readTiffSample(const char* bytes) {
  Number number;
  std::memcpy(&number, bytes, sizeof number);
  return static_cast<double>(number);
}

struct TiffSampleType {
  int format;
  int bits;
  double (*read)(const char*);
};

constexpr std::array<TiffSampleType, 8> kTiffSampleTypes{
    {{SAMPLEFORMAT_UINT, 8, readTiffSample<std::uint8_t>},
     {SAMPLEFORMAT_UINT, 16, readTiffSample<std::uint16_t>},
     {SAMPLEFORMAT_UINT, 32, readTiffSample<std::uint32_t>},
     {SAMPLEFORMAT_INT, 8, readTiffSample<std::int8_t>},
     {SAMPLEFORMAT_INT, 16, readTiffSample<std::int16_t>},
     {SAMPLEFORMAT_INT, 32, readTiffSample<std::int32_t>},
     {SAMPLEFORMAT_IEEEFP, 32, readTiffSample<float>},
     {SAMPLEFORMAT_IEEEFP, 64, readTiffSample<double>}}};

/// The most memory that one strip or tile may take, unpacked.
constexpr std::int64_t kTiffBlockBytes = 1 << 30;

class TiffReader {
 public:
  TiffReader(std::string_view bytes, std::string_view source)
      : lib_(tiffLibrary(source)), source_(source), stream_{bytes, 0, {}}, file_(open(), lib_.TIFFClose) {
    if (!file_) fail();
    const GeoTags tags{privateTag<double>(33550, TIFF_DOUBLE), privateTag<double>(33922, TIFF_DOUBLE),
                       privateTag<double>(34264, TIFF_DOUBLE), privateTag<std::uint16_t>(34735, TIFF_SHORT),
                       privateText(TIFFTAG_GDAL_METADATA),     privateText(TIFFTAG_GDAL_NODATA)};
    place_ = readGeoTags(tags, longTag(TIFFTAG_IMAGEWIDTH), longTag(TIFFTAG_IMAGELENGTH), source);
    chooseImage();
  }

  Image image() const {
    if (shortTag(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT) != SAMPLEFORMAT_UINT)
      refuse("{}: this TIFF holds numbers and not colours; if they are heights, give it with --heightmap",
             source_);
    blockSize();
    std::vector<std::uint32_t> pixels(static_cast<std::size_t>(width_) * height_);
    // Asking for the file's own orientation gives the rows as they are stored.
    if (lib_.TIFFReadRGBAImageOriented(file_.get(), width_, height_, pixels.data(), orientationTag(), 1) == 0)
      fail();
    Image result(width_, height_);
    std::ranges::transform(pixels, result.pixels.begin(), [](std::uint32_t pixel) {
      const auto byte = [pixel](int index) { return static_cast<std::uint8_t>(pixel >> (8 * index)); };
      return Colour{byte(0), byte(1), byte(2), byte(3)};
    });
    orientation().apply(result.width, result.height, result.pixels);
    return result;
  }

  HeightFile heights() const {
    HeightFile result;
    result.pixelAspect = place_.pixelAspect;
    result.latitudes = place_.latitudes;
    const int bits = shortTag(TIFFTAG_BITSPERSAMPLE, 1);
    const int format = shortTag(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    const int photometric = shortTag(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    if (format == SAMPLEFORMAT_UINT && (bits < 8 || (bits == 8 && photometric > PHOTOMETRIC_MINISBLACK))) {
      result.colours = image();
      result.raster = brightnessOf(result.colours);
      return result;
    }
    result.raster = firstBand(format, bits);
    const bool scaled = place_.scale != 1 || place_.offset != 0;
    const bool mayBeGreys =
        format == SAMPLEFORMAT_UINT && !scaled && (bits == 8 || (bits == 16 && !place_.isLocated));
    result.white = !mayBeGreys ? 0 : bits == 8 ? 255 : 65535;
    if (photometric == PHOTOMETRIC_MINISWHITE && mayBeGreys) {
      for (float& value : result.raster.values) value = static_cast<float>(result.white) - value;
    }
    result.mayBeMetres = result.white != 255;
    result.isSurvey = place_.isLocated || place_.noData;
    return result;
  }

 private:
  TIFF* open() {
    const std::unique_ptr<TIFFOpenOptions, decltype(lib_.TIFFOpenOptionsFree)> options(
        lib_.TIFFOpenOptionsAlloc(), lib_.TIFFOpenOptionsFree);
    if (!options) throw std::bad_alloc();
    lib_.TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), kTiffBlockBytes);
    lib_.TIFFOpenOptionsSetErrorHandlerExtR(options.get(), TiffStream::keepError, &stream_);
    lib_.TIFFOpenOptionsSetWarningHandlerExtR(
        options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
    return lib_.TIFFClientOpenExt(
        "TIFF", "rm", &stream_, TiffStream::read, [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; },
        TiffStream::seek, [](thandle_t) { return 0; },
        [](thandle_t handle) -> toff_t { return TiffStream::of(handle).bytes.size(); }, nullptr, nullptr,
        options.get());
  }

  [[noreturn]] void fail() const {
    refuse(
        "{}: this TIFF is damaged, cut short or packed in a way that libtiff lacks ({}); copy it again, or "
        "convert it "
        "with `gdal_translate -co COMPRESS=DEFLATE`",
        source_, stream_.lastError.empty() ? "its data ends early" : stream_.lastError);
  }

  int shortTag(std::uint32_t tag, int fallback) const {
    std::uint16_t value = 0;
    return lib_.TIFFGetField(file_.get(), tag, &value) != 0 ? value : fallback;
  }

  std::int64_t longTag(std::uint32_t tag, std::int64_t fallback = 0) const {
    std::uint32_t value = 0;
    return lib_.TIFFGetField(file_.get(), tag, &value) != 0 ? value : fallback;
  }

  /// How libtiff hands over a tag depends on its version, and on whether the host program has registered the
  /// tag.
  template <class Value>
  std::vector<Value> privateTag(std::uint32_t tag, TIFFDataType type) const {
    const TIFFField* field = lib_.TIFFFindField(file_.get(), tag, TIFF_ANY);
    if (field == nullptr || lib_.TIFFFieldDataType(field) != type) return {};
    const Value* values = nullptr;
    std::uint32_t count = 0;
    if (lib_.TIFFFieldPassCount(field) == 0) {
      if (type == TIFF_ASCII && lib_.TIFFGetField(file_.get(), tag, &values) != 0 && values != nullptr) {
        while (values[count] != 0) ++count;
      }
    } else if (lib_.TIFFFieldReadCount(field) == TIFF_VARIABLE2) {
      lib_.TIFFGetField(file_.get(), tag, &count, &values);
    } else {
      std::uint16_t shortCount = 0;
      lib_.TIFFGetField(file_.get(), tag, &shortCount, &values);
      count = shortCount;
    }
    return values != nullptr ? std::vector<Value>(values, values + count) : std::vector<Value>();
  }

  std::string privateText(std::uint32_t tag) const {
    const std::vector<char> text = privateTag<char>(tag, TIFF_ASCII);
    return {text.begin(), std::ranges::find(text, '\0')};
  }

  /// A file beyond the limits may hold smaller copies of itself, as a cloud-optimised GeoTIFF does.
  void chooseImage() {
    const std::int64_t fullWidth = longTag(TIFFTAG_IMAGEWIDTH);
    const std::int64_t fullHeight = longTag(TIFFTAG_IMAGELENGTH);
    constexpr int kMostImages = 64;
    for (int index = 0; index < kMostImages && (index == 0 || lib_.TIFFReadDirectory(file_.get()) != 0);
         ++index) {
      const std::int64_t width = longTag(TIFFTAG_IMAGEWIDTH);
      const std::int64_t height = longTag(TIFFTAG_IMAGELENGTH);
      if ((index > 0 && longTag(TIFFTAG_SUBFILETYPE) != FILETYPE_REDUCEDIMAGE) ||
          std::min(width, height) < 1 || std::max(width, height) > limits::kPictureSide ||
          width * height > limits::kPicturePixels)
        continue;
      width_ = static_cast<int>(width);
      height_ = static_cast<int>(height);
      return;
    }
    refuse(
        "{}: the picture is {}x{} pixels; the limits are 1 to {} a side and {} in all, so shrink it, as with "
        "`gdal_translate -outsize 4000 0`",
        source_, fullWidth, fullHeight, limits::kPictureSide, limits::kPicturePixels);
  }

  int orientationTag() const { return shortTag(TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT); }

  Orientation orientation() const {
    Orientation result = orientationOfTag(orientationTag());
    result.fromBottom = result.fromBottom != place_.southIsUp;
    return result;
  }

  /// A strip or a tile.
  struct Block {
    std::int64_t width;
    std::int64_t height;
    std::int64_t pixelBytes;
  };

  Block blockSize() const {
    const bool tiled = lib_.TIFFIsTiled(file_.get()) != 0;
    const bool interleaved = shortTag(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) == PLANARCONFIG_CONTIG;
    const Block block{tiled ? longTag(TIFFTAG_TILEWIDTH) : width_,
                      tiled ? longTag(TIFFTAG_TILELENGTH)
                            : std::min<std::int64_t>(longTag(TIFFTAG_ROWSPERSTRIP, height_), height_),
                      std::int64_t{(shortTag(TIFFTAG_BITSPERSAMPLE, 1) + 7) / 8} *
                          (interleaved ? shortTag(TIFFTAG_SAMPLESPERPIXEL, 1) : 1)};
    constexpr std::int64_t kLargestUsualTile = 4096;
    constexpr std::int64_t kMostPixelBytes = 64;
    if (std::min({block.width, block.height, block.pixelBytes}) < 1 || block.pixelBytes > kMostPixelBytes ||
        block.width > width_ + kLargestUsualTile || block.height > height_ + kLargestUsualTile ||
        block.width * block.height * block.pixelBytes > kTiffBlockBytes) {
      refuse(
          "{}: its blocks of {}x{} pixels of {} bytes are beyond the limits; convert it with `gdal_translate "
          "-b 1 -co "
          "TILED=YES`",
          source_, block.width, block.height, block.pixelBytes);
    }
    return block;
  }

  /// False for a block that was never written, as GDAL leaves those without data.
  bool readBlock(std::uint32_t index, char* target, std::int64_t size) const {
    int error = 0;
    if (lib_.TIFFGetStrileByteCountWithErr(file_.get(), index, &error) == 0 && error == 0) return false;
    const auto read =
        lib_.TIFFIsTiled(file_.get()) != 0 ? lib_.TIFFReadEncodedTile : lib_.TIFFReadEncodedStrip;
    if (read(file_.get(), index, target, size) != size) fail();
    return true;
  }

  bool hasInterleavedAlpha(const Block& block, int bits) const {
    std::uint16_t count = 0;
    const std::uint16_t* kinds = nullptr;
    return block.pixelBytes > bits / 8 &&
           lib_.TIFFGetField(file_.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds) != 0 && count > 0 &&
           kinds[count - 1] != EXTRASAMPLE_UNSPECIFIED;
  }

  world::HeightRaster firstBand(int format, int bits) const {
    const auto type = std::ranges::find_if(kTiffSampleTypes, [&](const TiffSampleType& each) {
      return each.format == format && each.bits == bits;
    });
    if (type == kTiffSampleTypes.end()) {
      refuse(
          "{}: its numbers of {} bits are of no type that mapgen reads; convert it with `gdal_translate -ot "
          "Float32`",
          source_, bits);
    }
    const Block block = blockSize();
    const bool hasAlpha = hasInterleavedAlpha(block, bits);
    world::HeightRaster raster{
        width_, height_, std::vector<float>(static_cast<std::size_t>(width_) * height_, world::kNoData)};
    std::vector<char> bytes(block.width * block.height * block.pixelBytes);
    std::uint32_t index = 0;
    for (std::int64_t top = 0; top < height_; top += block.height) {
      const std::int64_t rows = std::min(block.height, height_ - top);
      const std::int64_t stored = lib_.TIFFIsTiled(file_.get()) != 0 ? block.height : rows;
      for (std::int64_t left = 0; left < width_; left += block.width) {
        if (!readBlock(index++, bytes.data(), stored * block.width * block.pixelBytes)) continue;
        const std::int64_t columns = std::min(block.width, width_ - left);
        for (std::int64_t y = 0; y < rows; ++y) {
          for (std::int64_t x = 0; x < columns; ++x) {
            const char* pixel = bytes.data() + (y * block.width + x) * block.pixelBytes;
            if (hasAlpha && type->read(pixel + block.pixelBytes - bits / 8) == 0) continue;
            raster.values[(top + y) * width_ + left + x] = place_.valueOf(type->read(pixel));
          }
        }
      }
    }
    orientation().apply(raster.width, raster.height, raster.values);
    return raster;
  }

  const TiffLibrary& lib_;
  std::string_view source_;
  mutable TiffStream stream_;  ///< libtiff moves in it, and reports its errors there
  std::unique_ptr<TIFF, void (*)(TIFF*)> file_;
  GeoPlace place_;
  int width_ = 0;
  int height_ = 0;
};

}  // namespace

Image decodeTiffImage(std::string_view bytes, std::string_view source) {
  return TiffReader(bytes, source).image();
}

HeightFile decodeTiffHeights(std::string_view bytes, std::string_view source) {
  return TiffReader(bytes, source).heights();
}

#else

Image decodeTiffImage(std::string_view /*bytes*/, std::string_view source) {
  refuse(
      "{}: this build of mapgen reads no TIFF, since it lacks libtiff 4.5; convert the file to a PNG, for "
      "heights with "
      "`gdal_translate -ot UInt16 -scale`",
      source);
}

HeightFile decodeTiffHeights(std::string_view bytes, std::string_view source) {
  return {.colours = decodeTiffImage(bytes, source)};
}

#endif

}  // namespace mapgen
