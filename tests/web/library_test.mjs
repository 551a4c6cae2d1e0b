// dist/web's mapgen.mjs in Node, against the command. MAPGEN names the program; build/mapgen by default.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {readFileSync, readdirSync} from 'node:fs';
import {test} from 'node:test';
import {fileURLToPath} from 'node:url';
import {gzipSync} from 'node:zlib';

import create, {MapgenError} from '../../dist/web/mapgen.mjs';

const program = process.env.MAPGEN ?? fileURLToPath(new URL('../../build/mapgen', import.meta.url));
const command = (words, input) => execFileSync(program, words, {input, maxBuffer: 1 << 28, stdio: 'pipe'});
const mapgen = await create();
const tiny = mapgen.generate({preset: 'continents', seed: '42', set: ['size=tiny']});
// assert.equal would print megabytes.
const assertSame = (actual, expected) => assert.ok(Buffer.from(actual).equals(expected), 'the bytes differ');
const refusal = (status, message) => error => error instanceof MapgenError && error.status === status && message.test(error.message);

test('the presets are those of the command', () => {
  assert.deepEqual(mapgen.presets(), `${command(['presets', '--json'])}`.trim().split('\n').map(line => JSON.parse(line)));
});

for (const {name} of mapgen.presets()) {
  test(`the same map: ${name}`, () => {
    assertSame(mapgen.generate({preset: name, seed: '42'}), command(['--preset', name, '--seed', '42', '--out', '-']));
  });
}

test('settings, flags and seeds mean what they do to the command', () => {
  assertSame(tiny, command(['--seed', '42', '--set', 'size=tiny', '--out', '-']));
  assertSame(mapgen.generate({seed: 2n ** 64n - 1n, size: 'tiny', teams: '2v2', grid: 'square'}),
    command(['--seed', '18446744073709551615', '--size', 'tiny', '--teams', '2v2', '--grid', 'square', '--out', '-']));
  assertSame(mapgen.generate({preset: 'board', seed: 'Zoë', players: 3, modifier: ['barrens=+1']}),
    command(['--preset', 'board', '--seed', 'Zoë', '--players', '3', '--modifier', 'barrens=+1', '--out', '-']));
  const seeds = [1, 2, 3].map(() => JSON.parse(mapgen.generate({preset: 'board'})).recipe.seed);
  assert.ok(new Set(seeds).size > 1);
});

test('exports and pictures are those of the command', () => {
  for (const to of ['csv', 'geojson', 'civ5', 'wesnoth']) {
    assertSame(mapgen.export(tiny, {to}).files[0].bytes, command(['export', '-', '--to', to, '--out', '-'], tiny));
  }
  assertSame(mapgen.draw(tiny, {format: 'svg'}).files[0].bytes, command(['render', '-', '--format', 'svg', '--out', '-'], tiny));
  const [png] = mapgen.draw(tiny, {width: 300}).files;
  assert.equal(Buffer.from(png.bytes).readUInt32BE(16), 300);
  assert.deepEqual(mapgen.judge(tiny).differences, []);
});

test('an added file can be named', () => {
  mapgen.addFile('mine/duel.json', '{"extends": "board", "players": 2}');
  assert.equal(JSON.parse(mapgen.generate({preset: 'mine/duel.json', seed: 1})).starts.length, 2);
});

test('errors are thrown with their status, and leave it working', () => {
  assert.throws(() => mapgen.generate({preset: 'bord'}), refusal(2, /did you mean "board"/));
  assert.throws(() => mapgen.generate({seed: 2 ** 60}), refusal(2, /as a string/));
  assert.throws(() => mapgen.generate({players: NaN}), refusal(2, /players/));
  assert.throws(() => mapgen.judge(JSON.parse(tiny)), refusal(2, /text/));
  assert.throws(() => mapgen.generate({seed: 1, size: '16x12', players: 40}), refusal(3, /./));
  assert.equal(mapgen.judge(tiny).report.ok, true);
});

test('a live world sends the events of --stream', () => {
  const world = mapgen.live({preset: 'endless', seed: '5', set: ['supertile=16']});
  const events = [world.ready];
  for (const x of [0, -400.5]) {
    let turn = world.move(x, 3);
    for (events.push(...turn.events); turn.queued; events.push(...turn.events)) turn = world.step();
  }
  events.push(world.roadMap(0, 0, 200, 200));
  assert.throws(() => world.move(2 ** 31, 0), refusal(2, /32 bits/));
  world.close();
  world.close();
  assert.throws(() => world.step(), refusal(2, /closed/));
  const stream = command(['--preset', 'endless', '--seed', '5', '--set', 'supertile=16', '--stream'],
    '0 3\n-400.5 3\n{"road_map": [0, 0, 200, 200]}\n');
  assert.deepEqual(events, `${stream}`.trim().split('\n').map(line => JSON.parse(line)));
});

test('the whole download is under 2 MB with gzip', context => {
  const folder = new URL('../../dist/web/', import.meta.url);
  const size = readdirSync(folder).filter(name => /\.(html|js|wasm)$/.test(name))
    .reduce((sum, name) => sum + gzipSync(readFileSync(new URL(name, folder))).length, 0);
  context.diagnostic(`${size} bytes`);
  assert.ok(size < 2_000_000);
});
