// The player's own games. The history lists the unfinished ones and then the finished rounds; the
// page of unfinished games is the same list without the rounds, and the results are their sums.

#include "words/history.h"
#include "clock.h"
#include "records/sgf.h"
#include "screen/list.h"
#include "system.h"
#include "text/invocation.h"
#include "text/language.h"
#include "text/permissions.h"
#include "words/game.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { FILE_CLOCK_TICK_MS = 20 };
enum { EXPORT = ACTION_OWN };
enum { ENTRY = HISTORY_COLUMNS };

static const ListColumn COLUMNS[] = {
    [HISTORY_NUMBER] = {.drop_order = 3},
    [HISTORY_DATE] = {.drop_order = 2},
    [HISTORY_OPPONENT] = {.is_name = true},
    [HISTORY_BOARD] = {.is_name = true},
    [HISTORY_MOVES] = {.drop_order = 1},
    [HISTORY_RESULT] = {.is_name = true},
    [ENTRY] = {.drop_order = 1},
};

static struct {
    ListView list;
    History archive;
    int64_t changed_ms;   // the archive's directory, when it was read
    int unfinished_count; // the rows above the rounds
} history;

// NULL unless that row is a finished round.
static const ListedRound *round_at(int row)
{
    row -= history.unfinished_count;
    return row >= 0 && row < (int)history.archive.count ? &history.archive.rounds[row] : NULL;
}

// As the commands `history` and `export` count.
static size_t round_number(const ListedRound *round)
{
    return (size_t)(round - history.archive.rounds) + 1;
}

static uint64_t id_of(const Ui *ui, int row)
{
    const ListedRound *round = round_at(row);
    return history_hash(NULL, round ? round->file_name : ui->view->unfinished.games[row].seat_name);
}

// The view changes before its event arrives, so this precedes every use of a row.
static void count_rows(const Ui *ui)
{
    history.unfinished_count = ui_unfinished_count(ui);
    list_set_count(&history.list, ui, history.unfinished_count + (int)history.archive.count);
}

static int64_t directory_time_ms(void)
{
    char path[PATH_MAX];
    struct stat status;
    if (!history_directory(path) || stat(path, &status) != 0)
        return 0;
    return status.st_mtim.tv_sec * SECOND_MS + status.st_mtim.tv_nsec / 1000000;
}

// Returns what is wrong, if anything.
static Phrase read_archive(void)
{
    // A further change within the same tick of the file's clock would not show, so that needs
    // another look.
    history.changed_ms = directory_time_ms();
    if (llabs(clock_read_ms(CLOCK_REALTIME) - history.changed_ms) < FILE_CLOCK_TICK_MS)
        history.changed_ms = -1;
    return history_read(&history.archive) ? history_damage(&history.archive)
                                          : history_unreadable(errno);
}

// A round may end in another terminal, or by its clock.
static void tick(Ui *ui)
{
    (void)ui;
    if (directory_time_ms() != history.changed_ms)
        read_archive();
}

// Drawing

static Phrase game_text(const UnfinishedGame *unfinished, int column, bool among_rounds)
{
    const Snapshot *game = &unfinished->game;
    bool is_known = unfinished->reachable;
    switch (column) {
    case HISTORY_NUMBER: // a round's number is no id
        return among_rounds ? (Phrase){""} : phrase("%" PRIu64, game->id);
    case HISTORY_DATE:
        return phrase("%s", among_rounds && game->phase != PHASE_OVER ? _("unfinished") : "");
    case HISTORY_OPPONENT:
        return is_known ? words_opponent(game) : unfinished->daemon;
    case HISTORY_BOARD:
        return is_known ? words_short_rules(game->rules) : (Phrase){""};
    case HISTORY_MOVES:
        return is_known ? phrase("%d", game->moves.count) : (Phrase){""};
    case HISTORY_RESULT:
        return history_game_state(is_known ? game : NULL, unfinished->in_use);
    default:
        return phrase("[%s]", _("Continue"));
    }
}

static const char *column_heading(int column)
{
    return column >= HISTORY_RESULT ? "" : history_heading(column);
}

static Phrase text_at(const void *context, size_t row, int column)
{
    const Ui *ui = context;
    const ListedRound *round = round_at((int)row);
    if (!round)
        return game_text(&ui->view->unfinished.games[row], column, ui->page == &HISTORY_PAGE);
    return column == ENTRY ? phrase("[%s]", _("Review"))
                           : history_entry(round_number(round), round, column);
}

// A level goes by its name alone, which any window has room for.
static Phrase result_at(const void *context, size_t row, int column)
{
    (void)context;
    const Result *result = &history.archive.results[row];
    bool is_level = column == RESULT_OPPONENT && result->opponent.level != LEVEL_PERSON;
    return is_level ? words_level(result->opponent.level) : history_result_entry(result, column);
}

