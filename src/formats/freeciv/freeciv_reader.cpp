#include <algorithm>
#include <map>

#include "core/format.hpp"
#include "core/text.hpp"
#include "formats/common/game_coordinates.hpp"
#include "formats/common/game_names.hpp"
#include "formats/freeciv/section_file.hpp"
#include "formats/readers.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen::importing {
namespace {

class FreecivReader {
 public:
  explicit FreecivReader(const ImportJob& job) : job_(job), file_(job.file.bytes, job.file.location) {}

  Imported read() {
    if (file_.text("savefile.options").find("+version3") == std::string_view::npos)
      refuse("{}: it is from Freeciv 2 or older; load it in Freeciv 3 and save it again", job_.file.location);
    width_ = static_cast<int>(file_.text("map.t0000").size());
    if (width_ == 0)
      refuse("{}: it holds no map; the server makes one when the game starts", job_.file.location);
    while (!file_[formatted("map.t{:04}", height_)].rows.empty()) ++height_;
    if (const auto rows = parseInteger<int>(setting("ysize").value_or("")); rows && *rows > height_)
      refuse("{}: the map has {} of its {} rows; the file is damaged or cut short", job_.file.location,
             height_, *rows);
    WorldDraft draft(job_, readGrid(), world::RiverCourse::tiles, job_.preset(Kind::world));
    GameNames names(job_, "freeciv", draft);
    readTerrain(names, draft);
    readExtras(names, draft);
    if (!readStartPositions(draft)) readCapitals(draft);
    const std::string_view ruleset = file_.text("savefile.rulesetdir");
    if (!job_.options.preset && ruleset != "civ2civ3")
      draft.notes.add(formatted(
          "its ruleset is {}, and it is judged by the yields of civ2civ3 (see --preset)", inQuotes(ruleset)));
    Imported result = draft.finish();
    if (file_.text("map.have_resources") == "FALSE") leaveResourcesToGame(result);
    return result;
  }

 private:
  std::optional<std::string_view> setting(std::string_view name) const {
    const SectionFile::Entry& table = file_["settings.set"];
    for (std::size_t row = 1; row < table.rows.size(); ++row) {
      if (table.cell(row, "name") == name) return table.cell(row, "value");
    }
    return std::nullopt;
  }

  /// From 3.2 on, the wrap is a setting of its own.
  Grid readGrid() const {
    const std::string flags =
        formatted("{}|{}", setting("topology").value_or("WRAPX|ISO|HEX"), setting("wrap").value_or(""));
    const auto has = [&](std::string_view flag) { return flags.find(flag) != std::string::npos; };
    if (has("WRAPY") && !has("WRAPX"))
      refuse("{}: it wraps north to south alone, and our maps wrap east to west or both ways",
             job_.file.location);
    if (has("ISO") && !has("HEX")) {
      refuse(
          "{}: its topology is ISO, whose squares stand on their corners, and no rectangle of ours keeps "
          "their "
          "neighbours; mapgen reads overhead squares, HEX and ISO|HEX",
          job_.file.location);
    }
    const Wrap wrap = has("WRAPY") ? Wrap::xy : has("WRAPX") ? Wrap::x : Wrap::none;
    if (!has("HEX")) return gridFor(job_, Shape::square, width_, height_, wrap, Diagonals::yes);
    if (!has("ISO")) return gridFor(job_, Shape::hex, width_, height_, wrap);
    if (height_ % 2 != 0)
      refuse("{}: an ISO|HEX map has an even number of rows, and this one has {}", job_.file.location,
             height_);
    return gridFor(job_, Shape::hexFlat, 2LL * width_, height_ / 2, wrap);
  }

  TileId tileAt(const Grid& grid, std::optional<int> x, std::optional<int> y) const {
    if (!x || !y || *x < 0 || *y < 0 || *x >= width_ || *y >= height_) return {};
    return grid.at(games::fromFreecivPlace(grid.shape(), {*x, *y}));
  }
  TileId tileIn(const Grid& grid, const SectionFile::Entry& table, std::size_t row) const {
    return tileAt(grid, parseInteger<int>(table.cell(row, "x")), parseInteger<int>(table.cell(row, "y")));
  }

  template <class Visit>
  void forEachLetter(const Grid& grid, std::string_view prefix, Visit visit) const {
    for (int y = 0; y < height_; ++y) {
      const std::string name = formatted("map.{}{:04}", prefix, y);
      const std::string_view row = file_.text(name);
      if (std::ssize(row) != width_)
        refuse("{}: {} has {} tiles, and the map is {} wide; the file is damaged or cut short",
               job_.file.location, name, row.size(), width_);
      for (int x = 0; x < width_; ++x) visit(tileAt(grid, x, y), row[x], file_[name].line);
    }
  }

