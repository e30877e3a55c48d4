// Choosing what to play: the start page, and the two pages behind it, which share its settings and
// its actions.

#include "clock.h"
#include "records/last_choices.h"
#include "screen/widgets.h"
#include "text/language.h"
#include "words/clocks.h"
#include "words/game.h"

enum {
    START = ACTION_OWN,
    HOST,
    TOGETHER,
    PUZZLES,
    ANALYSIS_BOARD,
    COME_BACK,
    SWITCH_LANGUAGE,
    // These step through their values, by 1 or -1.
    CHOOSE_LEVEL,
    CHOOSE_BOARD,
    CHOOSE_OPENING,
    CHOOSE_CLOCK,
    CHOOSE_PRIVATE,
};

// The choices. The board and the clock that were given are always among the values, and that board
// alone has its opening.

#define MINUTES(count) ((count)*60 * 1000)

// Gomoku is last, and so only one step back from the first.
static const Rules BOARDS[] = {
    {3, 3, 3, false, false},  {5, 5, 4, false, false},  {9, 9, 5, false, false},
    {15, 15, 5, false, true}, {15, 15, 5, true, false}, {15, 15, 5, false, false},
};

static const Clock CLOCKS[] = {
    {0, 0},           {MINUTES(1), 0}, {MINUTES(3), 2000}, {MINUTES(5), 3000}, {MINUTES(10), 5000},
    {MINUTES(30), 0},
};

// Any other value comes after the usual ones.
enum { OTHER_BOARD = COUNT_OF(BOARDS), OTHER_CLOCK = COUNT_OF(CLOCKS) };

static int place_of_board(Rules rules)
{
    int place = 0;
    while (place < OTHER_BOARD && !rules_are_same(BOARDS[place], rules))
        place++;
    return place;
}

static int place_of_clock(Clock clock)
{
    int place = 0;
    while (place < OTHER_CLOCK && (CLOCKS[place].base_ms != clock.base_ms ||
                                   CLOCKS[place].increment_ms != clock.increment_ms))
        place++;
    return place;
}

// On 3x3 only the names play differently.
static void step_level(Setup *setup, int step)
{
    setup->level = level_step(setup->level, step, rules_have_digits(setup->rules));
    if (setup->level == LEVEL_UNKNOWN)
        setup->level = step > 0 ? LEVEL_EASY : LEVEL_MASTER;
}

static void step_board(Setup *setup, const Setup *given, int step)
{
    int count = OTHER_BOARD + (place_of_board(given->rules) == OTHER_BOARD);
    int place = cycle(place_of_board(setup->rules), step, count);
    setup->rules = place < OTHER_BOARD ? BOARDS[place] : given->rules;
    setup->opening = rules_are_same(setup->rules, given->rules) ? given->opening : (CellList){0};
    setup->fair_opening &= rules_are_gomoku(setup->rules) && setup->opening.count == 0;
}

static void step_clock(Setup *setup, const Setup *given, int step)
{
    int count = OTHER_CLOCK + (place_of_clock(given->clock) == OTHER_CLOCK);
    int place = cycle(place_of_clock(setup->clock), step, count);
    setup->clock = place < OTHER_CLOCK ? CLOCKS[place] : given->clock;
}

static void choose(Ui *ui, Action choice)
{
    if (choice.kind == CHOOSE_LEVEL)
        step_level(&ui->client->setup, choice.value);
    else if (choice.kind == CHOOSE_BOARD)
        step_board(&ui->client->setup, &ui->given, choice.value);
    else if (choice.kind == CHOOSE_OPENING)
        ui->client->setup.fair_opening = !ui->client->setup.fair_opening;
    else if (choice.kind == CHOOSE_CLOCK)
        step_clock(&ui->client->setup, &ui->given, choice.value);
    else
        ui->client->setup.is_private = !ui->client->setup.is_private;
    ui->focus = (Action){choice.kind, 1};
}

static Button *add_board(Menu *menu, const Ui *ui)
{
    return menu_add_choice(menu, CHOOSE_BOARD, _("Board"),
                           words_board(ui->client->setup.rules).text);
}

// All three pages

static void act(Ui *ui, Action action)
{
    Setup *setup = &ui->client->setup;
    if (action.kind < ACTION_OWN)
        return;
    if (action.kind >= CHOOSE_LEVEL)
        choose(ui, action);
    last_choices_write((LastChoices){setup->rules, setup->level});
    if (action.kind == START && setup->first == FIRST_ASK)
        ui_open(ui, &WHO_FIRST_PAGE);
    else if (action.kind == START)
        ui_start_alone(ui, setup->first, NO_CELL);
    else if (action.kind == HOST || action.kind == TOGETHER)
        ui_start_for_two(ui, action.kind == TOGETHER);
    else if (action.kind == PUZZLES)
        study_solve_puzzles(ui->study, setup->rules, ui->client->options);
    else if (action.kind == ANALYSIS_BOARD)
        study_load_empty_board(ui->study, setup->rules);
}

