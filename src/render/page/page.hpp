#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mapgen/map/map.hpp"
#include "mapgen/preset/file_source.hpp"
#include "mapgen/render/picture_options.hpp"
#include "render/layout/frame.hpp"

namespace mapgen {

/// One HTML file that shows a map of any kind, and needs no network. It opens on `options.layer` or
/// `options.style`. Throws InputError.
std::string drawPage(const Map& map, const PictureOptions& options, FileSource& files);

/// What the page shows, as JSON that may stand in a script element. With `onlyPicture`, the other pictures
/// are named but not drawn, for a page that can ask for them later. Throws InputError.
std::string pageData(const Map& map, const PictureOptions& options, FileSource& files,
                     std::optional<int> onlyPicture = {});

// The parts of the page's data.

Json rectToJson(const Rect& area);
/// The map in each of its styles, with no caption and no starts.
Json pagePictures(const Map& map, const PictureOptions& options, FileSource& files, std::optional<int> only);
/// One line of a key: its name, and its icon or else its colour.
Json keyToJson(const LegendItem& item);
/// A type of site as a line of a key. A board draws the pieces on its border in another way.
LegendItem siteItemOf(const Map& map, const LegendEntry& type, bool onBorder);
/// A board's tile string, and the pieces to take from the box.
Json pageBox(const Map& map);
/// The key to what a board's picture shows besides its tiles.
std::vector<LegendItem> boardKey(const Map& map, bool showsDraft);
/// The map's own layers, and those that follow from them: territories and obstacles. Layers that
/// mean nothing to a player are left out, unless the page opens on one.
Json pageLayers(const Map& map, std::string_view opening);
/// The sites, their types and the routes between them, as members of `data`.
void addPageSites(Json& data, const Map& map);
/// A world's named places, and for each tile the indexes of those that cover it, as members of `data`.
void addPageNames(Json& data, const Map& map);
/// The starts with their shares, the teams, the meaning of outlines and the report, as members of `data`.
void addPageFigures(Json& data, const Map& map);

/// "Start", or what a board calls the tile that a player starts on.
std::string startWordOf(const Map& map);

}  // namespace mapgen
