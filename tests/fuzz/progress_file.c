// An input is the content of a board's file of progress at the puzzles.
#include "fuzz.h"
#include "home.h"

#include "paths.h"
#include "records/puzzle_progress.h"

#include <stdio.h>

static const Rules RULES = {.width = 4, .height = 4, .in_a_row = 3};

static void check(const PuzzleProgress *progress)
{
    const PuzzleScore *score = &progress->score;
    REQUIRE(puzzle_score_difficulty(score) >= 1 && score->solved <= score->attempted);
    REQUIRE(progress->seen_count <= MAX_SEEN_PUZZLES);
    REQUIRE(progress->missed_count <= MAX_MISSED_PUZZLES);
    for (size_t i = 0; i < progress->missed_count; i++) {
        const CellList *moves = &progress->missed[i].moves;
        REQUIRE(progress->missed[i].set_up_count <= moves->count);
        for (int ply = 0; ply < moves->count; ply++)
            REQUIRE(moves->items[ply] >= 0 && moves->items[ply] < rules_cell_count(RULES));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char path[PATH_MAX];
    home_reset();
    REQUIRE(path_in_own_data(path, "puzzles/4x4-3"));
    FILE *file = fopen(path, "w");
    REQUIRE(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);

    PuzzleProgress progress;
    PuzzleProgress again;
    REQUIRE(puzzle_progress_read(&progress, RULES));
    check(&progress);
    PuzzleResult result = {.is_solved = true, .rating_after = progress.score.rating};
    REQUIRE(puzzle_progress_save(&progress, &result, 0));
    REQUIRE(puzzle_progress_read(&again, RULES));
    REQUIRE(again.score.rating == progress.score.rating);
    REQUIRE(again.seen_count == progress.seen_count && again.missed_count == progress.missed_count);
    return 0;
}
