// Puts text and frames on the screen, measured by display width, and cut to the area given.
// Nothing shows until the frame is complete.
#pragma once

#include "screen/geometry.h"
#include "screen/theme.h"

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

// Call once the terminal is open. With `ascii`, only 7-bit text is ever written.
void canvas_start(bool ascii);
const Glyphs *canvas_glyphs(void);
void canvas_use_glyphs(const Glyphs *chosen);

void canvas_begin_frame(void);
void canvas_show_frame(void);

// Writes on the first row of `area`, and returns the columns used. Cut text ends in an ellipsis.
int canvas_text(Rect area, Align align, Style style, const char *text);
void canvas_put(Point point, Style style, const char *text);
void canvas_character(Point point, Style style, wchar_t character);

// Breaks text into rows, and returns how many it needs. Those beyond `area` are not drawn, and a
// line that is cut there ends in an ellipsis.
int canvas_paragraph(Rect area, Align align, Style style, const char *text);
int canvas_paragraph_height(int width, const char *text);

void canvas_fill(Rect rect, Style style);

// Makes what is already drawn there faint.
void canvas_fade(Rect rect);

// Draws the edge of `rect`, divided into `across` by `down` equal boxes.
void canvas_grid(Rect rect, int across, int down, const Lines *strokes, Style style);
