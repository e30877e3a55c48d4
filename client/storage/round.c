#include "storage/round.h"

#include "clock.h"
#include "game/words.h"

#include <string.h>
#include <time.h>

RoundPlayer round_player(const Player *player)
{
    RoundPlayer known = {.level = player->level};
    memcpy(known.name, player->name, sizeof known.name);
    return known;
}

Phrase round_end_time(const RoundFacts *facts, const char *format)
{
    Phrase when;
    time_t ended = (time_t)(facts->ended_ms / SECOND_MS);
    struct tm local;
    bool is_known = facts->ended_ms != 0 && localtime_r(&ended, &local) &&
                    strftime(when.text, sizeof when.text, format, &local) > 0;
    return is_known ? when : (Phrase){""};
}

void round_from_game(Round *round, const Snapshot *game, int64_t now_ms)
{
    RoundFacts *facts = &round->facts;
    *facts = (RoundFacts){
        .rules = game->rules,
        .you = game->together ? MARK_NONE : game->you,
        .winner = game->winner,
        .ending = game->ending,
        .forfeit = game->forfeit,
        .opening_count = game->opening_count,
        .ended_ms = now_ms,
    };
    round->moves = game->moves;
    for (Mark mark = MARK_X; mark <= MARK_O; mark++) {
        RoundPlayer *player = &facts->players[mark];
        *player = round_player(&game->players[mark]);
        if (game->together && !*player->name) // the daemon knows the guest by no name
            text_format(player->name, sizeof player->name, "%s", words_name(game, mark).text);
    }
    text_format(facts->date, sizeof facts->date, "%s", round_end_time(facts, "%Y-%m-%d").text);
}
