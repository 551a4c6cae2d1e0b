// A map script for Civilization VII, written by mapgen. It sets every tile from the data below.
import { assignAdvancedStartRegions } from "/base-standard/maps/assign-advanced-start-region.js";
import { generateDiscoveries } from "/base-standard/maps/discovery-generator.js";
import { generateSnow } from "/base-standard/maps/snow-generator.js";

/**
 * Each list has one number for each plot, in rows from the south.
 * @typedef {object} MapData
 * @property {number} width
 * @property {number} height
 * @property {number} players
 * @property {string} title
 * @property {string} description
 * @property {string[]} names what the next four lists index; the first is none
 * @property {number[]} terrain
 * @property {number[]} biome
 * @property {number[]} feature
 * @property {number[]} resource
 * @property {number[]} region 1 in the west, 2 in the east, 0 on islands that are distant for all, -1 on the ocean
 * @property {number[]} remote 1 where a natural wonder would be out of every player's reach
 * @property {number[]} river the direction downstream, clockwise from east; or -1
 * @property {number[]} elevation
 * @property {number[]} rainfall
 * @property {number[]} starts plots, in the order of the lobby's slots; the last are spares
 */

/** @type {MapData} */
const MAP = JSON.parse("MAP_DATA");

const NAVIGABLE = "TERRAIN_NAVIGABLE_RIVER";
const DIRECTIONS = ["EAST", "SOUTHEAST", "SOUTHWEST", "WEST", "NORTHWEST", "NORTHEAST"];
const POLAR_WATER_ROWS = 2;
const NO_PLAYERS_REGION = 0;
/** Before patch 1.5 the game picks the rivers' courses, and rain like this steers it to ours. */
const STEERING_RAIN = 2500;

/** @param {(x: number, y: number, plot: number) => void} visit */
function forEachPlot(visit) {
  for (let plot = 0; plot < MAP.width * MAP.height; plot++) visit(plot % MAP.width, Math.floor(plot / MAP.width), plot);
}

/**
 * Sets one part of every plot that has it. A name that this age or patch lacks is skipped.
 * @param {number[]} column
 * @param {GameTable} table
 * @param {(x: number, y: number, id: number) => void} set
 */
function paint(column, table, set) {
  const used = new Set(column);
  const rows = MAP.names.map((name, index) => (name && used.has(index) ? table.lookup(name) : null));
  MAP.names.forEach((name, index) => {
    if (name && used.has(index) && !rows[index]) console.log(`mapgen: the game has no ${name}`);
  });
  forEachPlot((x, y, plot) => {
    const row = rows[column[plot]];
    if (row && !GameplayMap.isNaturalWonder?.(x, y)) set(x, y, row.$index);
  });
}

/** @param {number[]} column */
function paintTerrain(column) {
  paint(column, GameInfo.Terrains, (x, y, id) => TerrainBuilder.setTerrainType(x, y, id));
}

function paintRegions() {
  const regions = [NO_PLAYERS_REGION, LandmassRegion.LANDMASS_REGION_WEST, LandmassRegion.LANDMASS_REGION_EAST];
  forEachPlot((x, y, plot) => {
    if (MAP.region[plot] >= 0) TerrainBuilder.setLandmassRegionId(x, y, regions[MAP.region[plot]]);
    if (MAP.region[plot] === 0) TerrainBuilder.addPlotTag(x, y, PlotTags.PLOT_TAG_ISLAND);
  });
}

function markRivers() {
  forEachPlot((x, y, plot) => {
    if (MAP.river[plot] < 0) return;
    const kind = MAP.names[MAP.terrain[plot]] === NAVIGABLE ? RiverTypes.RIVER_NAVIGABLE : RiverTypes.RIVER_MINOR;
    TerrainBuilder.setRiverInfo?.(x, y, DirectionTypes[`DIRECTION_${DIRECTIONS[MAP.river[plot]]}`], kind);
  });
}

