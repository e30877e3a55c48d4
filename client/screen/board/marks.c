#include "screen/board/marks.h"

#include "screen/canvas.h"

#include <math.h>

// In radii of the mark.
static const double CROSS_ABOVE = 0.28; // uneven, to give coarse dots a slim waist
static const double CROSS_BELOW = 0.18;
static const double RING_INSIDE = 0.56;
static const double RING_OUTSIDE = 1.02;

// How many dots one character holds, across and down.
static const Point DOTS[] = {
    [BRUSH_HALF_BLOCKS] = {1, 2}, [BRUSH_BRAILLE] = {2, 4}, [BRUSH_LETTERS] = {1, 1}};

// `x` and `y` are distances from the centre, in radii.
static bool covers(Shape shape, double x, double y)
{
    if (shape == SHAPE_CROSS)
        return x < 1 && y < 1 && y - x <= CROSS_ABOVE && x - y <= CROSS_BELOW;
    double distance = hypot(x, y);
    return distance >= RING_INSIDE && distance <= RING_OUTSIDE;
}

// A bit for each dot of the character at `place` that the shape covers, in reading order.
static unsigned covered_dots(Rect cell, Point place, Shape shape, Brush brush)
{
    Point dots = DOTS[brush];
    // In columns, each half a row. Dots finer than a row can leave a margin.
    double radius = dots.y > 1 && cell.height > 2 ? cell.height - 1 : cell.height;
    unsigned bits = 0;
    for (int row = 0; row < dots.y; row++) {
        for (int column = 0; column < dots.x; column++) {
            double x = place.x + (column + 0.5) / dots.x - cell.width / 2.0;
            double y = 2 * (place.y + (row + 0.5) / dots.y) - cell.height;
            if (covers(shape, fabs(x) / radius, fabs(y) / radius))
                bits |= 1U << (row * dots.x + column);
        }
    }
    return bits;
}

static wchar_t braille(unsigned dots)
{
    static const wchar_t PATTERNS[] = L"⠁⠈⠂⠐⠄⠠⡀⢀";
    wchar_t pattern = 0;
    for (int i = 0; PATTERNS[i]; i++)
        if (dots & 1U << i)
            pattern |= PATTERNS[i];
    return pattern;
}

static wchar_t character_for(unsigned dots, Shape shape, Brush brush)
{
    if (brush == BRUSH_HALF_BLOCKS)
        return L" ▀▄█"[dots];
    return brush == BRUSH_BRAILLE ? braille(dots) : (wchar_t)shape;
}

void marks_paint(Rect cell, Shape shape, Style style)
{
    Brush brush = canvas_glyphs()->brush;
    if (cell.height == 1 || (cell.height == 2 && brush == BRUSH_LETTERS)) {
        canvas_character((Point){cell.x + (cell.width - 1) / 2, cell.y + cell.height / 2}, style,
                         (wchar_t)shape);
        return;
    }
    for (int y = 0; y < cell.height; y++) {
        for (int x = 0; x < cell.width; x++) {
            unsigned dots = covered_dots(cell, (Point){x, y}, shape, brush);
            if (dots)
                canvas_character((Point){cell.x + x, cell.y + y}, style,
                                 character_for(dots, shape, brush));
        }
    }
}