// Its height does not depend on the buttons, or one more would move the others.
static void draw_description(Panel *panel, const char *text)
{
    Rect area = rect_inset(panel_allot(panel, panel->tall ? 3 : 0), panel->spacious, 0);
    canvas_paragraph(area, ALIGN_LEFT, STYLE_FAINT, text);
}

// Two players

static void two_players_buttons(const Ui *ui, Menu *menu)
{
    const Setup *setup = &ui->client->setup;
    menu_add(menu, (Action){HOST, 0}, _("Host a game"), 'O');
    menu_add(menu, (Action){TOGETHER, 0}, _("One keyboard"), 'K');
    menu_add_page(menu, &LOBBY_PAGE, _("Join or watch"), 'J');
    add_board(menu, ui)->begins_group = true;
    menu_add_choice(menu, CHOOSE_CLOCK, _("Clock"),
                    setup->clock.base_ms > 0 ? words_clock(setup->clock).text : _("none"));
    menu_add_choice(menu, CHOOSE_PRIVATE, _("Admit"),
                    setup->is_private ? _("by code") : _("anyone"));
    menu_add_opening(menu, ui, CHOOSE_OPENING); // last, since it comes and goes with the board
}

static const char *describe_two_players(const Ui *ui)
{
    switch (ui->focus.kind) {
    case TOGETHER:
        return _("Take turns here, in this terminal.");
    case ACTION_OPEN:
        return _("See who is playing, or use an invitation's code.");
    case CHOOSE_OPENING:
        return ui->client->setup.fair_opening
                   ? _("A few stones are placed, with neither side ahead.")
                   : _("On an empty board, moving first is an edge.");
    case CHOOSE_CLOCK:
        return _("Minutes for each, plus seconds for every move.");
    case CHOOSE_PRIVATE:
        return ui->client->setup.is_private
                   ? _("The game is not listed. Its code is the only way in.")
                   : _("The game is listed, for anyone to join or watch.");
    default:
        return _("Host, and someone joins from another terminal.");
    }
}

static void two_players_panel(Ui *ui, Panel *panel)
{
    panel_headline(panel, STYLE_STRONG, _("Two players"));
    draw_description(panel, describe_two_players(ui));
}

const Page TWO_PLAYERS_PAGE = {
    .buttons = two_players_buttons,
    .act = act,
    .picture = ui_picture_setup,
    .parent = &START_PAGE,
    .draw_panel = two_players_panel,
    .panel_fit = PANEL_FIXED,
};

// Puzzles and the analysis board

static void study_buttons(const Ui *ui, Menu *menu)
{
    menu_add(menu, (Action){PUZZLES, 0}, _("Puzzles"), 'P');
    menu_add(menu, (Action){ANALYSIS_BOARD, 0}, _("Analysis board"), 'A');
    add_board(menu, ui)->begins_group = true;
}

static void study_panel(Ui *ui, Panel *panel)
{
    const char *puzzles = rules_have_digits(ui->client->setup.rules)
                              ? _("A short course in never losing, and then puzzles.")
                              : _("Win or defend. They get harder as you solve them.");
    panel_headline(panel, STYLE_STRONG, _("Get better"));
    draw_description(panel, ui->focus.kind == ANALYSIS_BOARD
                                ? _("Try out moves, and see the three best.")
                                : puzzles);
}

const Page STUDY_PAGE = {
    .buttons = study_buttons,
    .act = act,
    .picture = ui_picture_setup,
    .parent = &START_PAGE,
    .draw_panel = study_panel,
    .panel_fit = PANEL_FIXED,
};

// Coming back to a game that goes on without the player

static bool was_awaited; // as of the last poll

static bool is_live(const UnfinishedGame *unfinished)
{
    const Snapshot *game = &unfinished->game;
    return unfinished->reachable && !unfinished->in_use && game->phase == PHASE_PLAYING &&
           snapshot_has_opponents(game) &&
           (snapshot_has_clock(game) || game->players[mark_other(game->you)].connected);
}

// INT_MAX unless the player's time is running. Before their first move, it is the time until the
// round is aborted.
static int seconds_left(const UnfinishedGame *unfinished)
{
    const Snapshot *game = &unfinished->game;
    Countdowns now = countdowns_after(game, clock_ms() - unfinished->received_ms);
    if (!snapshot_has_clock(game) || !snapshot_is_my_turn(game))
        return INT_MAX;
    return game->abort_in_ms > 0 ? now.abort_seconds : now.clock_seconds[game->you];
}

// The one with the least time left, or NULL.
static const UnfinishedGame *live_game(const Ui *ui)
{
    const Unfinished *all = &ui->view->unfinished;
    const UnfinishedGame *live = NULL;
    for (const UnfinishedGame *each = all->games; each && each < all->games + all->count; each++)
        if (is_live(each) && (!live || seconds_left(each) < seconds_left(live)))
            live = each;
    return live;
}

