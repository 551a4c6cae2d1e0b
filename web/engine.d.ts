/** What emscripten makes of mapgen.h. Pointers are numbers. */
export default function createEngine(): Promise<Engine>;

export interface Engine {
  [cFunction: `_${string}`]: (...numbers: number[]) => number;
  /** Replaced whenever the memory grows. */
  HEAPU8: Uint8Array;
  FS: {mkdirTree(path: string): void; writeFile(path: string, content: string | Uint8Array): void};
  UTF8ToString(pointer: number): string;
  getValue(pointer: number, type: '*'): number;
}
