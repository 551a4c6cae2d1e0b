/* Prints the map.json of a recipe: print_map '{"preset": "board", "seed": "7"}' */
#include <mapgen/mapgen.h>
#include <stdio.h>

int main(int count, char** arguments) {
  mapgen_result* result = mapgen_generate(count > 1 ? arguments[1] : "{}");
  const int status = mapgen_status(result);
  fputs(mapgen_text(result), stdout);
  if (status != MAPGEN_OK) fprintf(stderr, "%s\n", mapgen_error(result));
  mapgen_free(result);
  return status;
}
