#include "course.h"

#include "rating.h"

enum {
    CENTER = 4,
    CELLS = 9,
    CLEAR_MARKS = 5,
    MIXED = LESSON_FIRST_MOVE + 1, // the difficulty after the course
};

// The rules

// The moves that make a threat which the opponent cannot block with a fork.
static void list_safe_threats(const Board *board, CellList *moves)
{
    CellList empty;
    board_legal_moves(board, &empty);
    moves->count = 0;
    for (int i = 0; i < empty.count; i++) {
        Reason reason;
        reason_for_move(board, empty.cells[i], &reason);
        if (reason.kind == REASON_AVERTS_FORK)
            cell_list_add(moves, empty.cells[i]);
    }
}

Lesson course_moves(const Board *board, CellList *moves)
{
    static const CellList CORNERS = {4, {0, 2, 6, 8}};
    Mark mover = board_turn(board);
    board_winning_moves(board, mover, moves);
    if (moves->count > 0)
        return LESSON_COMPLETE_LINE;
    board_winning_moves(board, mark_opponent(mover), moves);
    if (moves->count > 0)
        return LESSON_BLOCK_LINE;
    reason_list_forks(board, mover, moves);
    if (moves->count > 0)
        return LESSON_MAKE_FORK;
    reason_list_forks(board, mark_opponent(mover), moves);
    if (moves->count > 1)
        list_safe_threats(board, moves);
    if (moves->count > 0)
        return LESSON_STOP_FORK;
    board_legal_moves(board, moves);
    cell_list_prefer(moves, &(CellList){1, {CENTER}});
    cell_list_prefer(moves, &CORNERS);
    return LESSON_FIRST_MOVE;
}

// One position

// Lists the best moves, and sets the task that their verdict makes. False if the position is lost.
static bool set_task(const Analysis *analysis, Puzzle *puzzle)
{
    const Choice *choices = analysis->choices;
    puzzle->solutions.count = 0;
    for (int i = 0; i < analysis->count && choices[i].verdict == analysis->verdict; i++)
        cell_list_add(&puzzle->solutions, choices[i].cell);
    puzzle->win_in = choice_win_in(choices[0]);
    puzzle->is_defence =
        analysis->verdict == VERDICT_DRAW && puzzle->solutions.count < analysis->count;
    return analysis->verdict != VERDICT_LOSS;
}

// A lesson has the positions in which its rule is all that the player needs. The move that the rule
// gives becomes the first solution.
static void set_lesson(Puzzle *puzzle)
{
    CellList moves;
    Lesson rule = course_moves(&puzzle->board, &moves);
    bool fits = puzzle->is_defence == (rule != LESSON_COMPLETE_LINE && rule != LESSON_MAKE_FORK) &&
                (rule != LESSON_FIRST_MOVE || puzzle->board.move_count == 1);
    for (int i = 0; i < moves.count; i++)
        fits = fits && cell_list_has(&puzzle->solutions, moves.cells[i]);
    puzzle->lesson = fits ? rule : LESSON_NONE;
    puzzle->difficulty = fits ? (int)rule : MIXED;
    if (fits)
        puzzle_put_first(puzzle, moves.cells[0]);
}

static CellList play_out(const Oracle *oracle, const Board *board, int cell)
{
    Board after = board_after(*board, cell);
    Analysis reply = {0};
    if (!board_is_over(&after))
        oracle_analyze(oracle, &after, &reply);
    return board_line(*board, cell, &reply.line);
}

// `worst` is the move that loses soonest, so its refutation is what the opponent threatens.
static void set_defence(const Oracle *oracle, int worst, Puzzle *puzzle)
{
    Candidate *solution = &puzzle->solution;
    int cell = puzzle->solutions.cells[0];
    *solution = (Candidate){{cell, VERDICT_DRAW, 0}, .chance = CHANCE_EVEN};
    solution->line = play_out(oracle, &puzzle->board, cell);
    candidate_explain(&puzzle->board, solution);
    puzzle->idea = solution->reason;
    if (puzzle->is_defence && puzzle->lesson != LESSON_FIRST_MOVE) {
        CellList refutation = play_out(oracle, &puzzle->board, worst);
        reason_for_loss(&puzzle->board, &refutation, &puzzle->idea);
    }
}

// Fills in the puzzle for its `board`. Returns false if that is lost.
static bool pose(const Oracle *oracle, Puzzle *puzzle)
{
    Analysis analysis;
    oracle_analyze(oracle, &puzzle->board, &analysis);
    if (!set_task(&analysis, puzzle))
        return false;
    set_lesson(puzzle);
    if (puzzle->win_in > 0) {
        CellList line = play_out(oracle, &puzzle->board, puzzle->solutions.cells[0]);
        puzzle_set_win(puzzle, &line);
    } else {
        set_defence(oracle, analysis.choices[analysis.count - 1].cell, puzzle);
    }
    return true;
}

