#include "screen/views/sheet_view.h"

#include "screen/views/widgets.h"

enum { ROOMY_HEIGHT = 14 }; // from here on there are blank rows

Rect sheet_view(const Ui *ui, Rect room, const char *heading, Targets *targets)
{
    int margin = room.height >= ROOMY_HEIGHT;
    Menu menu = menu_of_page(ui);
    canvas_text(room, ALIGN_CENTRE, STYLE_STRONG, heading);
    widgets_button_row(ui, &menu, rect_row(room, room.height - 1), targets);
    return rect_inset(room, 0, 1 + margin);
}

void sheet_view_message(Rect room, const char *text)
{
    room = rect_centred(room, room.width, canvas_paragraph_height(room.width, text));
    canvas_paragraph(room, ALIGN_CENTRE, STYLE_PLAIN, text);
}
