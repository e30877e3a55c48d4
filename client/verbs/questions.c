// Questions about the board and the game, for a player who cannot see them. They are only typed.
#include "verbs/verbs.h"
#include "words/clocks.h"
#include "words/game.h"

static bool is_on_board(Rules rules, int column, int row)
{
    return column >= 0 && column < rules.width && row >= 0 && row < rules.height;
}

// The whole line through that cell, with its marks in order, so that a run can be heard as one.
static void tell_line(Client *client, int column, int row, int across, int down)
{
    Snapshot board = client_board(client);
    Rules rules = board.rules;
    for (; is_on_board(rules, column - across, row - down); row -= down)
        column -= across;
    int first = row * rules.width + column;
    int cell = first;
    Phrase name = down ? phrase(_("Column %c"), 'a' + column) : phrase(_("Row %d"), row + 1);
    Phrase marks = {""};
    for (; is_on_board(rules, column, row); column += across, row += down) {
        cell = row * rules.width + column;
        if (board.cells[cell] != MARK_NONE)
            phrase_add_format(&marks, ", ", _("%s at %s"), words_mark(board.cells[cell]),
                              words_cell(rules, cell).text);
    }
    if (across && down)
        name = phrase(_("Diagonal %s to %s"), words_cell(rules, first).text,
                      words_cell(rules, cell).text);
    if (cell != first)
        client_say_format(client, *marks.text ? _("%s: %s.") : _("%s is empty."), name.text,
                          marks.text);
}

static void tell_row(Client *client)
{
    Rules rules = client_rules(client);
    if (is_on_board(rules, 0, client->argument - 1))
        tell_line(client, 0, client->argument - 1, 1, 0);
    else
        client_say_format(client, _("Type row and a number from 1 to %d, such as row 2."),
                          rules.height);
}

static void tell_column(Client *client)
{
    Rules rules = client_rules(client);
    if (is_on_board(rules, client->argument - 1, 0))
        tell_line(client, client->argument - 1, 0, 0, 1);
    else
        client_say_format(client, _("Type column and a letter from a to %c, such as column b."),
                          'a' + rules.width - 1);
}

static void tell_lines(Client *client)
{
    static const int STEPS[][2] = {{1, 0}, {0, 1}, {1, 1}, {-1, 1}};
    int cell = client->argument - 1;
    int width = client_rules(client).width;
    if (cell == NO_CELL)
        client_refuse(client, _("Type lines and a cell, such as lines b2."));
    for (size_t i = 0; i < COUNT_OF(STEPS) && cell != NO_CELL; i++)
        tell_line(client, cell % width, cell / width, STEPS[i][0], STEPS[i][1]);
}

static void tell_side(Client *client)
{
    Mark mark = (Mark)client->argument;
    Snapshot board = client_board(client);
    CellList cells = {0};
    for (int cell = 0; cell < rules_cell_count(board.rules); cell++)
        if (board.cells[cell] == mark)
            cells.items[cells.count++] = cell;
    const char *format = cells.count > 0 ? _("%s is at %s.") : _("%s has not moved yet.");
    Phrase text = phrase(format, words_mark(mark), words_cells(board.rules, &cells, ", ").text);
    client_say(client, mark == MARK_NONE ? _("Type where x, or where o.") : text.text);
}

static void tell_moves(Client *client)
{
    bool is_in_round =
        client_context(client) == IN_REVIEW && !study_board_in_variation(&client->study->board);
    Snapshot board = is_in_round ? client->study->round : client_board(client);
    if (board.moves.count == 0)
        client_say(client, _("No move has been played yet."));
    for (int ply = 0; ply < board.moves.count; ply++)
        client_say_format(client, _("Move %d: %s at %s."), ply + 1, words_mark(mark_of_ply(ply)),
                          words_cell(board.rules, board.moves.items[ply]).text);
}

static Availability has_clock(const Client *client)
{
    return availability(snapshot_has_clock(&client->view->game), true);
}

static void tell_clocks(Client *client)
{
    Phrase clocks = words_clocks(&client->view->game, &client->view->countdowns);
    client_say(client, *clocks.text ? phrase(_("Clocks: %s"), clocks.text).text
                                    : _("No clock is running."));
}

static void tell_score(Client *client)
{
    const Snapshot *game = &client->view->game;
    client_say(client, game->phase == PHASE_NO_GAME ? _("A record is one round, and has no score.")
                                                    : words_score(game).text);
}

const Verb QUESTION_VERBS[] = {
    {IN_GAME | IN_REVIEW, tell_clocks, has_clock, .words = "clock time 时间",
     .help = N_("show the time that is left")},
    {IN_GAME | IN_REVIEW, tell_score, .words = "score 比分", .help = N_("tell the score")},
    {AT_BOARD, tell_moves, .words = "moves 棋谱", .help = N_("list the moves of this round")},
    {AT_BOARD, tell_row, .words = "row 行", .argument = ARGUMENT_ROW,
     .help = N_("tell what is in that row")},
    {AT_BOARD, tell_column, .words = "column col 列", .argument = ARGUMENT_COLUMN,
     .help = N_("tell what is in that column")},
    {AT_BOARD, tell_lines, .words = "lines 四线", .argument = ARGUMENT_CELL,
     .help = N_("tell what is on the four lines through that cell")},
    {AT_BOARD, tell_side, .words = "where 位置", .argument = ARGUMENT_SIDE,
     .help = N_("tell where X has played, or O")},
    {0},
};
