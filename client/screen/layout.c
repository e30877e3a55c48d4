#include "layout.h"

#include "text.h"

enum {
    MIN_WIDTH = 40,
    MIN_HEIGHT = 12,
    PANEL_MIN_WIDTH = 22,
    PANEL_WIDTH = 30,
    PANEL_HEIGHT = 20,
    GUTTER_MIN = 1,
    GUTTER = 4,
    TEXT_WIDTH = 78, // of the notice and the keys, which may be wider than the body
    BAR_ROWS = 3,    // the title, the notice and the keys
};

typedef struct {
    Point step;
    bool boxed;
    int panel_width; // a larger board is not worth a narrower panel than this
} Scale;

// Largest first. Characters are about twice as high as wide, so these cells look square.
static const Scale SCALES[] = {
    {{17, 8}, true, PANEL_WIDTH},    {{13, 6}, true, PANEL_WIDTH},
    {{9, 4}, true, PANEL_MIN_WIDTH}, {{7, 3}, true, PANEL_MIN_WIDTH},
    {{4, 2}, true, PANEL_MIN_WIDTH}, {{2, 1}, false, PANEL_MIN_WIDTH},
};

static Rect grid_size(const Scale *scale, int columns, int rows)
{
    return (Rect){.width = columns * scale->step.x + 1,
                  .height = rows * scale->step.y + scale->boxed};
}

static Rect screen_needed(const Scale *scale, int columns, int rows)
{
    Rect grid = grid_size(scale, columns, rows);
    int width = ROW_LABEL_WIDTH + grid.width + GUTTER_MIN + scale->panel_width;
    return (Rect){.width = larger(width, MIN_WIDTH),
                  .height = larger(grid.height + 1 + BAR_ROWS, MIN_HEIGHT)};
}

Rect layout_minimum(int columns, int rows)
{
    return screen_needed(&SCALES[COUNT_OF(SCALES) - 1], columns, rows);
}

// Hands out up to `wanted` of what is spare.
static int take(int *spare, int wanted)
{
    int taken = larger(0, smaller(*spare, wanted));
    *spare -= taken;
    return taken;
}

static void arrange(Layout *layout, Rect screen, Rect grid)
{
    int board_width = ROW_LABEL_WIDTH + grid.width;
    int spare = screen.width - board_width - GUTTER_MIN;
    int panel_width = take(&spare, PANEL_WIDTH);
    int width = board_width + GUTTER_MIN + take(&spare, GUTTER - GUTTER_MIN) + panel_width;

    int body_height = grid.height + 1;
    spare = screen.height - BAR_ROWS - body_height;
    int notice_height = 1 + take(&spare, screen.width < TEXT_WIDTH || spare > 1);
    int gap = take(&spare, 1);
    body_height += take(&spare, PANEL_HEIGHT - body_height);

    Rect all = rect_centred(screen, width, 1 + gap + body_height + notice_height + 1);
    Rect text = rect_centred(screen, larger(width, TEXT_WIDTH), all.height);
    layout->title = rect_row(all, 0);
    layout->body = (Rect){all.x, all.y + 1 + gap, width, body_height};
    layout->notice = (Rect){text.x, layout->body.y + body_height, text.width, notice_height};
    layout->keys = rect_row(text, all.height - 1);

    grid.x = all.x + ROW_LABEL_WIDTH;
    grid.y = layout->body.y + 1 + (body_height - 1 - grid.height) / 2;
    layout->board.grid = grid;
    layout->panel = (Rect){all.x + width - panel_width, layout->body.y, panel_width, body_height};
}

bool layout_compute(Layout *layout, Rect screen, int columns, int rows)
{
    for (const Scale *scale = SCALES; scale < SCALES + COUNT_OF(SCALES); scale++) {
        Rect needed = screen_needed(scale, columns, rows);
        if (needed.width > screen.width || needed.height > screen.height)
            continue;
        layout->board = (BoardLayout){
            .columns = columns, .rows = rows, .boxed = scale->boxed, .step = scale->step};
        arrange(layout, screen, grid_size(scale, columns, rows));
        return true;
    }
    return false;
}

Rect layout_cell(const BoardLayout *board, int cell)
{
    return (Rect){.x = board->grid.x + cell % board->columns * board->step.x + 1,
                  .y = board->grid.y + cell / board->columns * board->step.y + board->boxed,
                  .width = board->step.x - 1,
                  .height = board->step.y - board->boxed};
}