static void start_on_model(Ui *ui, ModelEvent event)
{
    bool is_awaited = live_game(ui) != NULL;
    if (event != MODEL_UNFINISHED)
        return;
    if (is_awaited && !was_awaited && ui->focus.kind == START)
        ui_reset_focus(ui);
    was_awaited = is_awaited;
}

static void start_status(const Ui *ui, Status *status)
{
    const UnfinishedGame *live = live_game(ui);
    if (!live)
        return;
    bool is_urgent = seconds_left(live) < INT_MAX;
    Phrase name = words_opponent(&live->game);
    Phrase news =
        phrase(snapshot_is_my_turn(&live->game) ? _("It is your move against %s.")
                                                : _("Your game goes on, with %s to move."),
               name.text);
    if (is_urgent)
        phrase_add(&news, " ",
                   phrase(_("You have %s left."), words_time(seconds_left(live)).text).text);
    phrase_add(&news, " ", status->text.text);
    *status = (Status){news, is_urgent ? STYLE_WARNING : STYLE_PLAIN};
}

// The start page

static void start_open(Ui *ui, bool returning)
{
    (void)ui, (void)returning;
    was_awaited = false;
}

// Continue comes a moment after the others, so it takes a place that moves none of them.
static void start_buttons(const Ui *ui, Menu *menu)
{
    Level level = ui->client->setup.level;
    Phrase name = level == level_named(level) ? words_level(level) : phrase("%d", (int)level);
    bool is_awaited = live_game(ui) != NULL;
    if (is_awaited) {
        Button *button = menu_add(menu, (Action){COME_BACK, 0}, _("Continue"), 'C');
        button->is_prompt = button->stands_out = true;
    }
    menu_add(menu, (Action){START, 0}, _("Start game"), 'G');
    menu_add_choice(menu, CHOOSE_LEVEL, _("Level"), name.text)->begins_group = true;
    add_board(menu, ui);
    menu_add_page(menu, &TWO_PLAYERS_PAGE, _("Two players"), 0)->begins_group = true;
    menu_add_page(menu, &STUDY_PAGE, _("Get better"), 0);
    menu_add_page(menu, &HISTORY_PAGE, _("History"), 'I');
    if (ui_unfinished_count(ui) > 0 && !is_awaited)
        menu_add_page(menu, &UNFINISHED_PAGE, _("Continue"), 'C')->stands_out = true;
}

// In the row of keys, which no window is too small for.
static Button language_button(void)
{
    const Language *next = language_next();
    return next ? (Button){.action = {SWITCH_LANGUAGE, 0}, .label = next->name, .key = 'E'}
                : (Button){0};
}

// The next pages' keys are short cuts past them.
static Action start_key(const Ui *ui, int key)
{
    Menu menu = {1, {language_button()}};
    two_players_buttons(ui, &menu);
    study_buttons(ui, &menu);
    return menu_action_for(&menu, key);
}

static void start_act(Ui *ui, Action action)
{
    if (action.kind == ACTION_CELL)
        act(ui, (Action){START, 0});
    else if (action.kind == COME_BACK && live_game(ui))
        model_resume(ui->model, live_game(ui));
    else if (action.kind == SWITCH_LANGUAGE)
        language_set(language_next()->code);
    else
        act(ui, action);
}

static Phrase describe_level(const Setup *setup)
{
    static const char *const DESCRIPTIONS[] = {
        [LEVEL_EASY] = N_("The computer plays mostly at random."),
        [LEVEL_CLASSIC] = N_("The computer sees one move ahead, and has no plan."),
        [LEVEL_HARD] = N_("The computer looks a few moves ahead."),
        [LEVEL_MASTER] = N_("The computer plays its best."),
    };
    Level named = level_named(setup->level);
    if (named == setup->level)
        return phrase("%s", _(DESCRIPTIONS[named]));
    if (rules_have_digits(setup->rules))
        return phrase(_("On 3x3 this level plays as %s."), words_level(named).text);
    return phrase(_("Level %d of 12, between %s and %s."), (int)setup->level,
                  words_level(named).text, words_level(level_step(named, 1, true)).text);
}

static void start_panel(Ui *ui, Panel *panel)
{
    Rules rules = ui->client->setup.rules;
    const UnfinishedGame *live = live_game(ui);
    if (live)
        panel_headline(panel, STYLE_GOOD,
                       phrase(_("%s is waiting"), words_opponent(&live->game).text).text);
    else
        panel_headline(
            panel, STYLE_STRONG,
            phrase(rules.exact ? _("Get exactly %d in a row") : _("Get %d in a row to win"),
                   rules.in_a_row)
                .text);
    draw_description(panel, describe_level(&ui->client->setup).text);
}

const Page START_PAGE = {
    .buttons = start_buttons,
    .act = start_act,
    .picture = ui_picture_setup,
    .draw_panel = start_panel,
    .open = start_open,
    .key = start_key,
    .status = start_status,
    .on_model = start_on_model,
    .footer = language_button,
    .against_computer = true,
    .shows_unfinished = true,
    .panel_fit = PANEL_FIXED,
};
