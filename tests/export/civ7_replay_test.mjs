// Runs a map script against a stand-in for Civilization VII, and prints what it built.
//   node civ7_replay_test.mjs SCRIPT WIDTH HEIGHT PLAYERS new|old
import { readFileSync } from "node:fs";
import process from "node:process";
import { runInNewContext } from "node:vm";

const [path, width, height, players, patch] = process.argv.slice(2).map((word) => Number(word) || word);
const plots = Array.from({ length: width * height }, () => ({}));
const built = { plots, calls: [], starts: {}, imports: [] };
const listeners = {};

// An id is only a number to the script, so each table gives out its own.
const ids = [];
const table = (prefix) => ({
  lookup: (name) => (name.startsWith(prefix) ? { $index: ids.push(name) + 99 } : null),
});
const named = (id) => ids[id - 100];
const symbols = new Proxy({}, { get: (_, name) => name });
const note = (name) => () => built.calls.push(name);
const set = (part, value) => (x, y, ...rest) => {
  if (!(x >= 0 && x < width && y >= 0 && y < height)) throw new Error(`${part} outside the map at ${x},${y}`);
  if (built.calls.at(-1) !== part) built.calls.push(part);
  plots[y * width + x][part] = value(...rest);
};
const notes = (...names) => Object.fromEntries(names.map((name) => [name, note(name)]));

const TerrainBuilder = {
  setTerrainType: set("terrain", named),
  setBiomeType: set("biome", named),
  setFeatureType: set("feature", (feature) => named(feature.Feature) ?? "WONDER"),
  canHaveFeatureParam: (x, y) => plots[y * width + x].terrain === "TERRAIN_MOUNTAIN" && !plots[y * width + x].feature,
  getRandomNumber: (below) => below >> 1,
  setLandmassRegionId: set("region", String),
  addPlotTag: set("tag", String),
  setRainfall: set("rainfall", Number),
  ...notes("validateAndFixTerrain", "stampContinents", "buildElevation", "defineNamedRivers", "storeWaterData"),
  ...notes("modelRivers", "addFloodplains"),
};
if (patch === "new") {
  TerrainBuilder.setRiverInfo = set("river", (direction, kind) => [direction, kind]);
  TerrainBuilder.setElevation = (heights) => heights.forEach((value, plot) => (plots[plot].elevation = value));
  TerrainBuilder.finalizeRivers = note("finalizeRivers");
}

const game = {
  console: { log: (text) => process.stderr.write(`${text}\n`) },
  engine: { on: (name, listener) => (listeners[name] = listener), call: (name, data) => (built[name] = data) },
  GameInfo: {
    Terrains: table("TERRAIN_"),
    Biomes: table("BIOME_"),
    Features: table("FEATURE_"),
    Resources: table("RESOURCE_"),
    Feature_NaturalWonders: [1, 2, 3, 4].map(($hash) => ({ $hash, Direction: -1, PlacementPercentage: 100 })),
    Maps: { lookup: () => ({ NumNaturalWonders: 3 }) },
  },
  GameplayMap: {
    getGridWidth: () => width,
    getGridHeight: () => height,
    getMapSize: () => 0,
    getElevation: () => 0,
    isNaturalWonder: (x, y) => plots[y * width + x].feature === "WONDER",
  },
  TerrainBuilder,
  AreaBuilder: notes("recalculateAreas"),
  FertilityBuilder: notes("recalculate"),
  ResourceBuilder: { setResourceType: set("resource", named) },
  Players: { getAliveMajorIds: () => Array.from({ length: players }, (_, id) => id) },
  StartPositioner: { setStartPosition: (plot, id) => (built.starts[id] = plot) },
  LandmassRegion: symbols,
  PlotTags: symbols,
  RiverTypes: symbols,
  DirectionTypes: symbols,
};
const source = readFileSync(path, "utf8").replace(/^import \{ (\w+) \} from "(.*)";$/gm, (_, name, from) => {
  built.imports.push(from);
  game[name] = note(name);
  return "";
});
runInNewContext(`"use strict";${source}`, game);
listeners.RequestMapInitData({ width, height });
listeners.GenerateMap();
process.stdout.write(JSON.stringify(built));
