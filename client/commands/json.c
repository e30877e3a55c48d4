#include "commands/json.h"

#include "text/invocation.h"
#include "words/game.h"

#include <errno.h>
#include <string.h>

json_t *as_json_mark(Mark mark)
{
    return mark == MARK_NONE ? json_null() : json_string(words_mark(mark));
}

json_t *as_json_cell(Rules rules, int cell)
{
    return cell == NO_CELL ? json_null() : json_string(words_cell(rules, cell).text);
}

json_t *as_json_cells(Rules rules, const CellList *cells)
{
    json_t *array = json_array();
    for (int i = 0; i < cells->count; i++)
        array = as_json_append(array, as_json_cell(rules, cells->items[i]));
    return array;
}

json_t *as_json_rules(Rules rules)
{
    return json_pack("{s:i, s:i, s:i, s:b, s:o*}", "width", rules.width, "height", rules.height,
                     "in_a_row", rules.in_a_row, "exact", rules.exact, "renju",
                     rules.renju ? json_true() : NULL);
}

json_t *as_json_ending(Ending ending)
{
    static const char *const NAMES[] = {
        [ENDING_LINE] = "line",
        [ENDING_FULL_BOARD] = "full_board",
        [ENDING_RESIGNATION] = "resignation",
        [ENDING_ABANDONMENT] = "abandonment",
        [ENDING_WITHDRAWN] = "withdrawn",
        [ENDING_FOUL] = "forbidden_move",
        [ENDING_UNKNOWN] = "unknown",
    };
    return json_pack("s?", NAMES[ending]);
}

json_t *as_json_draw_cause(Ending ending, DrawCause cause)
{
    static const char *const NAMES[] = {
        [DRAW_AGREED] = "agreed",     [DRAW_DEAD_POSITION] = "dead_position",
        [DRAW_TIME_OUT] = "time_out", [DRAW_CLAIMED] = "claim",
        [DRAW_UNKNOWN] = "unknown",
    };
    return ending == ENDING_FULL_BOARD && NAMES[cause] ? json_string(NAMES[cause]) : NULL;
}

json_t *as_json_player(const RoundPlayer *player)
{
    Level level = player->level;
    if (level == LEVEL_PERSON)
        return json_pack("{s:s, s:n}", "name", player->name, "level");
    return json_pack("{s:n, s:o}", "name", "level",
                     level == LEVEL_UNKNOWN ? json_null() : json_integer(level));
}

static json_t *seat_as_json(const Player *player)
{
    RoundPlayer known = round_player(player);
    return player->seated ? as_json_player(&known) : json_null();
}

json_t *as_json_game(const Snapshot *game)
{
    static const char *const PHASES[] = {
        [PHASE_WAITING] = "waiting", [PHASE_PLAYING] = "playing", [PHASE_OVER] = "over"};
    return json_pack("{s:I, s:I, s:s?, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:I, s:o*}", "id",
                     (json_int_t)game->id, "round", (json_int_t)game->round, "phase",
                     PHASES[game->phase], "rules", as_json_rules(game->rules), "x",
                     seat_as_json(&game->players[MARK_X]), "o",
                     seat_as_json(&game->players[MARK_O]), "you", as_json_mark(game->you),
                     "to_move", as_json_mark(game->to_move), "winner", as_json_mark(game->winner),
                     "ending", as_json_ending(game->ending), "watchers", (json_int_t)game->watchers,
                     "draw_cause", as_json_draw_cause(game->ending, game->draw_cause));
}

json_t *as_json_append(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

json_t *as_json_merge(json_t *object, json_t *more)
{
    if (json_object_update_new(object, more) == 0)
        return object;
    json_decref(object);
    return NULL;
}

bool as_json_write(const char *prefix, json_t *value)
{
    char *text = json_dumps(value, JSON_ENSURE_ASCII);
    json_decref(value);
    if (!text)
        invocation_complain(strerror(ENOMEM));
    bool written = text && printf("%s%s", prefix, text) >= 0;
    free(text);
    return written;
}

int as_json_print(json_t *value)
{
    return as_json_write("", value) && putchar('\n') != EOF ? EXIT_SUCCESS : EXIT_FAILURE;
}

static const char LIST_START[] = "{\"games\": [";

bool as_json_list_add(size_t count, json_t *game)
{
    return as_json_write(count > 0 ? ", " : LIST_START, game);
}

void as_json_list_end(size_t count)
{
    printf("%s]}\n", count > 0 ? "" : LIST_START);
}
