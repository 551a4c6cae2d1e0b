#include <algorithm>
#include <map>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "formats/common/game_coordinates.hpp"
#include "formats/common/game_names.hpp"
#include "formats/freeciv/section_file.hpp"
#include "formats/readers.hpp"

namespace mapgen::importing {
namespace {

class FreecivReader {
 public:
  explicit FreecivReader(const ImportJob& job) : job_(job), file_(job.file.bytes, job.file.location) {}

  Imported read() {
    constexpr int kFormatOf26 = 30;
    if (parseInteger<int>(file_.text("savefile.version")).value_or(0) < kFormatOf26)
      refuse("{}: it is from Freeciv 2.5 or older; load it in a newer one and save it again",
             job_.file.location);
    width_ = static_cast<int>(file_.text("map.t0000").size());
    if (width_ == 0)
      refuse("{}: it holds no map; the server makes one when the game starts", job_.file.location);
    while (!file_[formatted("map.t{:04}", height_)].rows.empty()) ++height_;
    if (const auto rows = parseInteger<int>(setting("ysize").value_or("")); rows && *rows > height_)
      refuse("{}: the map has {} of its {} rows; the file is damaged or cut short", job_.file.location,
             height_, *rows);
    std::string description(file_.text("scenario.description"));
    const std::optional<games::Signature> signature = games::takeSignature(description);
    WorldDraft draft(job_, readGrid(), world::RiverCourse::tiles, presetFor(job_, signature));
    GameNames names(job_, "freeciv", draft);
    readTerrain(names, draft);
    readExtras(names, draft);
    const bool hasResources =
        isVersion3() ? file_.text("map.have_resources") != "FALSE" : readOldResources(names, draft);
    if (!hasResources) draft.leaveResourcesToGame();
    if (!readStartPositions(draft)) readCapitals(draft);
    draft.restoreStartNumbers(signature);
    draft.keepText("description", description);
    keepScenario(draft);
    listWhatIsLeftOut(draft);
    const std::string_view ruleset = file_.text("savefile.rulesetdir");
    if (!job_.options.preset && ruleset != "civ2civ3")
      draft.notes.add(formatted(
          "its ruleset is {}, and it is judged by the yields of civ2civ3 (see --preset)", inQuotes(ruleset)));
    Imported result = draft.finish();
    keepNations(result.map);
    return result;
  }

 private:
  /// The nations that may begin on a tile, or with `exclude` those that may not.
  struct Binding {
    TileId tile;
    std::string_view nations;
    bool exclude = false;
  };

  /// Freeciv 3 and Freeciv21 share a format.
  bool isVersion3() const {
    return file_.text("savefile.options").find("+version2") == std::string_view::npos;
  }

  void keepScenario(WorldDraft& draft) const {
    draft.keepText("title", file_.text("scenario.name"));
    draft.keepText("authors", file_.text("scenario.authors"));
    draft.keepText("ruleset", file_.text("savefile.rulesetdir"));
    draft.keepText("nation_set", setting("nationset").value_or(""));
    for (const std::string_view flag : {"startpos_nations", "lake_flooding"}) {
      const std::string_view value = file_.text(formatted("scenario.{}", flag));
      if (!value.empty()) draft.kept.set(flag, value == "TRUE");
    }
    draft.kept.set("huts", file_.text("map.have_huts") == "FALSE");
  }

  /// One entry for each start, by its number.
  void keepNations(Map& map) const {
    Json::List nations(map.starts.size(), Json::object());
    bool any = false;
    for (const Binding& binding : bindings_) {
      const int seat = binding.nations.empty() ? -1 : indexIn(map.startTiles(), binding.tile);
      if (seat < 0 || nations[seat].find("nations") != nullptr) continue;
      nations[seat].set("nations", Json::listOf(split(binding.nations, '#')));
      if (binding.exclude) nations[seat].set("exclude", true);
      any = true;
    }
    if (any) map.details.find("imported")->set("nations", std::move(nations));
  }

