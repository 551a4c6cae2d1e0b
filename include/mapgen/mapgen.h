/* mapgen for any language that can call C. docs/c-interface.md describes every request and answer.
 *
 * - Text is UTF-8 and ends in a zero byte. Requests and answers are JSON, and a map is its map.json.
 * - Every call that gives a mapgen_result gives one, never NULL, and the caller frees it with mapgen_free().
 *   The pointers read from a result last until then. No argument is kept after a call.
 * - No call throws, prints or exits. Any thread may make any call, but one live world takes one at a time.
 */
#ifndef MAPGEN_MAPGEN_H
#define MAPGEN_MAPGEN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using): this is C. */
typedef struct mapgen_result mapgen_result;
typedef struct mapgen_live mapgen_live;
/* NOLINTEND(modernize-use-using) */

/* The statuses, which are the command's exit codes. */
#define MAPGEN_OK 0
#define MAPGEN_FAULT 1
#define MAPGEN_BAD_INPUT 2
#define MAPGEN_RULE_BROKEN 3

/* Such as "0.3.0". Never freed. */
const char* mapgen_version(void);

/* A recipe is {"preset": "continents", "seed": "42", "set": ["size=tiny"]}. */
mapgen_result* mapgen_presets(void);
/* The presets as players choose them: each game, with the lands that it can be played on. */
mapgen_result* mapgen_games(void);
/* What a form can offer for a recipe: sizes, players, knobs, a board's modifier steps, export formats. */
mapgen_result* mapgen_choices(const char* recipe);
/* The text is map.json. With MAPGEN_RULE_BROKEN it is the best map found, if there is one. */
mapgen_result* mapgen_generate(const char* recipe);

/* `options` may be NULL, but for an export, which needs {"to": FORMAT}. Drawing and exporting give files. */
mapgen_result* mapgen_judge(const char* map, const char* options);
mapgen_result* mapgen_draw(const char* map, const char* options);
mapgen_result* mapgen_export(const char* map, const char* options);
/* The formats that suit this map, in a player's words. */
mapgen_result* mapgen_exports(const char* map, const char* options);

/* An endless map that grows around a unit. Sets *world, to NULL on failure. The text is the "ready" event. */
mapgen_result* mapgen_live_open(const char* recipe, mapgen_live** world);
/* Says on which tile the unit is. The text is {"events": [...], "queued": N}, with what was unloaded. */
mapgen_result* mapgen_live_move(mapgen_live* world, int32_t x, int32_t y);
/* Works on at most `budget` tiles, or with 0 the preset's. The text is the same, with what was loaded. */
mapgen_result* mapgen_live_step(mapgen_live* world, int32_t budget);
mapgen_result* mapgen_live_road_map(mapgen_live* world, int32_t x, int32_t y, int32_t width, int32_t height);
/* Takes NULL too. */
void mapgen_live_close(mapgen_live* world);

int32_t mapgen_status(const mapgen_result* result);
/* The cause, in words; "" with MAPGEN_OK. */
const char* mapgen_error(const mapgen_result* result);
/* JSON, or "" where a failure left none. */
const char* mapgen_text(const mapgen_result* result);
size_t mapgen_file_count(const mapgen_result* result);
/* These give NULL or 0 for an index beyond the count. A name may hold "/". */
const char* mapgen_file_name(const mapgen_result* result, size_t index);
const uint8_t* mapgen_file_bytes(const mapgen_result* result, size_t index);
size_t mapgen_file_size(const mapgen_result* result, size_t index);
/* Takes NULL too. */
void mapgen_free(mapgen_result* result);

#ifdef __cplusplus
}
#endif

#endif
