// Joining or watching a private game by its code.

#include "screen/decoder.h"
#include "screen/help.h"
#include "screen/widgets.h"

#include <ctype.h>
#include <string.h>

enum { JOIN = ACTION_OWN, WATCH };
enum { FIELD_LENGTH = 20 };

static char field[FIELD_LENGTH + 1]; // capitals, digits and hyphens

// Ignores a character that is in no code. A space stands for a hyphen.
static void add_character(int character)
{
    size_t length = strlen(field);
    if (character > 0 && character <= 'z' && isalnum(character))
        text_append(field, sizeof field, "%c", toupper(character));
    else if ((character == ' ' || character == '-') && length > 0 && field[length - 1] != '-')
        text_append(field, sizeof field, "-");
}

static void erase_last(void)
{
    if (*field)
        field[strlen(field) - 1] = '\0';
}

// The word after the last of `command`, or NULL.
static const char *argument_of(const char *command, const char *text)
{
    const char *argument = NULL;
    while ((text = strstr(text, command))) {
        text += strlen(command);
        argument = text + strspn(text, " ");
    }
    return argument;
}

// Replaces what was there. Of a whole command, it takes only the word after "join" or "watch".
static void paste(Ui *ui, const char *text)
{
    (void)ui;
    const char *argument = argument_of("join ", text);
    if (!argument)
        argument = argument_of("watch ", text);
    *field = '\0';
    for (text = argument ? argument : text; *text && !(argument && *text == ' '); text++)
        add_character(*text);
    if (*field && field[strlen(field) - 1] == '-')
        erase_last();
}

static void open_page(Ui *ui, bool returning)
{
    (void)ui;
    if (!returning)
        *field = '\0';
}

static void buttons(const Ui *ui, Menu *menu)
{
    (void)ui;
    menu_add(menu, (Action){JOIN, 0}, _("Join"), 0);
    menu_add(menu, (Action){WATCH, 0}, _("Watch"), 0);
}

static void draw_body(Ui *ui, Rect area)
{
    (void)ui;
    const char *advice = _("Type or paste the code that the host gave you.");
    int rows = canvas_paragraph_height(area.width, advice);
    int gap = area.height > rows + FIELD_HEIGHT;
    area = rect_centred(area, area.width, rows + gap + FIELD_HEIGHT);
    canvas_paragraph(area, ALIGN_CENTRE, STYLE_PLAIN, advice);
    Rect line = draw_field(rect_below(area, rows + gap), STYLE_FAINT);
    line.x += canvas_text(line, ALIGN_LEFT, STYLE_GOOD, field);
    canvas_put((Point){line.x, line.y}, STYLE_STRONG, "_");
}

static void add_help(const Ui *ui, Help *help)
{
    (void)ui;
    help_add(help, _("Enter"), _("join the game with this code"));
}

static void enter(Ui *ui, bool to_play)
{
    Code code;
    if (!typing_read_code(field, &code)) {
        ui_warn(ui, _("A code has ten letters and digits, and starts with a letter."));
        return;
    }
    (to_play ? model_join : model_watch)(ui->model, 0, code);
}

static void act(Ui *ui, Action action)
{
    if (action.kind == ACTION_TYPE && action.value == BACKSPACE)
        erase_last();
    else if (action.kind == ACTION_TYPE)
        add_character(action.value);
    else if (action.kind == JOIN || action.kind == WATCH)
        enter(ui, action.kind == JOIN);
}

const Page CODE_PAGE = {
    .buttons = buttons,
    .act = act,
    .parent = &LOBBY_PAGE,
    .heading = N_("Private game"),
    .draw_body = draw_body,
    .open = open_page,
    .paste = paste,
    .help = add_help,
};