  void readTerrain(GameNames& names, WorldDraft& draft) const {
    std::map<char, std::string_view> terrains;
    const SectionFile::Entry& table = file_["savefile.terrident"];
    for (std::size_t row = 1; row < table.rows.size(); ++row) {
      if (const std::string_view letter = table.cell(row, "identifier"); letter.size() == 1)
        terrains[letter.front()] = table.cell(row, "name");
    }
    forEachLetter(draft.grid(), "t", [&](TileId tile, char letter, int line) {
      const auto terrain = terrains.find(letter);
      if (terrain == terrains.end())
        refuse("{}:{}: the file's terrident names no terrain {}", job_.file.location, line,
               inQuotes({&letter, 1}));
      names.put(tile, terrain->second);
    });
  }

  /// Each group of rows holds four extras in one hex digit a tile, lowest bit first.
  void readExtras(GameNames& names, WorldDraft& draft) const {
    const SectionFile::Entry& list = file_["savefile.extras_vector"];
    const SectionFile::Row extras = list.rows.empty() ? SectionFile::Row() : list.rows.front();
    for (std::size_t first = 0; first < extras.size(); first += 4) {
      forEachLetter(draft.grid(), formatted("e{:02}_", first / 4), [&](TileId tile, char letter, int line) {
        const std::size_t bits = std::string_view("0123456789abcdef").find(letter);
        if (bits == std::string_view::npos) refuse("{}:{}: expected hex digits", job_.file.location, line);
        for (std::size_t extra = first; extra < std::min(first + 4, extras.size()); ++extra) {
          if ((bits >> (extra - first) & 1) != 0) names.put(tile, extras[extra]);
        }
      });
    }
  }

  /// Starts that are open to the same few nations are those of a team, as our export binds them.
  bool readStartPositions(WorldDraft& draft) const {
    const SectionFile::Entry& table = file_["map.startpos"];
    std::map<std::string_view, int> teams;
    for (std::size_t row = 1; row < table.rows.size(); ++row) {
      const std::string_view nations = table.cell(row, "nations");
      const bool open = nations.empty() || table.cell(row, "exclude") == "TRUE";
      draft.addStart(tileIn(draft.grid(), table, row),
                     open ? WorldDraft::kNoTeam
                          : teams.try_emplace(nations, static_cast<int>(teams.size())).first->second);
    }
    return table.rows.size() > 1;
  }

  /// In a game under way, each player's start is the city with the palace, or else the first city or unit.
  void readCapitals(WorldDraft& draft) const {
    constexpr int kMostPlayers = 512;
    const SectionFile::Entry& list = file_["savefile.improvement_vector"];
    const SectionFile::Row buildings = list.rows.empty() ? SectionFile::Row() : list.rows.front();
    const auto palace =
        static_cast<std::size_t>(std::find(buildings.begin(), buildings.end(), "Palace") - buildings.begin());
    bool found = false;
    for (int number = 0; number < kMostPlayers; ++number) {
      const std::string player = formatted("player{}.", number);
      const std::string_view barbarian = file_.text(player + "ai.barb_type");
      const SectionFile::Entry& cities = file_[player + "c"];
      const SectionFile::Entry& places = cities.rows.size() > 1 ? cities : file_[player + "u"];
      if (places.rows.size() < 2 || (!barbarian.empty() && barbarian != "None")) continue;
      std::size_t capital = 1;
      for (std::size_t row = 1; row < cities.rows.size(); ++row) {
        const std::string_view built = cities.cell(row, "improvements");
        if (palace < built.size() && built[palace] == '1') capital = row;
      }
      draft.addStart(tileIn(draft.grid(), places, capital),
                     parseInteger<int>(file_.text(player + "team_no")).value_or(WorldDraft::kNoTeam));
      found = true;
    }
    if (found) draft.notes.add("it has no start positions, so the players' capitals stand for them");
  }

  const ImportJob& job_;
  SectionFile file_;
  int width_ = 0;
  int height_ = 0;
};

}  // namespace

bool isFreeciv(std::string_view text) {
  return text.starts_with("[savefile]") || text.find("\n[savefile]") != std::string_view::npos;
}

Imported readFreeciv(const ImportJob& job) { return FreecivReader(job).read(); }

}  // namespace mapgen::importing
