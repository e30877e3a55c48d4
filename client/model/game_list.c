#include "game_list.h"

#include "response.h"

#include <stdlib.h>

// Twice the games that a daemon holds by default. It stops one that pages on for ever.
enum { MAX_PAGES = 20000 / GAME_LIST_MAX };

void game_list_restart(GameList *list)
{
    list->gathered_count = list->pages = 0;
}

ListProgress game_list_add_page(GameList *list, const WireGameList *page, uint64_t *last_id)
{
    if (!page || page->n_games > GAME_LIST_MAX)
        return LIST_NONSENSE;
    size_t room = (size_t)list->gathered_count + GAME_LIST_MAX;
    Snapshot *games = reallocarray(list->gathered, room, sizeof *games);
    if (!games)
        return LIST_OUT_OF_MEMORY;
    list->gathered = games;
    for (size_t i = 0; i < page->n_games; i++)
        if (response_read_game(&games[list->gathered_count], page->games[i]))
            list->gathered_count++;

    if (page->more && page->n_games > 0 && ++list->pages < MAX_PAGES) {
        *last_id = page->games[page->n_games - 1]->id;
        return LIST_GOES_ON;
    }
    free(list->games);
    *list = (GameList){.games = games, .count = list->gathered_count};
    return LIST_WHOLE;
}

void game_list_free(GameList *list)
{
    free(list->games);
    free(list->gathered);
    *list = (GameList){0};
}
