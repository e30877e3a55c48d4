#include "game/setup.h"

Setup setup_at_level(const Snapshot *game, Level level, const Setup *usual)
{
    Setup setup = {.first = game->you == MARK_X ? FIRST_OPPONENT : FIRST_ME,
                   .level = level,
                   .rules = game->rules,
                   .seed = usual->seed,
                   .opening = game->moves};
    setup.opening.count = game->opening_count;
    return setup;
}