  void listWhatIsLeftOut(WorldDraft& draft) const {
    std::size_t players = 0, cities = 0, units = 0;
    for (int number = 0; number < kMostPlayers; ++number) {
      const auto rowsOf = [&](std::string_view table) {
        return std::max<std::size_t>(file_[formatted("player{}.{}", number, table)].rows.size(), 1) - 1;
      };
      players += file_[formatted("player{}.name", number)].rows.size();
      cities += rowsOf("c");
      units += rowsOf("u");
    }
    const std::size_t labels = file_.countNames("map.label_");
    std::vector<std::string> parts;
    if (players > 0)
      parts.push_back(formatted("{} players with {} cities and {} units", players, cities, units));
    if (labels > 0) parts.push_back(formatted("{} labels", labels));
    if (!trimmed(file_.text("script.code")).empty()) parts.emplace_back("its script");
    // Our own export sets the topology, the size, the generator, the seats and the set of nations.
    constexpr std::size_t kOwnSettings = 7;
    if (file_["settings.set"].rows.size() > 1 + kOwnSettings) parts.emplace_back("its server settings");
    if (!parts.empty()) draft.notes.add("left out: " + joined(parts, "; "));
  }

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
        formatted("{}|{}", setting("topology").value_or(isVersion3() ? "WRAPX|ISO|HEX" : "WRAPX|ISO"),
                  setting("wrap").value_or(""));
    const auto has = [&](std::string_view flag) { return flags.find(flag) != std::string::npos; };
    if (has("WRAPY") && !has("WRAPX"))
      refuse("{}: it wraps north to south alone, and our maps wrap east to west or both ways",
             job_.file.location);
    const Wrap wrap = has("WRAPY") ? Wrap::xy : has("WRAPX") ? Wrap::x : Wrap::none;
    if (!has("HEX"))
      return gridFor(job_, has("ISO") ? Shape::iso : Shape::square, width_, height_, wrap, Diagonals::yes);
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
    const std::span<const std::string> extras = file_.values("savefile.extras_vector");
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

  /// Version 2.6 has rows of letters for the resources, and leaves them to the game if it has none.
  bool readOldResources(GameNames& names, WorldDraft& draft) const {
    if (file_["map.res0000"].rows.empty()) return false;
    const JsonView letters = names.mapping().at("resource_letters");
    forEachLetter(draft.grid(), "res", [&](TileId tile, char letter, int /*line*/) {
      if (letter == ' ' || letter == '0') return;
      if (const std::optional<JsonView> name = letters.find({&letter, 1})) {
        names.put(tile, name->text());
      } else {
        draft.unknown(
            formatted("the resource with the letter {}", letter > ' ' && letter <= '~' ? letter : '?'));
      }
    });
    return true;
  }

  /// Starts that are open to the same list of nations form a team, because that is how our export writes
  /// teams.
  bool readStartPositions(WorldDraft& draft) {
    const SectionFile::Entry& table = file_["map.startpos"];
    std::map<std::string_view, int> teams;
    for (std::size_t row = 1; row < table.rows.size(); ++row) {
      const std::string_view nations = table.cell(row, "nations");
      const bool exclude = table.cell(row, "exclude") == "TRUE";
      const bool open = nations.empty() || exclude;
      bindings_.push_back({tileIn(draft.grid(), table, row), nations, exclude});
      draft.addStart(bindings_.back().tile,
                     open ? WorldDraft::kNoTeam
                          : teams.try_emplace(nations, static_cast<int>(teams.size())).first->second);
    }
    return table.rows.size() > 1;
  }

  /// In a game under way, each player's start is the city with the palace, or else the first city or unit.
  void readCapitals(WorldDraft& draft) {
    const std::span<const std::string> buildings = file_.values("savefile.improvement_vector");
    const auto palace = static_cast<std::size_t>(std::ranges::find(buildings, "Palace") - buildings.begin());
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
      bindings_.push_back({tileIn(draft.grid(), places, capital), file_.text(player + "nation")});
      draft.addStart(bindings_.back().tile,
                     parseInteger<int>(file_.text(player + "team_no")).value_or(WorldDraft::kNoTeam));
      found = true;
    }
    if (found) draft.notes.add("it has no start positions, so the players' capitals stand for them");
  }

  static constexpr int kMostPlayers = 512;

  const ImportJob& job_;
  SectionFile file_;
  std::vector<Binding> bindings_;
  int width_ = 0;
  int height_ = 0;
};

}  // namespace

bool isFreeciv(std::string_view text) {
  return text.starts_with("[savefile]") || text.find("\n[savefile]") != std::string_view::npos;
}

Imported readFreeciv(const ImportJob& job) { return FreecivReader(job).read(); }

}  // namespace mapgen::importing
