#include "screen/page.h"

const Page *const PAGES[] = {
    &START_PAGE,      &TWO_PLAYERS_PAGE,
    &STUDY_PAGE,      &WHO_FIRST_PAGE,
    &LOBBY_PAGE,      &CODE_PAGE,
    &UNFINISHED_PAGE, &HISTORY_PAGE,
    &RESULTS_PAGE,    &WAITING_PAGE,
    &GAME_PAGE,       &REVIEW_PAGE,
    &PUZZLES_PAGE,    NULL,
};
