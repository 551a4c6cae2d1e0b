#include "io/scenery_shortcut.hpp"

#include <algorithm>
#include <cstring>
#include <optional>

namespace mapgen {
namespace {

/// Follows a text that ends with a null. After the first surprise it reads nothing more.
class ExpectedText {
 public:
  explicit ExpectedText(const char* first) : at_(first) {}

  /// Null after a surprise.
  const char* position() const { return sound_ ? at_ : nullptr; }
  void require(bool condition) { sound_ = sound_ && condition; }

  bool take(std::string_view wanted) {
    if (!sound_ || std::strncmp(at_, wanted.data(), wanted.size()) != 0) return false;
    at_ += wanted.size();
    return true;
  }
  ExpectedText& after(std::string_view wanted) {
    require(take(wanted));
    return *this;
  }

  int integerBelow(double end) {
    constexpr int kMostDigits = 9;
    const char* first = at_;
    int value = 0;
    for (; *at_ >= '0' && *at_ <= '9' && at_ - first < kMostDigits; ++at_) value = value * 10 + (*at_ - '0');
    require(at_ > first && (*first != '0' || at_ == first + 1) && value < end);
    return value;
  }
  bool flag() {
    if (take("true")) return true;
    after("false");
    return false;
  }
  /// With no escape in it.
  std::string_view text() {
    const char* first = after("\"").at_;
    while (*at_ != '"' && *at_ != '\\' && static_cast<unsigned char>(*at_) >= ' ') ++at_;
    const std::string_view result(first, at_ - first);
    after("\"");
    return result;
  }

  /// From after a list's opening bracket up to its closing one.
  template <class ReadItem>
  void items(ReadItem readItem) {
    skipSpaces();
    if (*at_ == ']') return;
    do {
      skipSpaces();
      readItem();
    } while (take(","));
    skipSpaces();
    require(*at_ == ']');
  }

 private:
  void skipSpaces() {
    while (*at_ == ' ' || *at_ == '\n' || *at_ == '\r') ++at_;
  }

  const char* at_;
  bool sound_ = true;
};

Zone takeZone(ExpectedText& source) {
  Zone zone;
  zone.terrain = source.after(R"({"terrain": )").text();
  zone.level = source.after(R"(, "level": )").text();
  zone.faction = source.after(R"(, "faction": )").text();
  zone.alignment = source.after(R"(, "alignment": )").text();
  zone.fallback = source.after(R"(, "fallback": )").flag();
  source.after(R"(, "sets": [)").items([&] {
    ZoneSet& set = zone.sets.emplace_back();
    set.id = source.after(R"({"id": )").text();
    set.type = source.after(R"(, "type": )").text();
    set.symbol = source.after(R"(, "symbol": )").text();
    const std::optional<Colour> colour = parseColour(source.after(R"(, "colour": )").text());
    source.after("}").require(colour.has_value());
    set.colour = colour.value_or(set.colour);
  });
  source.after("]}");
  zone.sets.shrink_to_fit();
  return zone;
}

Obstacle takeObstacle(ExpectedText& source, const std::vector<Zone>& zones, Vec2 size) {
  Obstacle obstacle;
  obstacle.at.x = source.after(R"({"x": )").integerBelow(size.x);
  obstacle.at.y = source.after(R"(, "y": )").integerBelow(size.y);
  obstacle.zone = source.after(R"(, "zone": )").integerBelow(static_cast<double>(zones.size()));
  obstacle.set = source.after(R"(, "set": )").text();
  source.require(source.position() != nullptr &&
                 std::ranges::count(zones[obstacle.zone].sets, obstacle.set, &ZoneSet::id) > 0);
  obstacle.templateId = source.after(R"(, "template": )").text();
  obstacle.type = source.after(R"(, "type": )").text();
  obstacle.blocks = source.after(R"(, "blocks": )").flag();
  source.after(R"(, "footprint": [)").items([&] {
    Coord& tile = obstacle.footprint.emplace_back();
    tile.x = source.after("[").integerBelow(size.x);
    tile.y = source.after(",").integerBelow(size.y);
    source.after("]");
  });
  source.after("]}");
  return obstacle;
}

/// 0 unless it has been read.
double sideOfGrid(const Json& soFar, std::string_view key) {
  const Json* grid = soFar.find("grid");
  const Json* side = grid != nullptr ? grid->find(key) : nullptr;
  return side != nullptr && side->as<double>() != nullptr ? *side->as<double>() : 0;
}

template <class Item, class TakeItem>
const char* takeAllOrNone(ExpectedText& source, std::vector<Item>& result, TakeItem takeItem) {
  std::vector<Item> items;
  source.items([&] { items.push_back(takeItem()); });
  if (source.position() != nullptr) result = std::move(items);
  return source.position();
}

}  // namespace

const char* takeSceneryList(const Json& soFar, const char* first, Scenery& scenery) {
  const std::string& key = soFar.as<Json::Object>()->back().key;
  ExpectedText source(first);
  if (key == "zones") return takeAllOrNone(source, scenery.zones, [&] { return takeZone(source); });
  if (key != "obstacles") return nullptr;
  const Vec2 size{sideOfGrid(soFar, "width"), sideOfGrid(soFar, "height")};
  return takeAllOrNone(source, scenery.obstacles, [&] { return takeObstacle(source, scenery.zones, size); });
}

}  // namespace mapgen
