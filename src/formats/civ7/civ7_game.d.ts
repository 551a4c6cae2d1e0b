// The part of Civilization VII's scripting interface that civ7_script.js calls.
interface GameTable {
  lookup(name: string): { $index: number } | null;
}

interface GameFeature {
  Feature: number;
  Direction: number;
  Elevation: number;
}

declare const engine: {
  on(event: string, listener: (settings: object) => void): void;
  call(name: string, settings: object): void;
};
declare const GameInfo: Record<"Terrains" | "Biomes" | "Features" | "Resources", GameTable> & {
  Feature_NaturalWonders?: Iterable<{ $hash: number; Direction: number; PlacementPercentage: number }>;
  Maps: { lookup(size: number): { NumNaturalWonders: number } | null };
};
declare const GameplayMap: {
  getGridWidth(): number;
  getGridHeight(): number;
  getMapSize(): number;
  getElevation(x: number, y: number): number;
  isNaturalWonder?: (x: number, y: number) => boolean;
};
declare const TerrainBuilder: {
  setTerrainType(x: number, y: number, id: number): void;
  setBiomeType(x: number, y: number, id: number): void;
  setFeatureType(x: number, y: number, feature: GameFeature): void;
  canHaveFeatureParam(x: number, y: number, feature: GameFeature): boolean;
  addFloodplains?: (leastLength: number, mostLength: number) => void;
  getRandomNumber(below: number, reason: string): number;
  setLandmassRegionId(x: number, y: number, region: number): void;
  addPlotTag(x: number, y: number, tag: number): void;
  setRainfall(x: number, y: number, rain: number): void;
  setElevation(heights: number[]): void;
  /** From patch 1.5 on. */
  setRiverInfo?: (x: number, y: number, direction: number, kind: number) => void;
  finalizeRivers(aesthetic: boolean, percent: number, leastLength: number, leastUpstream: number): void;
  modelRivers(leastLength: number, percent: number, navigableTerrain: number): void;
  validateAndFixTerrain(): void;
  stampContinents(): void;
  buildElevation(): void;
  defineNamedRivers(): void;
  storeWaterData(): void;
};
declare const AreaBuilder: { recalculateAreas(): void };
declare const ResourceBuilder: { setResourceType(x: number, y: number, id: number): void };
declare const FertilityBuilder: { recalculate(): void };
declare const StartPositioner: { setStartPosition(plot: number, player: number): void };
declare const Players: { getAliveMajorIds(): number[] };
declare const LandmassRegion: Record<string, number>;
declare const PlotTags: Record<string, number>;
declare const RiverTypes: Record<string, number>;
declare const DirectionTypes: Record<string, number>;

declare module "*/assign-advanced-start-region.js" {
  export function assignAdvancedStartRegions(): void;
}
declare module "*/snow-generator.js" {
  export function generateSnow(width: number, height: number): void;
}
declare module "*/discovery-generator.js" {
  export function generateDiscoveries(width: number, height: number, starts: number[], polarRows: number): void;
}
