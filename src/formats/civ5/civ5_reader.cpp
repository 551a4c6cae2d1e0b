#include <array>

#include "core/format.hpp"
#include "core/text.hpp"
#include "formats/common/game_coordinates.hpp"
#include "formats/common/game_names.hpp"
#include "formats/common/game_rivers.hpp"
#include "formats/readers.hpp"

namespace mapgen::importing {
namespace {

constexpr std::size_t kCiv5HeaderBytes = 42;
constexpr std::size_t kCiv5PlotBytes = 8;
constexpr int kCiv5Nothing = 255;

/// Reads little-endian fields in order, and refuses to run off the end.
class Civ5Bytes {
 public:
  Civ5Bytes(std::string_view bytes, std::string_view source) : rest_(bytes), source_(source) {}

  std::string_view take(std::uint64_t count, std::string_view what) {
    require(count, what);
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }
  Civ5Bytes takeLast(std::uint64_t count, std::string_view what) {
    require(count, what);
    const std::string_view taken = rest_.substr(rest_.size() - count);
    rest_.remove_suffix(count);
    return {taken, source_};
  }
  int byte() { return static_cast<unsigned char>(take(1, "header").front()); }
  std::uint32_t number() {
    std::uint32_t value = 0;
    for (int shift = 0; shift < 32; shift += 8) value |= static_cast<std::uint32_t>(byte()) << shift;
    return value;
  }

 private:
  void require(std::uint64_t count, std::string_view what) const {
    if (count > rest_.size())
      refuse("{}: the file ends in the middle of its {}; copy it again", source_, what);
  }

