#include "screen/views/views.h"

#include "game/words.h"
#include "screen/canvas.h"
#include "screen/views/sheet_view.h"

#include <string.h>

enum { BOX_HEIGHT = 3, BOX_WIDTH = CODE_FIELD_LENGTH + 5 };

// Returns the row inside it.
static Rect draw_box(Rect room, Style style)
{
    Rect box = rect_centred(rect_row(room, 0), BOX_WIDTH, 1);
    box.height = BOX_HEIGHT;
    canvas_grid(box, 1, 1, &canvas_glyphs()->thin, style);
    return rect_inset(box, 2, 1);
}

// Its indented lines are commands, which stand out.
static void draw_directions(Rect room, Phrase directions, int gap)
{
    char *rest = directions.text;
    while (rest) {
        const char *line = strsep(&rest, "\n");
        size_t indent = strspn(line, " ");
        int rows =
            canvas_paragraph(room, ALIGN_CENTRE, indent ? STYLE_GOOD : STYLE_PLAIN, line + indent);
        room = rect_below(room, rows + (indent && rest && *rest != ' ' ? gap : 0));
    }
}

void waiting_view(const Ui *ui, Rect room, Targets *targets)
{
    const Snapshot *game = &ui->view->game;
    room = sheet_view(ui, room, words_state(game).text, targets);
    if (game->you == MARK_NONE)
        return;
    Phrase directions = model_invitation(ui->model);
    int spare = room.height - canvas_paragraph_height(room.width, directions.text);
    if (snapshot_has_clock(game) && spare > 0) {
        Phrase clock = phrase(_("Clock: %s"), words_clock(game->clock).text);
        canvas_text(room, ALIGN_CENTRE, STYLE_FAINT, clock.text);
        room = rect_below(room, 1);
        spare--;
    }
    // The directions hold the code too, so a small window does without the box.
    int code_rows = *game->code.text && spare > BOX_HEIGHT ? BOX_HEIGHT + 1 : 0;
    spare -= code_rows;
    int gap = spare >= 2;
    room = rect_below(room, larger(0, (spare - gap) / 2));
    if (code_rows > 0)
        canvas_text(draw_box(room, STYLE_GOOD), ALIGN_CENTRE, STYLE_STRONG, game->code.text);
    draw_directions(rect_below(room, code_rows), directions, gap);
}

void code_view(const Ui *ui, Rect room, Targets *targets)
{
    const char *advice = _("Type or paste the code that the host gave you.");
    room = sheet_view(ui, room, _("Private game"), targets);
    int rows = canvas_paragraph_height(room.width, advice);
    int gap = room.height > rows + BOX_HEIGHT;
    room = rect_centred(room, room.width, rows + gap + BOX_HEIGHT);
    canvas_paragraph(room, ALIGN_CENTRE, STYLE_PLAIN, advice);
    Rect field = draw_box(rect_below(room, rows + gap), STYLE_FAINT);
    field.x += canvas_text(field, ALIGN_LEFT, STYLE_GOOD, ui->code.text);
    canvas_put((Point){field.x, field.y}, STYLE_STRONG, "_");
}
