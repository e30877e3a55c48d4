#include "line/review_json.h"

#include "game/review.h"
#include "line/json.h"

static json_t *mistakes_as_json(Rules rules, const Review *review)
{
    Mistakes mistakes = mistakes_pick(review);
    json_t *array = json_array();
    for (int ply = 0; ply < review->moves.count; ply++) {
        Mistake mistake = mistakes.at[ply];
        if (mistake == MISTAKE_NONE)
            continue;
        int better = mistake_has_better_move(mistake) ? review->positions[ply].best : NO_CELL;
        json_t *item = json_pack("{s:i, s:o, s:o, s:o, s:b}", "move", ply + 1, "side",
                                 as_json_mark(mark_of_ply(ply)), "cell",
                                 as_json_cell(rules, review->moves.items[ply]), "better",
                                 as_json_cell(rules, better), "proved", mistake_is_proved(mistake));
        array = as_json_append(array, item);
    }
    return array;
}

static json_t *chances_as_json(const Review *review)
{
    json_t *array = json_array();
    for (int ply = 1; ply <= review->moves.count; ply++) {
        int chance = review_chance(review, ply, MARK_X);
        array =
            as_json_append(array, chance == NO_CHANCE_KNOWN ? json_null() : json_integer(chance));
    }
    return array;
}

int review_json_print(const Snapshot *game, const Review *review)
{
    return as_json_print(json_pack(
        "{s:o, s:o, s:o, s:o, s:o}", "rules", as_json_rules(game->rules), "moves",
        as_json_cells(game->rules, &game->moves), "winner", as_json_mark(game->winner), "mistakes",
        mistakes_as_json(game->rules, review), "chances", chances_as_json(review)));
}
