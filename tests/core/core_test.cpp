#include <atomic>
#include <numeric>
#include <optional>
#include <thread>

#include "core/encoding.hpp"
#include "core/json_view.hpp"
#include "core/ordered_work.hpp"
#include "core/text.hpp"
#include "mapgen/core/error.hpp"
#include "support/catch.hpp"

namespace mapgen {
namespace {

Json parsed(const std::string& text) { return parseJson(text, "in.json"); }

std::string asUtf16(std::u16string_view text, bool bigEndian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(bigEndian ? unit >> 8 : unit & 0xff);
    bytes += static_cast<char>(bigEndian ? unit & 0xff : unit >> 8);
  }
  return bytes;
}

TEST_CASE("JSON as people save it reads as clean JSON does") {
  const std::string clean = R"({"name":"é😀 // ,]","list":[1,2.5]})";
  const std::u16string_view wide = u"\ufeff{\"name\":\"é😀 // ,]\",\"list\":[1,2.5]}";
  for (const std::string& text :
       {"\xef\xbb\xbf" + clean, asUtf16(wide, false), asUtf16(wide, true),
        std::string(
            "// top\r\n{\"name\": \"é😀 // ,]\", /* , */\r\n\"list\": [1, 2.5, /* last */ ],\r\n} // end")}) {
    CHECK(parsed(text) == parsed(clean));
  }
}

TEST_CASE("UTF-16 without a byte order mark is refused with the cause") {
  CHECK_THROWS_WITH(parsed(asUtf16(u"[1]", false)),
                    Mentions("byte order mark") && Mentions("save it as UTF-8"));
}

TEST_CASE("Base64 follows RFC 4648, and skips line breaks") {
  CHECK(toBase64("fooba") == "Zm9vYmE=");
  CHECK(toBase64("\xfb\xff\xfe!") == "+//+IQ==");
  CHECK(fromBase64(" +//+\r\nIQ==\n") == "\xfb\xff\xfe!");
  CHECK(!fromBase64("Zm9v*"));
}

TEST_CASE("A number is read whole, or not at all") {
  CHECK(parseNumber("+.5") == 0.5);
  CHECK(parseNumber("-1e-3") == -0.001);
  for (const char* text : {"", "+", "+-1", "1e", "1,5", " 1", "0x10", "inf", "nan", "1e999"}) {
    CAPTURE(text);
    CHECK(!parseNumber(text));
  }
}

TEST_CASE("Broken JSON is refused with its file and line") {
  CHECK_THROWS_WITH(parsed("{\"a\": 1,\n\"a\": 2}"), Mentions("in.json:2") && Mentions("\"a\""));
  CHECK_THROWS_WITH(parsed("{\n\n“a”: 1}"), Mentions("in.json:3") && Mentions("curly"));
  CHECK_THROWS_WITH(parsed(std::string(100000, '[')), Mentions("64"));
  for (const char* text :
       {"", "{", "[,]", "{,}", "[1,,]", "{} {}", "[1e999]", "[NaN]", "/* open", "[\"\xff\"]"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(parsed(text), InputError);
  }
}

TEST_CASE("Damaged text is refused with its line, and read past one byte at a time") {
  CHECK_THROWS_WITH(parsed(asUtf16(u"\ufeff[\n\"\xd83d\"]", false)), Mentions("in.json:2"));
  for (const std::string_view damaged :
       {"\xc0\x80", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe2\x82", "\x80"}) {
    CHECK_THROWS_WITH(parsed("[\n\n\"" + std::string(damaged)), Mentions("in.json:3"));
    std::size_t position = 0;
    CHECK(nextCodePoint(damaged, position) == 0xfffd);
    CHECK(position == 1);
  }
  CHECK(validUtf8Length("\xef\xbf\xbd\xef\xbf\xbf\xf4\x8f\xbf\xbf") == 10);
}

TEST_CASE("Written JSON reads back the same") {
  const Json original = Json::object({{"text", "\"\\\n\x01é"},
                                      {"numbers", Json::list({0.1, -1e-7, 1e15, 123456789012.5})},
                                      {"nested", Json::list({Json(), true, Json::object(), Json::list()})}});
  CHECK(parsed(toText(original)) == original);
  CHECK(parsed(toText(original, JsonLayout::line)) == original);
  const std::vector<std::int32_t> fixed{-5, 0, 12500};
  CHECK(JsonView(parsed(toText(Json::Column{fixed, 4}))).numbers() == std::vector<double>{-0.0005, 0, 1.25});
}

TEST_CASE("A view converts nothing") {
  const Json json = parsed(R"({"half": 2.5, "yes": true, "quoted": "3", "big": 3e9, "row": [1, 2]})");
  const JsonView view(json);
  for (const char* key : {"half", "yes", "quoted", "big"})
    CHECK_THROWS_WITH(view.at(key).integer(), Mentions(std::string("in.json:1: ") + key));
  CHECK_THROWS_WITH(view.at("quoted").number(), Mentions("remove the quotes"));
  CHECK_THROWS_AS(view.at("row").column(3, 0, 9), InputError);
  CHECK_THROWS_AS(view.at("row").column(2, 0, 1), InputError);
}

TEST_CASE("Seeds are decimal numbers or words") {
  CHECK(Seed::parse("010") == Seed(10));
  CHECK(Seed::parse("18446744073709551615").value() == ~std::uint64_t{0});
  CHECK(Seed::parse("fjord").value() != Seed::parse("Fjord").value());
  for (const char* text : {"", "-1", "+1", "0x10", "1e3", " 1", "18446744073709551616", "a\nb", "_a"})
    CHECK_THROWS_AS(Seed::parse(text), InputError);
}

TEST_CASE("Any text becomes one harmless and distinct file name") {
  CHECK(safeFileName("inland-sea") == "inland-sea");
  CHECK(safeFileName("a/b") != safeFileName("a_b"));
  for (const std::string& text :
       std::vector<std::string>{"", ".", "..", "../x", "/", "-rf", std::string(999, 'x')}) {
    const std::string name = safeFileName(text);
    CHECK((name.find('/') == std::string::npos && name[0] != '.' && name[0] != '-' && name.size() < 100));
  }
}

TEST_CASE("Work comes back in order, and never runs far ahead of a slow item") {
  constexpr int kItems = 2000;
  int taken = 0;
  std::atomic<int> finished = 0;
  int finishedBeforeFirst = 0;
  std::vector<int> delivered;
  workInOrder(
      4, [&] { return taken < kItems ? std::optional(taken++) : std::nullopt; },
      [&](int item) {
        if (item == 0) {
          std::this_thread::sleep_for(std::chrono::milliseconds(50));
          finishedBeforeFirst = finished;
        }
        ++finished;
        return item;
      },
      [&](int item) {
        delivered.push_back(item);
        return true;
      });
  std::vector<int> expected(kItems);
  std::iota(expected.begin(), expected.end(), 0);
  CHECK(delivered == expected);
  CHECK(finishedBeforeFirst < 200);
}

TEST_CASE("A failure ends an endless stream of work") {
  int taken = 0;
  const auto failOnTen = [](int item) { return item == 10 ? throw InputError("ten") : item; };
  CHECK_THROWS_WITH(
      workInOrder(4, [&] { return std::optional(taken++); }, failOnTen, [](int) { return true; }), "ten");
}

}  // namespace
}  // namespace mapgen
