#include "screen/views/graph.h"

#include "game/review.h"
#include "screen/canvas.h"

#include <stdlib.h>

enum { LABEL_WIDTH = 2 };

// Half a row that stands on the axis, half a row that hangs from it, and a whole row.
static const wchar_t BARS[][4] = {
    [BRUSH_HALF_BLOCKS] = L"▄▀█", [BRUSH_BRAILLE] = L"⣤⠛⣿", [BRUSH_LETTERS] = L".':"};

// The moves that one column stands for: several in a long round.
typedef struct {
    int first;
    int last;
} Span;

static Span span_of(int column, int width, int move_count)
{
    int first = column * move_count / width;
    return (Span){first, larger(first, (column + 1) * move_count / width - 1)};
}

static void draw_bar(Point axis, int rows, int chance_of_x)
{
    const wchar_t *bars = BARS[canvas_glyphs()->brush];
    bool x_leads = chance_of_x > CHANCE_EVEN;
    int halves = (2 * rows * abs(chance_of_x - CHANCE_EVEN) + CHANCE_EVEN / 2) / CHANCE_EVEN;
    for (int row = 1; halves > 0; row++, halves -= 2)
        canvas_character((Point){axis.x, x_leads ? axis.y - row : axis.y + row},
                         x_leads ? STYLE_X : STYLE_O, bars[halves > 1 ? 2 : !x_leads]);
}

// The move that a column shows: the one under discussion, or else a mistake, or else its last.
static int ply_of(Span span, const Mistakes *mistakes, int shown_ply)
{
    if (shown_ply >= span.first && shown_ply <= span.last)
        return shown_ply;
    int ply = span.first;
    while (ply < span.last && !mistake_has_better_move(mistakes->at[ply]))
        ply++;
    return ply;
}

void graph_draw(const Review *review, int shown_ply, Rect room, Targets *targets)
{
    Mistakes mistakes = mistakes_pick(review);
    int rows = room.height / 2;
    int width = room.width - LABEL_WIDTH;
    if (review->moves.count == 0)
        return;
    canvas_put((Point){room.x, room.y}, STYLE_X, "X");
    canvas_put((Point){room.x, room.y + room.height - 1}, STYLE_O, "O");
    for (int column = 0, previous = NO_PLY; column < width; column++) {
        int ply = ply_of(span_of(column, width, review->moves.count), &mistakes, shown_ply);
        int chance = review_chance(review, ply + 1, MARK_X);
        Point axis = {room.x + LABEL_WIDTH + column, room.y + rows};
        bool is_mistake = ply != previous && mistake_has_better_move(mistakes.at[ply]);
        const char *stroke =
            chance == NO_CHANCE_KNOWN ? canvas_glyphs()->empty_cell : canvas_glyphs()->thin.across;
        Style style = is_mistake ? STYLE_WARNING : STYLE_FAINT;
        canvas_put(axis, ply == shown_ply ? STYLE_SELECTED : style, is_mistake ? "?" : stroke);
        if (chance != NO_CHANCE_KNOWN)
            draw_bar(axis, rows, chance);
        targets_add(targets, (Rect){axis.x, room.y, 1, room.height},
                    (Action){ACTION_GO_TO_PLY, ply});
        previous = ply;
    }
}
