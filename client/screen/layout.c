#include "screen/layout.h"

enum {
    MIN_WIDTH = 40,
    MIN_HEIGHT = 12,
    NARROW_PANEL_WIDTH = 16,
    MIN_PANEL_WIDTH = 22,
    PANEL_WIDTH = 30,
    ROOMY_PANEL_WIDTH = 36,
    WIDE_PANEL_WIDTH = 64,
    PANEL_HEIGHT = 20,
    WIDE_PANEL_HEIGHT = 32,
    STACKED_ROWS = 7, // the least below the board: the status, and the panel with its buttons
    STACKED_PANEL_HEIGHT = 14,
    MIN_GUTTER = 1,
    GUTTER = 4,
    MARGINS = 2,
    TEXT_WIDTH = 78, // of the status and the keys, which may be wider than the rest
    BAR_ROWS = 3,    // the title, the status and the keys
};

// With its coordinates.
static Point board_size(const BoardLayout *board)
{
    return (Point){board->label_width + board->grid.width, 1 + board->grid.height};
}

static Rect needed_beside(const BoardLayout *board, int panel_width)
{
    Point size = board_size(board);
    return (Rect){.width = larger(size.x + MIN_GUTTER + panel_width, MIN_WIDTH),
                  .height = larger(size.y + BAR_ROWS, MIN_HEIGHT)};
}

static Rect needed_stacked(const BoardLayout *board)
{
    Point size = board_size(board);
    return (Rect){.width = larger(size.x, MIN_WIDTH), .height = 1 + size.y + STACKED_ROWS};
}

static bool fits(Rect needed, Rect screen)
{
    return needed.width <= screen.width && needed.height <= screen.height;
}

Rect layout_minimum(Rules rules)
{
    BoardLayout board = board_layout_largest(rules.width, rules.height);
    while (board_layout_shrink(&board))
        continue;
    return needed_beside(&board, NARROW_PANEL_WIDTH);
}

static void arrange_beside(Layout *layout, Rect screen, PanelFit fit)
{
    Point board = board_size(&layout->board);
    int spare = screen.width - board.x - MIN_GUTTER;
    int panel_width = allot(&spare, PANEL_WIDTH);
    int gutter = MIN_GUTTER + allot(&spare, GUTTER - MIN_GUTTER);
    int widest = fit == PANEL_WIDE ? WIDE_PANEL_WIDTH : ROOMY_PANEL_WIDTH;
    panel_width += allot(&spare, smaller(spare - MARGINS, widest - PANEL_WIDTH));
    int width = board.x + gutter + panel_width;

    spare = screen.height - BAR_ROWS - board.y;
    int status_height = 1 + allot(&spare, screen.width < TEXT_WIDTH || spare > 1);
    int gap = allot(&spare, 1);
    int height =
        board.y + allot(&spare, (fit == PANEL_WIDE ? WIDE_PANEL_HEIGHT : PANEL_HEIGHT) - board.y);
    int gap_below = allot(&spare, 1);

    Rect all = rect_centred(screen, width, 1 + gap + height + gap_below + status_height + 1);
    Rect text = rect_centred(screen, larger(width, TEXT_WIDTH), all.height);
    int top = all.y + 1 + gap;
    layout->title = rect_row(all, 0);
    layout->board.grid.x = all.x + layout->board.label_width;
    layout->board.grid.y = top + 1 + (height - board.y) / 2;
    // A blank row keeps the buttons off the status, except in the lowest windows.
    layout->panel = (Rect){all.x + width - panel_width, top, panel_width,
                           height - (height >= MIN_HEIGHT && !gap_below)};
    layout->most_button_rows = layout->panel.height;
    layout->status = (Rect){text.x, top + height + gap_below, text.width, status_height};
    layout->keys = rect_row(text, all.height - 1);
}

static void arrange_stacked(Layout *layout, Rect screen)
{
    enum { STATUS_ROWS = 2, TEXT_ROWS = 3 };
    Point board = board_size(&layout->board);
    int spare = screen.height - needed_stacked(&layout->board).height;
    int key_rows = allot(&spare, 1);
    int panel_height = STACKED_ROWS - STATUS_ROWS;
    panel_height += allot(&spare, STACKED_PANEL_HEIGHT - panel_height);
    int gap = allot(&spare, 1);

    Rect all = rect_centred(screen, larger(board.x, MIN_WIDTH), screen.height - spare);
    layout->is_stacked = true;
    layout->most_button_rows = panel_height - TEXT_ROWS;
    layout->title = rect_row(all, 0);
    layout->board.grid.x = all.x + (all.width - board.x) / 2 + layout->board.label_width;
    layout->board.grid.y = all.y + 1 + gap + 1;
    layout->status = (Rect){all.x, all.y + 1 + gap + board.y, all.width, STATUS_ROWS};
    layout->panel = (Rect){all.x, layout->status.y + STATUS_ROWS, all.width, panel_height};
    layout->keys = (Rect){all.x, layout->panel.y + panel_height, all.width, key_rows};
}

static bool arrange(Layout *layout, Rect screen, Rules rules, PanelFit fit)
{
    *layout = (Layout){.board = board_layout_largest(rules.width, rules.height)};
    BoardLayout *board = &layout->board;
    do {
        // The largest boards are not worth a narrower panel.
        if (fits(needed_beside(board, board->step.y > 4 ? PANEL_WIDTH : MIN_PANEL_WIDTH), screen)) {
            arrange_beside(layout, screen, fit);
            return true;
        }
        Rect stacked = needed_stacked(board);
        stacked.height += fit == PANEL_WIDE && board->boxed ? STACKED_ROWS / 2 : 0; // for its text
        if (fit != PANEL_FIXED && fits(stacked, screen)) {
            arrange_stacked(layout, screen);
            return true;
        }
    } while (board_layout_shrink(board));
    if (!fits(layout_minimum(rules), screen) && !fits(needed_stacked(board), screen))
        return false;
    arrange_beside(layout, screen, fit);
    return true;
}

// In the place of the one that was laid out.
static bool replace_board(Layout *layout, BoardLayout board)
{
    Rect area = {layout->title.x, layout->panel.y, layout->panel.x - MIN_GUTTER - layout->title.x,
                 layout->status.y - layout->panel.y};
    while (board_size(&board).x > area.width || board_size(&board).y > area.height)
        if (!board_layout_shrink(&board))
            return false;
    Point old = board_size(&layout->board);
    Point size = board_size(&board);
    board.grid.x = area.x + larger(0, (old.x - size.x) / 2) + board.label_width;
    board.grid.y = clamp(layout->board.grid.y + (old.y - size.y) / 2, area.y + 1,
                         area.y + 1 + area.height - size.y);
    layout->board = board;
    return true;
}

bool layout_compute(Layout *layout, Rect screen, Rules rules, PanelFit fit)
{
    enum { SAMPLE_SIDE = 7 };
    const Rules smallest = {.width = WIRE_MIN_SIDE, .height = WIRE_MIN_SIDE};
    if (!arrange(layout, screen, fit == PANEL_FIXED ? smallest : rules, fit))
        return false;
    if (fit != PANEL_FIXED || rules_have_digits(rules) ||
        replace_board(layout, board_layout_largest(rules.width, rules.height)))
        return true;
    BoardLayout sample = board_layout_largest(SAMPLE_SIDE, SAMPLE_SIDE);
    sample.label_width = 0;
    layout->is_sample = true;
    return replace_board(layout, sample);
}
