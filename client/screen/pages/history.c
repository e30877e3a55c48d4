// The player's own games. The history lists the unfinished ones and then the finished rounds; the
// page of unfinished games is the same list without the rounds.

#include "words/history.h"
#include "records/sgf.h"
#include "screen/decoder.h"
#include "screen/list.h"
#include "text/invocation.h"
#include "text/language.h"
#include "text/permissions.h"
#include "words/game.h"

#include <errno.h>
#include <inttypes.h>

enum { EXPORT = ACTION_OWN, OPEN_RESULTS };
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
    bool has_rounds;
    History archive;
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

// The selection stays with its round when the unfinished games above it come or go. The view
// changes before its event arrives, so this precedes every use of a row.
static void count_rows(Ui *ui)
{
    ListView *list = &history.list;
    bool was_empty = list->count == 0;
    if (!was_empty && list->selected >= history.unfinished_count)
        list->selected += ui_unfinished_count(ui) - history.unfinished_count;
    history.unfinished_count = ui_unfinished_count(ui);
    list_set_count(list, history.unfinished_count + (int)history.archive.count);
    if (was_empty && list->count > 0) // or the focus would stay on Back
        ui_reset_focus(ui);
}

// Drawing

static Phrase game_text(const UnfinishedGame *unfinished, int column)
{
    const Snapshot *game = &unfinished->game;
    bool among_rounds = history.has_rounds; // whose numbers are not ids
    bool is_known = unfinished->reachable;
    switch (column) {
    case HISTORY_NUMBER:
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

static Phrase round_text(size_t number, const ListedRound *round, int column)
{
    return column == ENTRY ? phrase("[%s]", _("Review")) : history_entry(number, round, column);
}

static const char *column_heading(int column)
{
    return column >= HISTORY_RESULT ? "" : history_heading(column);
}

static Phrase text_at(const void *context, size_t row, int column)
{
    const Ui *ui = context;
    const ListedRound *round = round_at((int)row);
    return round ? round_text(round_number(round), round, column)
                 : game_text(&ui->view->unfinished.games[row], column);
}

static Phrase result_text(const Result *result)
{
    Level level = result->opponent.level;
    Phrase opponent =
        level == LEVEL_PERSON ? history_result_entry(result, RESULT_OPPONENT) : words_level(level);
    return phrase("%s %s %zu-%zu-%zu", opponent.text,
                  history_result_entry(result, RESULT_BOARD).text, result->score.wins,
                  result->score.losses, result->score.draws);
}

// As many results as fit in a few rows; their own page has them all. Returns the area below.
static Rect draw_results(const History *archive, Rect area)
{
    enum { SPACIOUS_HEIGHT = 12, MOST_ROWS = 3 };
    static const char GAP[] = "   ";
    if (archive->result_count == 0)
        return area;
    int rows = clamp(area.height / 3, 1, MOST_ROWS);
    int row = 0;
    Phrase line = phrase("%s", _("Won-lost-drawn:"));
    for (size_t i = 0; i < archive->result_count; i++) {
        Phrase item = result_text(&archive->results[i]);
        // The last row keeps a place for the ellipsis.
        int width = area.width - (row == rows - 1 && i + 1 < archive->result_count ? 2 : 0);
        if (language_width(line.text) + language_width(GAP) + language_width(item.text) > width) {
            if (row == rows - 1) {
                phrase_add(&line, " ", canvas_glyphs()->ellipsis);
                break;
            }
            canvas_text(rect_row(area, row++), ALIGN_CENTRE, STYLE_GOOD, line.text);
            line = (Phrase){""};
        }
        phrase_add(&line, GAP, item.text);
    }
    canvas_text(rect_row(area, row++), ALIGN_CENTRE, STYLE_GOOD, line.text);
    return rect_below(area, row + (area.height >= SPACIOUS_HEIGHT));
}

static Phrase heading(const Ui *ui)
{
    (void)ui;
    return phrase("%s", history.has_rounds ? _("History") : _("Unfinished games"));
}

static void draw_body(Ui *ui, Rect area)
{
    count_rows(ui);
    list_draw(&history.list, ui, draw_results(&history.archive, area),
              history.has_rounds ? history_no_rounds() : _("None are left."));
}

static bool load(Ui *ui, const ListedRound *listed, Record *record)
{
    bool loaded = history_load(listed, record);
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
    else if (sgf_save(&record.round, NULL, &message))
        ui_tell(ui, message.text);
    else
        ui_warn(ui, message.text);
}

// Actions

static void open_list(Ui *ui, bool returning, bool has_rounds)
{
    if (!returning) {
        history.has_rounds = has_rounds;
        history.list = (ListView){.table = {COUNT_OF(COLUMNS), 0, column_heading, text_at, ui},
                                  .columns = COLUMNS,
                                  .click_selects = has_rounds};
        history_free(&history.archive);
        if (has_rounds)
            ui_warn(ui, history_read(&history.archive) ? history_damage(&history.archive).text
                                                       : history_unreadable(errno).text);
    }
    count_rows(ui);
    model_list_unfinished(ui->model);
}

static void open_history(Ui *ui, bool returning)
{
    open_list(ui, returning, true);
}

static void open_unfinished(Ui *ui, bool returning)
{
    open_list(ui, returning, false);
}

static void on_model(Ui *ui, ModelEvent event)
{
    (void)event;
    count_rows(ui);
}

static BodyInput body_input(const Ui *ui)
{
    (void)ui;
    return history.list.count > 0 ? BODY_CURSOR : BODY_INERT;
}

static void buttons(const Ui *ui, Menu *menu)
{
    (void)ui;
    if (history.has_rounds && history.list.count > 0) {
        bool is_finished = round_at(history.list.selected) != NULL;
        menu_add(menu, (Action){ACTION_ENTER, 0}, is_finished ? _("Review") : _("Continue"),
                 is_finished ? 'V' : 'C');
        menu_add(menu, (Action){EXPORT, 0}, _("Export"), 'X');
    }
    if (history.archive.result_count > 0)
        menu_add(menu, (Action){OPEN_RESULTS, 0}, _("Results"), 0);
    menu_add(menu, (Action){ACTION_BACK, 0}, _("Back"), ESCAPE);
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
    else if (action.kind == OPEN_RESULTS)
        ui_open(ui, &RESULTS_PAGE);
    else if (action.kind == ACTION_BACK)
        ui_return_to(ui, &START_PAGE);
}

const Page HISTORY_PAGE = {
    .buttons = buttons,
    .act = act,
    .heading = heading,
    .draw_body = draw_body,
    .open = open_history,
    .body_input = body_input,
    .help = list_help,
    .on_model = on_model,
};

const Page UNFINISHED_PAGE = {
    .buttons = buttons,
    .act = act,
    .heading = heading,
    .draw_body = draw_body,
    .open = open_unfinished,
    .body_input = body_input,
    .help = list_help,
    .on_model = on_model,
};
