// The parts that pages and dialogs are drawn from. What can be clicked is added to the Ui's
// targets.
#pragma once

#include "screen/ui.h"

// Side by side, in the middle of `row`.
void draw_button_row(Ui *ui, const Menu *menu, Rect row);

// Draws an empty dialog with its buttons, and returns the area for up to `rows` of text.
enum { DIALOG_FRAME_ROWS = 3 }; // the edges and the buttons
Rect draw_dialog(Ui *ui, Rect screen, int width, int rows);

// In the middle of `area`.
void draw_message(Rect area, Style style, const char *text);

// A frame for one line of text, at the top of `area`. Returns that line.
enum { FIELD_HEIGHT = 3 };
Rect draw_field(Rect area, Style style);

// The panel beside or below a board, whose rows are handed out from the top. A page must cope with
// 16 to 64 columns, and with having no row to spare after its headline.
struct Panel {
    Ui *ui;
    Menu prompts; // the page's buttons that belong to its headline
    Menu buttons; // and its others
    Rect free;
    Rect status;              // if the page sets it, the status goes there when it fits
    int pitch;                // of the buttons, each of which takes as many as it needs
    int button_rows;          // that must be left at the end
    bool spacious;            // there is space for frames and blank rows
    bool tall;                // there is space for a blank row above the buttons, at least
    bool narrow;              // most sentences take two rows
    bool stacked;             // below the board: the buttons are at the bottom
    const BoardLayout *board; // for board_draw_side
};

// It borrows `layout`.
Panel panel_begin(Ui *ui, const Layout *layout);

// How many rows the page may still take.
int panel_spare_rows(const Panel *panel);

// Takes up to `rows`.
Rect panel_allot(Panel *panel, int rows);

// With the prompts. Its height depends on neither, so that nothing below it moves.
void panel_headline(Panel *panel, Style style, const char *text);

// Draws the page's buttons. The way back is in the bottom right corner, whatever the others are.
void panel_end(Panel *panel);