// As many results as fit in a few rows; their own page has them all. Returns the area below.
static Rect draw_results(const History *archive, Rect area)
{
    enum { SPACIOUS_HEIGHT = 12, MOST_ROWS = 3 };
    int rows = clamp(area.height / 3, 1, MOST_ROWS);
    int row = 0;
    Phrase line = phrase("%s", _("Won-lost-drawn:"));
    for (size_t i = 0; i < archive->result_count && row < rows; i++) {
        const Score *score = &archive->results[i].score;
        Phrase item =
            phrase("%s %s %zu-%zu-%zu", result_at(NULL, i, RESULT_OPPONENT).text,
                   result_at(NULL, i, RESULT_BOARD).text, score->wins, score->losses, score->draws);
        if (language_width(phrase("%s   %s", line.text, item.text).text) > area.width) {
            canvas_text(rect_row(area, row++), ALIGN_CENTRE, STYLE_GOOD, line.text);
            line = (Phrase){""};
        }
        phrase_add(&line, "   ", item.text);
    }
    if (archive->result_count > 0 && row < rows)
        canvas_text(rect_row(area, row++), ALIGN_CENTRE, STYLE_GOOD, line.text);
    return rect_below(area, row + (row > 0 && area.height >= SPACIOUS_HEIGHT));
}

static void draw_body(Ui *ui, Rect area)
{
    count_rows(ui);
    int rows = 0;
    for (size_t i = 0; i < history.archive.puzzle_count && rows < (area.height + 1) / 4; i++)
        rows += canvas_paragraph(rect_below(area, rows), ALIGN_CENTRE, STYLE_GOOD,
                                 history_puzzles(&history.archive.puzzles[i]).text);
    list_draw(&history.list, ui, draw_results(&history.archive, rect_below(area, rows)),
              ui->page == &HISTORY_PAGE ? history_no_rounds() : _("None are left."));
}

static bool load(Ui *ui, const ListedRound *listed, Record *record)
{
    bool loaded = history_load(listed->file_name, record);
    if (!loaded)
        ui_warn(ui, record->fault.text);
    return loaded;
}

static void export_selected(Ui *ui)
{
    const ListedRound *listed = round_at(history.list.selected);
    Record record;
    Phrase message;
    if (!listed)
        ui_warn(ui, _("Only a finished round can be exported."));
    else if (!load(ui, listed, &record))
        return;
    else if (!permissions_allow(ALLOW_FILES))
        ui_tell(ui, phrase(_("To take it home, run: %s export %zu > game.sgf"), invocation_piped(),
                           round_number(listed))
                        .text);
    else if (sgf_save(&record, NULL, NULL, &message))
        ui_tell(ui, message.text);
    else
        ui_warn(ui, message.text);
}

// Actions

static void open_list(Ui *ui, bool returning)
{
    bool has_rounds = ui->page == &HISTORY_PAGE;
    if (!returning) // a file may have been edited since
        history_free(&history.archive);
    Phrase fault = has_rounds ? read_archive() : (Phrase){""};
    if (!returning) {
        history.list = (ListView){.table = {COUNT_OF(COLUMNS), 0, column_heading, text_at, ui},
                                  .columns = COLUMNS,
                                  .click_selects = has_rounds,
                                  .id_of = id_of};
        ui_warn(ui, fault.text);
    }
    count_rows(ui);
}

static void buttons(const Ui *ui, Menu *menu)
{
    (void)ui;
    menu_add(menu, (Action){ACTION_ENTER, 0}, _("Open"), 0)->is_inactive = !history.list.count;
    menu_add(menu, (Action){EXPORT, 0}, _("Export"), 'X')->is_inactive =
        !round_at(history.list.selected);
    menu_add_page(menu, &RESULTS_PAGE, _("Results"), 0)->is_inactive =
        !history.archive.result_count;
}

static void enter_selected(Ui *ui)
{
    const ListedRound *listed = round_at(history.list.selected);
    Record record;
    if (!listed)
        model_resume(ui->model, &ui->view->unfinished.games[history.list.selected]);
    else if (load(ui, listed, &record))
        study_load(ui->study, &record, NULL, COMMAND_REVIEW);
}

static void act(Ui *ui, Action action)
{
    count_rows(ui);
    if (list_act(&history.list, ui, action) == LIST_ENTERED)
        enter_selected(ui);
    else if (action.kind == EXPORT)
        export_selected(ui);
}

const Page HISTORY_PAGE = {
    .buttons = buttons,
    .act = act,
    .parent = &START_PAGE,
    .heading = N_("History"),
    .draw_body = draw_body,
    .open = open_list,
    .has_list = true,
    .tick = tick,
    .shows_unfinished = true,
};

const Page UNFINISHED_PAGE = {
    .act = act,
    .parent = &START_PAGE,
    .heading = N_("Unfinished games"),
    .draw_body = draw_body,
    .open = open_list,
    .has_list = true,
    .shows_unfinished = true,
};

// The results

static const ListColumn NAMES[RESULT_COLUMNS] = {
    [RESULT_OPPONENT] = {.is_name = true}, [RESULT_BOARD] = {.is_name = true}};
static ListView results = {{RESULT_COLUMNS, 0, history_result_heading, result_at, NULL},
                           .columns = NAMES};

static void draw_result_list(Ui *ui, Rect area)
{
    list_set_count(&results, ui, (int)history.archive.result_count);
    list_draw(&results, ui, area, history_no_rounds());
}

static void results_act(Ui *ui, Action action)
{
    list_act(&results, ui, action);
}

const Page RESULTS_PAGE = {
    .act = results_act,
    .parent = &HISTORY_PAGE,
    .heading = N_("Results"),
    .draw_body = draw_result_list,
    .has_list = true,
    .tick = tick,
};