// Choosing among all positions

typedef struct {
    const Oracle *oracle;
    const PuzzleRequest *request;
    int difficulty; // 0 for any
    Random random;
    Puzzle puzzle; // on the position that is being visited
    bool is_visited[ORACLE_POSITIONS];

    int count; // of the positions that fit, and have the penalty of `chosen`
    int penalty;
    Board chosen;
} Chooser;

// The three first moves come in turn, so that each is known before the course ends.
static bool is_first_move_due(const Chooser *chooser)
{
    int cell = chooser->puzzle.board.moves[0];
    int kind = cell == CENTER ? 0 : 1 + cell % 2; // the centre, a corner, an edge
    return kind == rating_lesson_progress(chooser->request->rating);
}

static bool fits_request(Chooser *chooser)
{
    const PuzzleRequest *request = chooser->request;
    Puzzle *puzzle = &chooser->puzzle;
    Analysis analysis;
    oracle_judge(chooser->oracle, &puzzle->board, &analysis);
    if (!set_task(&analysis, puzzle) || (request->wants_defence && !puzzle->is_defence))
        return false;
    // A slower win is right too, and would let the player miss the point.
    Choice slowest = analysis.choices[puzzle->solutions.count - 1];
    if (!puzzle->is_defence && (puzzle->win_in == 0 || slowest.plies != analysis.choices[0].plies ||
                                puzzle->solutions.count > PUZZLE_MAX_SOLUTIONS))
        return false;
    if (puzzle->board.move_count > 1 && puzzle_is_guessable(puzzle))
        return false;
    if (chooser->difficulty == 0)
        return request->win_in == puzzle->win_in;
    set_lesson(puzzle);
    if (chooser->difficulty >= MIXED)
        return puzzle->difficulty >= LESSON_MAKE_FORK;
    return puzzle->difficulty == chooser->difficulty &&
           (puzzle->lesson != LESSON_FIRST_MOVE || is_first_move_due(chooser));
}

// Lower is better: the positions that were seen longest ago or never, and of those the instructive
// ones.
static int penalty_of(const Chooser *chooser)
{
    const Board *board = &chooser->puzzle.board;
    bool is_crowded = chooser->difficulty > 0 && board->move_count > CLEAR_MARKS;
    bool is_mere_block = chooser->request->wants_defence && puzzle_is_forced(board);
    return 2 * puzzle_recency(chooser->request, board) + (is_crowded || is_mere_block);
}

// Reservoir sampling, among the positions with the lowest penalty.
static void consider(Chooser *chooser)
{
    int penalty = penalty_of(chooser);
    if ((chooser->count > 0 && penalty > chooser->penalty) || !fits_request(chooser))
        return;
    if (penalty != chooser->penalty)
        chooser->count = 0;
    chooser->penalty = penalty;
    if (random_below(&chooser->random, ++chooser->count) == 0)
        chooser->chosen = chooser->puzzle.board;
}

// `index` reads the cells as the digits of a number in base 3.
static void visit(Chooser *chooser, int index)
{
    Board *board = &chooser->puzzle.board;
    if (chooser->is_visited[index] || board_is_over(board))
        return;
    chooser->is_visited[index] = true;
    consider(chooser);
    for (int cell = 0, place = 1; cell < CELLS; cell++, place *= 3) {
        if (board->cells[cell] != MARK_NONE)
            continue;
        board_play(board, cell);
        visit(chooser, index + board->cells[cell] * place);
        board_rewind(board, board->move_count - 1);
    }
}

static bool follows_course(const PuzzleRequest *request)
{
    return request->rating > 0 && request->win_in == 0 && !request->wants_defence;
}

static bool choose_position(const Oracle *oracle, const PuzzleRequest *request, Board *board)
{
    Chooser chooser = {.oracle = oracle,
                       .request = request,
                       .difficulty =
                           follows_course(request) ? rating_difficulty(request->rating) : 0,
                       .random = {request->seed},
                       .puzzle.board = request->board};
    visit(&chooser, 0);
    *board = chooser.chosen;
    return chooser.count > 0;
}

bool course_make_puzzle(const Oracle *oracle, const PuzzleRequest *request, Puzzle *puzzle)
{
    *puzzle = (Puzzle){.board = request->board, .set_up_count = request->set_up_count};
    if ((!request->is_posed && !choose_position(oracle, request, &puzzle->board)) ||
        !pose(oracle, puzzle))
        return false;
    if (!follows_course(request) || puzzle->difficulty != rating_difficulty(request->rating))
        puzzle->lesson = LESSON_NONE;
    return true;
}
