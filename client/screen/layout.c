#include "screen/layout.h"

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

static Rect screen_needed(const BoardLayout *board)
{
    Rect grid = board->grid;
    // The largest boards are not worth a narrower panel.
    int panel_width = board->step.y > 4 ? PANEL_WIDTH : PANEL_MIN_WIDTH;
    int width = board->label_width + grid.width + GUTTER_MIN + panel_width;
    return (Rect){.width = larger(width, MIN_WIDTH),
                  .height = larger(grid.height + 1 + BAR_ROWS, MIN_HEIGHT)};
}

Rect layout_minimum(int columns, int rows)
{
    BoardLayout board = board_layout_largest(columns, rows);
    while (board_layout_shrink(&board))
        continue;
    return screen_needed(&board);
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
    int board_width = layout->board.label_width + grid.width;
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

    grid.x = all.x + layout->board.label_width;
    grid.y = layout->body.y + 1 + (body_height - 1 - grid.height) / 2;
    layout->board.grid = grid;
    layout->panel = (Rect){all.x + width - panel_width, layout->body.y, panel_width, body_height};
}

static bool fits(const BoardLayout *board, Rect screen)
{
    Rect needed = screen_needed(board);
    return needed.width <= screen.width && needed.height <= screen.height;
}

bool layout_compute(Layout *layout, Rect screen, int columns, int rows)
{
    layout->board = board_layout_largest(columns, rows);
    while (!fits(&layout->board, screen))
        if (!board_layout_shrink(&layout->board))
            return false;
    arrange(layout, screen, layout->board.grid);
    return true;
}
