/** Loads engine.wasm from beside this file. All later calls are synchronous, so a page should use a worker. */
export default function create(): Promise<Mapgen>;

/** What every call throws. */
export class MapgenError extends Error {
  constructor(status: number, message: string, map?: string);
  /** As the command's exit code: 1 for a fault, 2 for bad input, 3 for a hard rule that could not be met. */
  readonly status: number;
  /** With status 3, the best map found, if there is one. */
  readonly map: string | undefined;
}

export interface Mapgen {
  readonly version: string;
  presets(): PresetSummary[];
  /** The presets as players choose them: a game, and for a world its land. */
  games(): Game[];
  /** What a form can offer for this recipe. */
  choices(recipe: Recipe): Choices;
  /** map.json, byte for byte as the command writes it. */
  generate(recipe?: Recipe): string;
  judge(map: string): Judgement;
  draw(map: string, options?: DrawOptions): Output;
  /** The formats that suit this map. */
  exports(map: string): ExportOffer[];
  export(map: string, options: ExportOptions): Output;
  /** Close it when it is no longer needed. */
  live(recipe: Recipe): LiveWorld;
  /** Keeps a file in memory, where a recipe can name it: a preset, mask, tileset and so on. */
  addFile(name: string, content: string | Uint8Array): void;
  /** For index.html, with one of its pictures. The form of this text may change in any release. */
  pageData(map: string, picture: number, width?: number): string;
}

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject { [key: string]: Json }
export type Kind = 'world' | 'board' | 'endless';

export interface Recipe {
  /** A built-in name, a file from addFile(), or a preset's content. "continents" by default. */
  preset?: string | JsonObject;
  /** Random by default. */
  seed?: string | number | bigint;
  /** Each "PATH=VALUE", as for --set. */
  set?: string[];
  /** Any flag that changes the preset, without its dashes: `players: 3`, `teams: "4v4"`, `promos: true`. */
  [flag: string]: Json | bigint | undefined;
}

export interface PresetSummary { name: string; kind: Kind; description: string }

export interface Game { id: string; name: string; kind: Kind; description: string; lands: Land[] }
/** `preset` is the game on this land. A board or an endless map has one land, whose other members are empty. */
export interface Land { id: string; name: string; description: string; preset: string }

/** `own` marks the format of the game that the map was made for. */
export interface ExportOffer { to: string; name: string; description: string; game: boolean; own: boolean }

export type Choices = WorldChoices | BoardChoices | {kind: 'endless'; exports: string[]};

export interface WorldChoices {
  kind: 'world';
  exports: string[];
  players: number;
  teams: number[];
  width: number;
  height: number;
  sizes: {id: string; width: number; height: number; players: number}[];
  knobs: Knob[];
}

export interface Knob { path: string; name: string; help: string; low: number; high: number; value: number }

export interface BoardChoices {
  kind: 'board';
  exports: string[];
  players: number;
  player_counts: number[];
  layout: string;
  /** Those for this number of players. */
  layouts: {id: string; name: string}[];
  shape: string;
  shape_names: string[];
  holes: string;
  holes_names: string[];
  /** Null where the game has none. */
  promos: boolean | null;
  modifiers: Modifier[];
}

export interface Modifier { id: string; name: string; steps: ModifierStep[] }
export type ModifierStep = {modifier: string; step: number; chosen: boolean} &
  ({possible: true; gives: string} | {possible: false; cause: string});

export interface Report {
  ok: boolean;
  balanced: boolean;
  metrics: Record<string, number>;
  rules: {id: string; hard: boolean; ok: boolean; detail: string}[];
  warnings: string[];
}

export interface Judgement {
  report: Report;
  starts: {x: number; y: number; team: number; value: number; room: number}[];
  /** Each stored figure that the tiles do not bear out. */
  differences: string[];
}

export interface DrawOptions {
  format?: 'png' | 'svg' | 'html';
  name?: string;
  style?: string;
  layer?: string;
  width?: number;
  night?: boolean;
  starts?: boolean;
  /** "X,Y,WxH", in tiles. */
  crop?: string;
}

export interface ExportOptions {
  /** One of the `exports` of choices(). */
  to: string;
  name?: string;
  mapping?: JsonObject;
  width?: number;
  square?: boolean;
  /** Writes a game's file without judging it by that game's tables, or evening it out. */
  as_is?: boolean;
  /** The tables of a modified game, to judge by. */
  preset?: string;
}

export interface Output {
  /** The main one first. They belong in one folder, and a name may hold "/". */
  files: {name: string; bytes: Uint8Array<ArrayBuffer>}[];
  /** What the format could not hold. */
  notes: string[];
  facts: JsonObject;
  /** Where a game's files go, and what its host must choose. Empty for other formats. */
  instructions: {folder: string; lobby: string[]};
  /** The file as the game's own tables judge it, or null if it was not judged. */
  fairness: {preset: string; ok: boolean; balanced: boolean; value_spread: number; missed: string[]; changes: string[]} | null;
  /** Why the game will not get a fair map. The files are complete all the same. */
  errors: string[];
}

export interface LiveWorld {
  readonly ready: ReadyEvent;
  /** Says on which tile the unit is. Fractions are rounded down. */
  move(x: number, y: number): {events: SupertileEvent<'unload'>[]; queued: number};
  /** Works on at most `budget` tiles; by default the preset's live.budget. */
  step(budget?: number): {events: LoadEvent[]; queued: number};
  roadMap(x: number, y: number, width: number, height: number): RoadMap;
  close(): void;
}

export interface ReadyEvent {
  event: 'ready';
  seed: string;
  size: number;
  legend: JsonObject[];
  site_types: JsonObject[];
  spawn: [number, number] | null;
  keeps_hard_rules: boolean;
}

export interface SupertileEvent<Name> { event: Name; supertile: [number, number]; origin: [number, number]; size: number }
export interface RoadMap { sites: JsonObject[]; routes: JsonObject[]; rivers: JsonObject[] }

export interface LoadEvent extends SupertileEvent<'load'>, RoadMap {
  tiles: number[];
  variants: number[];
  passable: number[];
  zone?: number[];
  zones?: JsonObject[];
  obstacles?: JsonObject[];
}
