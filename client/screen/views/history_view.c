#include "screen/views/views.h"

#include "game/words.h"
#include "screen/canvas.h"
#include "screen/views/sheet_view.h"
#include "screen/views/table_view.h"
#include "storage/history.h"

#include <inttypes.h>

enum { ENTRY = HISTORY_COLUMNS };

static const TableColumn COLUMNS[] = {
    [HISTORY_NUMBER] = {"#", .gives_way = 3},
    [HISTORY_DATE] = {N_("Date"), .gives_way = 2},
    [HISTORY_OPPONENT] = {N_("Opponent"), .is_name = true},
    [HISTORY_BOARD] = {N_("Board"), .is_name = true},
    [HISTORY_MOVES] = {N_("Moves"), .gives_way = 1},
    [HISTORY_RESULT] = {NULL, .is_name = true},
    [ENTRY] = {NULL, .gives_way = 1},
};

static Phrase state_of(const UnfinishedGame *unfinished)
{
    if (!unfinished->reachable)
        return phrase("%s", _("no answer"));
    return unfinished->in_use ? phrase("%s", _("open elsewhere"))
                              : words_whose_turn(&unfinished->game);
}

static Phrase game_text(const Ui *ui, const UnfinishedGame *unfinished, int column)
{
    const Snapshot *game = &unfinished->game;
    bool among_rounds = ui->page == PAGE_HISTORY; // whose numbers are not ids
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
        return state_of(unfinished);
    default:
        return phrase("[%s]", _("Continue"));
    }
}

static Phrase round_text(size_t number, const ListedRound *round, int column)
{
    return column == ENTRY ? phrase("[%s]", _("Review")) : history_entry(number, round, column);
}

static Phrase text_at(const Ui *ui, int row, int column)
{
    const ListedRound *round = ui_history_round(ui, row);
    return round ? round_text(ui_round_number(ui, round), round, column)
                 : game_text(ui, &ui->view->unfinished.games[row], column);
}

// Broken into rows here, so that no opponent is parted from the figures.
static Phrase score_text(const History *archive, int width)
{
    static const char GAP[] = "   ";
    Phrase text = {""};
    Phrase line = phrase("%s", _("Won-lost-drawn:"));
    Opponents opponents = history_opponents(archive);
    for (size_t i = 0; i < opponents.count; i++) {
        Level level = opponents.levels[i];
        Score score = archive->scores[level];
        Phrase opponent = level == LEVEL_PERSON ? phrase("%s", _("people")) : words_level(level);
        Phrase item =
            phrase("%s %zu-%zu-%zu", opponent.text, score.wins, score.losses, score.draws);
        if (canvas_width(line.text) + canvas_width(GAP) + canvas_width(item.text) > width) {
            phrase_add(&text, "\n", line.text);
            line = (Phrase){""};
        }
        phrase_add(&line, GAP, item.text);
    }
    phrase_add(&text, "\n", opponents.count > 0 ? line.text : "");
    return text;
}

// Returns the room that is left below it.
static Rect draw_score(const History *archive, Rect room)
{
    enum { ROOMY_HEIGHT = 12 };
    Phrase text = score_text(archive, room.width);
    Rect top = room;
    top.height = smaller(canvas_paragraph_height(room.width, text.text), room.height / 2);
    canvas_paragraph(top, ALIGN_CENTRE, STYLE_GOOD, text.text);
    int used = top.height + (top.height > 0 && room.height >= ROOMY_HEIGHT);
    return rect_below(room, used);
}

void history_view(const Ui *ui, Rect room, Targets *targets)
{
    bool is_history = ui->page == PAGE_HISTORY;
    const Table table = {COUNT_OF(COLUMNS), COLUMNS, is_history, text_at};
    room = sheet_view(ui, room, is_history ? _("History") : _("Unfinished games"), targets);
    room = draw_score(&ui->archive, room);
    targets->page_size = table_page_size(room);
    if (ui_row_count(ui) > 0)
        table_view(ui, &table, room, targets);
    else
        sheet_view_message(room, is_history ? history_no_rounds() : _("None are left."));
}
