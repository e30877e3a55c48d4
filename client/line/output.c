#include "line/output.h"

#include "clock.h"
#include "numbers.h"
#include "text/language.h"
#include "text/table.h"
#include "words/clocks.h"
#include "words/game.h"

#include <stdio.h>
#include <string.h>

void output_end_prompt(Output *output)
{
    if (output->prompted && output->interactive)
        putchar('\n');
    output->prompted = false;
}

void output_line(Output *output, const char *text)
{
    if (!*text)
        return;
    output_end_prompt(output);
    puts(text);
}

void output_prompt(Output *output, const char *text)
{
    if (!output->prompted)
        printf("%s%c", text, output->interactive ? ' ' : '\n');
    output->prompted = true;
}

// On 3x3 an empty cell shows its digit. Elsewhere the last move stands in brackets, and a forbidden
// cell is a #.
static void print_row(const Snapshot *game, int row)
{
    bool has_digits = rules_have_digits(game->rules);
    int last = has_digits ? NO_CELL : snapshot_last_move(game);
    int first = row * game->rules.width;
    fputs(has_digits ? " " : phrase("%2d", row + 1).text, stdout);
    for (int cell = first; cell < first + game->rules.width; cell++) {
        int empty = has_digits ? '1' + cell : cell_list_has(&game->forbidden, cell) ? '#' : '.';
        int mark = game->cells[cell] ? *words_mark(game->cells[cell]) : empty;
        printf(cell == last ? "%s[%c]" : "%s %c", cell > first && cell - 1 == last ? "" : " ",
               mark);
    }
    putchar('\n');
}

void output_board(Output *output, const Snapshot *game)
{
    Rules rules = game->rules;
    Phrase letters = {"  "};
    for (int column = 0; column < rules.width; column++)
        phrase_add_format(&letters, "  ", "%c", 'a' + column);
    output_end_prompt(output);
    putchar('\n');
    output_line(output, rules_have_digits(rules) ? "" : letters.text);
    for (int row = 0; row < rules.height; row++)
        print_row(game, output->flipped ? rules.height - 1 - row : row);
    putchar('\n');
    output_line(output, words_forbidden(rules, &game->forbidden).text);
}

static void tell_round(Output *output, const Snapshot *told, const Snapshot *game)
{
    if (told->phase == PHASE_WAITING) {
        Mark newcomer = told->players[MARK_X].seated ? MARK_O : MARK_X;
        output_line(output, words_arrival(game, newcomer).text);
    }
    output_format(output, _("Round %u. X: %s. O: %s."), game->round,
                  words_player(game, MARK_X).text, words_player(game, MARK_O).text);
}

// Returns whether the board looks different.
static bool tell_moves(Output *output, const Snapshot *told, const Snapshot *game)
{
    enum { RECALLED_MOVES = 2 }; // of a round that is met under way
    bool same_round = told->id == game->id && told->round == game->round;
    int known = game->moves.count - RECALLED_MOVES;
    if (game->fair_opening && known <= game->opening_count)
        known = game->opening_count;
    if (same_round)
        known = cell_list_common_start(&told->moves, &game->moves);
    else
        tell_round(output, told, game);
    if (!same_round && game->fair_opening)
        output_format(
            output, _("The fair opening: %s."),
            words_stones(game->rules, game->moves.items, game->opening_count, MARK_X).text);
    if (!same_round && known > (game->fair_opening ? game->opening_count : 0) && output->brief)
        output_line(output, _("The round is under way. Type moves to hear them all."));

    bool undone = same_round && known < told->moves.count;
    output_line(output, words_taken_back(game).text);
    for (int ply = known; ply < game->moves.count; ply++)
        output_line(output, words_move(game, ply).text);
    output_line(output, words_lapsed_offer(game).text);
    return !same_round || undone || known < game->moves.count;
}

static void introduce(Output *output, const Snapshot *game)
{
    output_format(output, _("Game %llu: %s."), (unsigned long long)game->id,
                  words_rules(game->rules).text);
    if (game->rules.renju)
        output_line(output, words_special_rule(game->rules));
    if (snapshot_has_clock(game))
        output_format(output, _("The clock gives each side %s, plus %s a move."),
                      words_duration((int)clock_seconds_rounded_up(game->clock.base_ms)).text,
                      words_duration((int)clock_seconds_rounded_up(game->clock.increment_ms)).text);
}

static void tell_streak(Output *output, const Model *model)
{
    Level level = model_suggested_level(model);
    Phrase text = words_streak(&model_view(model)->game, level);
    if (*text.text)
        phrase_add_format(&text, " ", _("To play it, type: level %d"), (int)level);
    output_line(output, text.text);
}

static void tell_position(Output *output, const Snapshot *told, const Model *model)
{
    const Snapshot *game = &model_view(model)->game;
    if (told->id != game->id)
        introduce(output, game);
    if (game->phase == PHASE_WAITING)
        output_line(output, model_view(model)->invitation.text);
    // The computer's answer is about to follow, and a big board twice a turn is too much to hear.
    bool computer_is_next = game->players[game->to_move].level != LEVEL_PERSON;
    if (game->round > 0 && tell_moves(output, told, game) && !computer_is_next && !output->brief)
        output_board(output, game);
    else if (snapshot_is_my_turn(game))
        output_line(output, words_forbidden(game->rules, &game->forbidden).text);

    output_line(output, words_ending(game).text);
    // On the player's turn, the prompt says these two.
    if (!snapshot_is_my_turn(game) && game->phase == PHASE_PLAYING && snapshot_has_clock(game))
        output_format(output, _("Clocks: %s"),
                      words_clocks(game, &model_view(model)->countdowns).text);
    if (!snapshot_is_my_turn(game) && !(computer_is_next && output->brief))
        output_line(output, words_state(game).text);
    output_line(output, words_first_move(game, &model_view(model)->countdowns).text);
    if (game->phase == PHASE_OVER && game->round > 0)
        output_line(output, words_score(game).text);
    tell_streak(output, model);
}

