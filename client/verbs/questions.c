// Questions about the board and the game, for a player who cannot see them. They are only typed.
#include "numbers.h"
#include "verbs/verbs.h"
#include "words/clocks.h"
#include "words/game.h"

// The marks are in their order along the line, so that a run can be heard as one.
static void tell_line(Client *client, Phrase name, int first, int step, int count)
{
    Snapshot board = client_board(client);
    Phrase marks = {""};
    for (int cell = first; cell < first + step * count; cell += step)
        if (board.cells[cell] != MARK_NONE)
            phrase_add_format(&marks, ", ", _("%s at %s"), words_mark(board.cells[cell]),
                              words_cell(board.rules, cell).text);
    client_say(client,
               phrase(*marks.text ? _("%s: %s.") : _("%s is empty."), name.text, marks.text).text);
}

static void describe_row(Client *client, int row)
{
    Rules rules = client_rules(client);
    if (row < 1 || row > rules.height)
        client_say(
            client,
            phrase(_("Type row and a number from 1 to %d, such as row 2."), rules.height).text);
    else
        tell_line(client, phrase(_("Row %d"), row), (row - 1) * rules.width, 1, rules.width);
}

static void describe_column(Client *client, int column)
{
    Rules rules = client_rules(client);
    if (column < 1 || column > rules.width)
        client_say(client, phrase(_("Type column and a letter from a to %c, such as column b."),
                                  'a' + rules.width - 1)
                               .text);
    else
        tell_line(client, phrase(_("Column %c"), 'a' + column - 1), column - 1, rules.width,
                  rules.height);
}

// `step` is 1 for the diagonal that goes on to higher columns, and -1 for the other.
static void describe_diagonal(Client *client, int cell, int step)
{
    Rules rules = client_rules(client);
    int row = cell / rules.width;
    int column = cell % rules.width;
    int towards_last = rules.width - 1 - column;
    int before = (int)at_most(row, step > 0 ? column : towards_last);
    int after = (int)at_most(rules.height - 1 - row, step > 0 ? towards_last : column);
    int stride = rules.width + step;
    Phrase name = phrase(_("Diagonal %s to %s"), words_cell(rules, cell - before * stride).text,
                         words_cell(rules, cell + after * stride).text);
    if (before + after > 0)
        tell_line(client, name, cell - before * stride, stride, before + 1 + after);
}

static void tell_row(Client *client)
{
    describe_row(client, client->argument);
}

static void tell_column(Client *client)
{
    describe_column(client, client->argument);
}

static void tell_lines(Client *client)
{
    int cell = client->argument - 1;
    if (cell == NO_CELL) {
        client_refuse(client, _("Type lines and a cell, such as lines b2."));
        return;
    }
    describe_row(client, cell / client_rules(client).width + 1);
    describe_column(client, cell % client_rules(client).width + 1);
    describe_diagonal(client, cell, 1);
    describe_diagonal(client, cell, -1);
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
        client_say(client, phrase(_("Move %d: %s at %s."), ply + 1, words_mark(mark_of_ply(ply)),
                                  words_cell(board.rules, board.moves.items[ply]).text)
                               .text);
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