  std::string_view rest_;
  std::string_view source_;
};

struct Civ5File {
  std::int64_t width = 0;
  std::int64_t height = 0;
  bool wraps = false;
  bool scattersResources = false;
  bool scattersRuins = false;
  bool hasScenario = false;
  bool hasMods = false;
  std::string_view title;
  std::string description;
  std::string_view worldSize;
  std::array<std::vector<std::string_view>, 4> lists;  ///< terrains, features, wonders, resources
};

Civ5File readCiv5Header(Civ5Bytes& bytes, std::string_view source) {
  constexpr int kVersionBits = 0x0f, kScenarioBit = 0x80, kFirstWithWorldSize = 11, kNewest = 12;
  Civ5File file;
  const int type = bytes.byte();
  if ((type & kVersionBits) > kNewest)
    refuse("{}: it is of version {}, and mapgen knows .Civ5Map up to {}", source, type & kVersionBits,
           kNewest);
  file.hasScenario = (type & kScenarioBit) != 0;
  file.width = bytes.number();
  file.height = bytes.number();
  bytes.byte();
  const std::uint32_t flags = bytes.number();
  file.wraps = (flags & 1) != 0;
  file.scattersResources = (flags & 2) != 0;
  file.scattersRuins = (flags & 4) != 0;
  constexpr std::size_t kMods = 4, kTitle = 5, kDescription = 6;
  const auto untilZero = [](std::string_view text) { return text.substr(0, text.find('\0')); };
  std::array<std::uint32_t, 7> lengths{};
  for (std::uint32_t& length : lengths) length = bytes.number();
  for (std::size_t block = 0; block < lengths.size(); ++block) {
    const std::string_view text = bytes.take(lengths[block], "names");
    if (block == kMods) file.hasMods = !untilZero(text).empty();
    if (block == kTitle) file.title = untilZero(text);
    if (block == kDescription) file.description = untilZero(text);
    if (block >= file.lists.size()) continue;
    constexpr std::size_t kLongestList = 1 << 16;
    if (text.size() > kLongestList || validUtf8Length(text) != text.size())
      refuse("{}: its lists of names are damaged", source);
    file.lists[block] = split(text, '\0');
    file.lists[block].pop_back();
  }
  if ((type & kVersionBits) >= kFirstWithWorldSize)
    file.worldSize = untilZero(bytes.take(bytes.number(), "world size"));
  return file;
}

void readCiv5Plot(std::string_view plot, TileId tile, const Civ5File& file, GameNames& names,
                  WorldDraft& draft) {
  enum Field : std::uint8_t { terrain, resource, feature, flags, height, artStyle, wonder, amount };
  const auto field = [&](Field index) -> int { return static_cast<unsigned char>(plot[index]); };
  constexpr std::array kListed{terrain, feature, wonder, resource};
  for (std::size_t list = 0; list < kListed.size(); ++list) {
    const int index = field(kListed[list]);
    if (index < std::ssize(file.lists[list])) {
      names.put(tile, file.lists[list][index]);
    } else if (index != kCiv5Nothing) {
      draft.unknown(formatted("number {}, beyond the file's list", index));
    }
  }
  world::Tile& here = draft[tile];
  if (field(height) != 0) {
    here.relief = field(height) == 1 ? world::Relief::hills : world::Relief::mountain;
    // The game turns water that has hills or a mountain into land.
    if (here.terrain.valid() && draft.tables().isWater(here)) here.terrain = {};
  }
  for (int side = 0; side < games::Civ5Flags::kOwnSides; ++side) {
    const int clockwise = (field(flags) >> games::Civ5Flags::kFlowShift) ^ games::Civ5Flags::kAnticlockwise;
    if (games::hasSide(field(flags), side)) draft.addRiverEdge(tile, side, games::hasSide(clockwise, side));
  }
  if ((field(flags) & games::Civ5Flags::kPlayerStart) != 0) {
    draft.addStart(tile);
  } else if ((field(flags) & games::Civ5Flags::kCityStateStart) != 0) {
    draft.addSite(tile, "city_state");
  }
  draft.layer("art_style")[tile] = field(artStyle);
  draft.layer("resource_amount")[tile] = here.resource.valid() ? std::max(field(amount), 1) : 0;
}

/// The scenario has blocks whose length we do not know, so its players and tiles are read from the end of the
/// file.
void readCiv5Scenario(Civ5Bytes bytes, const std::vector<TileId>& plots, const Civ5File& file,
                      WorldDraft& draft) {
  constexpr std::size_t kBeforeCounts = 80, kPlayerBytes = 436, kBeforeStart = 424;
  bytes.take(kBeforeCounts, "scenario");
  const int players = bytes.byte();
  const int cityStates = bytes.byte();
  if (players + cityStates > 0) {
    draft.notes.add(
        formatted("left out: its scenario, with the nations and leaders of {} players and {} "
                  "city-states; their starts and teams are kept",
                  players, cityStates));
  }
  Civ5Bytes tiles = bytes.takeLast(plots.size() * kCiv5PlotBytes, "scenario");
  Civ5Bytes seats = bytes.takeLast((players + cityStates) * kPlayerBytes, "scenario's players");
  for (int seat = 0; seat < players + cityStates; ++seat) {
    Civ5Bytes player(seats.take(kPlayerBytes, ""), "");
    player.take(kBeforeStart, "");
    const std::int64_t x = player.number();
    const std::int64_t y = player.number();
    if (x >= file.width || y >= file.height) continue;
    if (seat < players) {
      draft.addStart(plots[y * file.width + x], player.byte());
    } else {
      draft.addSite(plots[y * file.width + x], "city_state");
    }
  }
  for (const TileId tile : plots) {
    const std::string_view plot = tiles.take(kCiv5PlotBytes, "");
    constexpr std::string_view kNone = "\xff\xff";
    if (plot.substr(0, 2) != kNone) draft.leftOut("cities");
    if (plot.substr(2, 2) != kNone) draft.leftOut("units");
    if (plot[5] != kNone[0]) draft.leftOut("improvements");
    draft[tile].road = plot[6] != kNone[0];
  }
}

}  // namespace

bool isCiv5(std::string_view bytes) {
  return bytes.size() > kCiv5HeaderBytes && bytes[4] == '\0' &&
         bytes.substr(kCiv5HeaderBytes).starts_with("TERRAIN_");
}

Imported readCiv5(const ImportJob& job) {
  Civ5Bytes bytes(job.file.bytes, job.file.location);
  Civ5File file = readCiv5Header(bytes, job.file.location);
  const std::optional<games::Signature> signature = games::takeSignature(file.description);
  const std::int64_t count =
      std::min<std::int64_t>(file.width, INT32_MAX / 2) * std::min<std::int64_t>(file.height, INT32_MAX / 2);
  const std::string_view content = bytes.take(count * kCiv5PlotBytes, "tiles");
  WorldDraft draft(
      job,
      gridFor(job, Shape::hex, file.width, file.wraps || count == 0 ? file.height : file.height | 1,
              file.wraps ? Wrap::x : Wrap::none),
      world::RiverCourse::edges, presetFor(job, signature));
  GameNames names(job, "civ5", draft);
  const games::CivPlots places(draft.grid());
  std::vector<TileId> plots(count);
  for (const TileId tile : draft.grid().tiles()) {
    if (const int index = places.indexOf(draft.grid().coord(tile)); index < count) {
      plots[index] = tile;
    } else {
      draft.pad(tile);
    }
  }
  for (std::size_t index = 0; index < plots.size(); ++index)
    readCiv5Plot(content.substr(index * kCiv5PlotBytes), plots[index], file, names, draft);
  if (file.hasScenario) readCiv5Scenario(bytes, plots, file, draft);
  draft.findLakes(games::kCiv5LakeTiles);
  draft.restoreStartNumbers(signature);
  draft.keepText("title", file.title);
  draft.keepText("description", file.description);
  draft.keepText("world_size", file.worldSize);
  draft.kept.set("ruins", file.scattersRuins);
  if (file.hasMods) draft.notes.add("left out: the list of mods that it needs");
  if (file.scattersResources) draft.leaveResourcesToGame();
  return draft.finish();
}

}  // namespace mapgen::importing