static void tell_presence(Output *output, const Snapshot *told, const Model *model)
{
    const Snapshot *game = &model_view(model)->game;
    Mark was_absent = told->id == game->id ? snapshot_absentee(told) : MARK_NONE;
    if (snapshot_absentee(game) == was_absent)
        return;
    if (game->players[was_absent].connected)
        output_format(output, _("%s is back."), words_player(game, was_absent).text);
    output_line(output, words_absence(game, model_view(model)->countdowns.claim_seconds).text);
}

static void tell_offer(Output *output, const Snapshot *told, const Snapshot *game)
{
    Phrase news = words_offer(game);
    if (strcmp(news.text, words_offer(told).text) == 0 && told->revision == game->revision)
        return;
    Offer offer = snapshot_opponents_offer(game);
    if (offer == OFFER_DRAW)
        phrase_add(&news, " ", _("Type draw to accept, or decline."));
    else if (offer == OFFER_TAKEBACK)
        phrase_add(&news, " ", _("Type takeback to allow it, or decline."));
    output_line(output, news.text);
}

void output_news(Output *output, const Snapshot *told, const Model *model)
{
    const Snapshot *game = &model_view(model)->game;
    if (!snapshot_same_position(told, game))
        tell_position(output, told, model);
    tell_presence(output, told, model);
    tell_offer(output, told, game);
    if (game->dead_position && !told->dead_position) {
        output_line(output, words_dead_position(game).text);
        if (game->you != MARK_NONE)
            output_line(output, _("Type draw to end the round as a draw."));
    }
}

void output_countdowns(Output *output, const Countdowns *told, const ModelView *view)
{
    const Snapshot *game = &view->game;
    const Countdowns *now = &view->countdowns;
    if (told->claim_seconds > 0 && now->claim_seconds == 0 && game->phase == PHASE_PLAYING &&
        game->you != MARK_NONE)
        output_line(output, words_absence(game, 0).text);
    if (told->stall == STALL_NEAR && now->stall == STALL_CLAIMABLE)
        output_line(output, words_stalling(game, now).text);
    output_line(output, words_warning(game, told, now).text);
}

static void explain_moving(Output *output, Rules rules)
{
    Phrase goal =
        phrase(_("Get %d of your marks in a row: across, down or diagonally."), rules.in_a_row);
    phrase_add(&goal, " ", words_special_rule(rules));
    output_line(output, goal.text);
    output_line(output, _("To move, type a column and a row (b2), or row,column (2,2)."));
    if (rules_have_digits(rules))
        output_line(output, _("Or type the digit that the board shows in the cell (5)."));
}

// Before there is a game, it is the help of the one to come.
static bool is_in_help(const Client *client, const Verb *verb)
{
    Context context = client_context(client) & AT_BOARD ? client_context(client) : IN_ROUND;
    return verb->words && verb->help && (verb->contexts | verb->typed_contexts) & context &&
           verb_availability(client, verb) != AVAILABLE_NEVER;
}

// Its first word in English or in Chinese, with an example of its argument.
static Phrase usage_of(const Verb *verb, bool in_chinese)
{
    static const char *const EXAMPLES[] = {
        [ARGUMENT_NONE] = "",  [ARGUMENT_MOVE_NUMBER] = " N", [ARGUMENT_LEVEL] = " N",
        [ARGUMENT_ROW] = " 2", [ARGUMENT_COLUMN] = " b",      [ARGUMENT_CELL] = " b2",
        [ARGUMENT_SIDE] = " x"};
    const char *word =
        verb->words + (in_chinese ? strspn(verb->words, " abcdefghijklmnopqrstuvwxyz") : 0);
    return phrase("%.*s%s", (int)strcspn(word, " "), word, EXAMPLES[verb->argument]);
}

void output_help(Output *output, const Client *client)
{
    const Snapshot *game = &client->view->game;
    if (client_context(client) == IN_REVIEW)
        output_line(output, _("Type a cell to start a variation, or to go on with it."));
    else if (game->phase == PHASE_NO_GAME || game->you != MARK_NONE)
        explain_moving(output, client_rules(client));
    const Verb *verb;
    int widths[2] = {0};
    for (int i = 0; (verb = verb_at(client, i)); i++)
        for (int chinese = 0; chinese < 2 && is_in_help(client, verb); chinese++)
            widths[chinese] =
                (int)at_least(widths[chinese], language_width(usage_of(verb, chinese).text));
    output_end_prompt(output);
    for (int i = 0; (verb = verb_at(client, i)); i++) {
        if (!is_in_help(client, verb))
            continue;
        table_print_padded("", 0);
        for (int chinese = language_is("zh_CN"); chinese >= 0; chinese--)
            table_print_padded(usage_of(verb, chinese).text, widths[chinese]);
        puts(_(verb->help));
    }
}
