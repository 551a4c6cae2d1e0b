#include <cstdlib>
#include <functional>
#include <string>
#include <vector>

#include "../world/sample.hpp"
#include "core/json_view.hpp"
#include "core/random.hpp"
#include "mapgen/core/error.hpp"
#include "mapgen/io/map_file.hpp"
#include "support/catch.hpp"

namespace mapgen {
namespace {

std::string longList(const std::string& last) {
  std::string text = "[";
  for (int item = 0; item < 300; ++item) text += "7,";
  return text + last + "]";
}

std::string mapOrError(const std::function<Map()>& read) {
  try {
    const Map map = read();
    return toText(mapToJson(map));
  } catch (const InputError& error) {
    return error.what();
  }
}

Map mapWithScenery() {
  return test::worldGenerator("adventure", {"size=44x32", "players=2"})->generate(Seed(1));
}

TEST_CASE("A long list of numbers reads as the C library reads each") {
  for (const std::string number :
       {"0", "-1", " 12", "0.1", "-0.0625", "12.30", "999999999", "2147483648", "99999.9999", "0.000000001",
        "1e3", "2.5E-1", "\n4", "18446744073709551616"}) {
    CAPTURE(number);
    const Json list = parseJson(longList(number + ",0.5"), "in.json");
    const std::vector<double> numbers = JsonView(list).numbers(-1e30, 1e30);
    REQUIRE(numbers.size() == 302);
    CHECK(numbers[0] == 7);
    CHECK(numbers[300] == std::strtod(number.c_str(), nullptr));
    CHECK(numbers[301] == 0.5);
  }
  for (const char* number : {"01", "1.", ".5", "-", "--1", "1-2", "1.2.3", ",1", "1 2", "+1", "null"}) {
    CAPTURE(number);
    CHECK_THROWS_AS(parseJson(longList(number), "in.json"), InputError);
  }
  const std::string before = "[" + longList("1") + ",";
  CHECK_THROWS_WITH(parseJson("\n" + before + "?]", "in.json"),
                    Mentions("in.json:2:" + std::to_string(before.size() + 1) + ":"));
}

TEST_CASE("Reading layers as columns gives the same map, or the same error, whatever the damage") {
  const Map map = mapWithScenery();
  const std::string whole = toText(mapToJson(map));
  CHECK(mapOrError([&] { return parseMap(whole, "map.json"); }) == whole);
  const std::size_t first = whole.find("\"layers\": {");
  const std::string_view letters = "0199-.,\"\\ \n]}x";
  Random random{Stream(1)};
  int refused = 0;
  for (int round = 0; round < 60; ++round) {
    std::string text = whole;
    const std::size_t at = first + random.below(static_cast<int>(whole.size() - first));
    const std::size_t erased = random.below(2);
    text.replace(at, erased, 1, letters[random.below(static_cast<int>(letters.size()))]);
    CAPTURE(round, text.substr(at - 20, 40));
    const std::string expected = mapOrError([&] { return mapFromJson(parseJson(text, "map.json")); });
    CHECK((mapOrError([&] { return parseMap(text, "map.json"); }) == expected));
    refused += expected.starts_with("map.json") ? 1 : 0;
  }
  CHECK(refused > 10);
  CHECK(refused < 60);
}

}  // namespace
}  // namespace mapgen
