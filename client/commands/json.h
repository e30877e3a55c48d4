// What --json prints, through Jansson: the same in every language. Each value is the caller's, and
// NULL when out of memory. json_pack's "o" takes a value over and passes a NULL on, so one check
// at the end does for a whole object.
#pragma once

#include "records/record.h"

#include <jansson.h>

json_t *as_json_mark(Mark mark);             // "X", "O" or null
json_t *as_json_cell(Rules rules, int cell); // "b2", or null for NO_CELL
json_t *as_json_cells(Rules rules, const CellList *cells);
json_t *as_json_rules(Rules rules);    // {"width": 3, "height": 3, "in_a_row": 3, "exact": false}
json_t *as_json_ending(Ending ending); // "line", "resignation"..., or null

// "agreed", "dead_position"... NULL, for json_pack's "o*" to omit, unless a draw left cells empty.
json_t *as_json_draw_cause(Ending ending, DrawCause cause);

// {"name": "ada", "level": null}, or for the computer {"name": null, "level": 4}.
json_t *as_json_player(const RoundPlayer *player);

// {"id", "round", "phase", "rules", "x", "o", "you", "to_move", "winner", "ending", "watchers"}
json_t *as_json_game(const Snapshot *game);

// Takes over both, and returns the longer array.
json_t *as_json_append(json_t *array, json_t *item);
json_t *as_json_merge(json_t *object, json_t *more); // likewise

// Prints `prefix` and then `value`, which it takes over: a piece of an output that is streamed.
// False after a failure. It reports a lack of memory, and leaves a write error in ferror(stdout).
bool as_json_write(const char *prefix, json_t *value);

// Takes it over, and prints it as one line of ASCII. Returns the exit status.
int as_json_print(json_t *value);

// {"games": [...]}, printed a game at a time, since there may be too many to hold. `count` games
// are printed already. It takes over `game`; false if that is NULL, or cannot be written.
bool as_json_list_add(size_t count, json_t *game);
void as_json_list_end(size_t count);