function paintRivers() {
  if (TerrainBuilder.setRiverInfo) {
    TerrainBuilder.setElevation(MAP.elevation);
    markRivers();
    TerrainBuilder.finalizeRivers(false, 25, 2, 2);
    // Finalizing drops a part of the navigable rivers.
    markRivers();
    paintTerrain(MAP.terrain);
  } else {
    forEachPlot((x, y, plot) => TerrainBuilder.setRainfall(x, y, MAP.river[plot] < 0 ? 0 : STEERING_RAIN));
    TerrainBuilder.modelRivers(5, 15, GameInfo.Terrains.lookup(NAVIGABLE)?.$index ?? -1);
  }
  forEachPlot((x, y, plot) => TerrainBuilder.setRainfall(x, y, MAP.rainfall[plot]));
}

/** The game's own wonders, where its rules allow them, and far enough from the starts to leave them as they were judged. */
function placeWonders() {
  const untried = [...(GameInfo.Feature_NaturalWonders ?? [])];
  let wanted = untried.length > 0 ? (GameInfo.Maps.lookup(GameplayMap.getMapSize())?.NumNaturalWonders ?? 0) : 0;
  while (wanted > 0 && untried.length > 0) {
    const [wonder] = untried.splice(TerrainBuilder.getRandomNumber(untried.length, "mapgen: which wonder"), 1);
    if (TerrainBuilder.getRandomNumber(100, "mapgen: chance of a wonder") >= wonder.PlacementPercentage) continue;
    /** @type {{x: number, y: number, feature: GameFeature}[]} */
    const places = [];
    forEachPlot((x, y, plot) => {
      if (!MAP.remote[plot] || MAP.resource[plot] !== 0) return;
      const feature = { Feature: wonder.$hash, Direction: wonder.Direction, Elevation: GameplayMap.getElevation(x, y) };
      if (TerrainBuilder.canHaveFeatureParam(x, y, feature)) places.push({ x, y, feature });
    });
    if (places.length === 0) continue;
    const { x, y, feature } = places[TerrainBuilder.getRandomNumber(places.length, "mapgen: place of a wonder")];
    TerrainBuilder.setFeatureType(x, y, feature);
    wanted--;
  }
}

/** @returns {number[]} the plots that were given out */
function seatPlayers() {
  return Players.getAliveMajorIds().map((player, slot) => {
    const plot = MAP.starts[slot % MAP.starts.length];
    StartPositioner.setStartPosition(plot, player);
    return plot;
  });
}

function generateMap() {
  if (GameplayMap.getGridWidth() !== MAP.width || GameplayMap.getGridHeight() !== MAP.height) {
    throw new Error(`mapgen: this map needs a size of ${MAP.width}x${MAP.height}`);
  }
  const flat = MAP.names.indexOf("TERRAIN_FLAT");
  paintTerrain(MAP.terrain.map((index) => (MAP.names[index] === NAVIGABLE ? flat : index)));
  paintRegions();
  TerrainBuilder.validateAndFixTerrain();
  AreaBuilder.recalculateAreas();
  TerrainBuilder.stampContinents();
  TerrainBuilder.buildElevation();
  paintRivers();
  TerrainBuilder.validateAndFixTerrain();
  TerrainBuilder.defineNamedRivers();
  paint(MAP.biome, GameInfo.Biomes, (x, y, id) => TerrainBuilder.setBiomeType(x, y, id));
  placeWonders();
  // A flood plain yields what the bare land does, so the game may choose them.
  TerrainBuilder.addFloodplains?.(4, 10);
  paint(MAP.feature, GameInfo.Features, (x, y, id) =>
    TerrainBuilder.setFeatureType(x, y, { Feature: id, Direction: -1, Elevation: 0 }),
  );
  TerrainBuilder.validateAndFixTerrain();
  AreaBuilder.recalculateAreas();
  TerrainBuilder.storeWaterData();
  generateSnow(MAP.width, MAP.height);
  paint(MAP.resource, GameInfo.Resources, (x, y, id) => ResourceBuilder.setResourceType(x, y, id));
  generateDiscoveries(MAP.width, MAP.height, seatPlayers(), POLAR_WATER_ROWS);
  FertilityBuilder.recalculate();
  assignAdvancedStartRegions();
}

engine.on("RequestMapInitData", (settings) => engine.call("SetMapInitData", settings));
engine.on("GenerateMap", generateMap);
