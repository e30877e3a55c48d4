#include "screen/canvas.h"

#include "text.h"
#include "text/language.h"
#include "words/game.h"

#include <string.h>
#include <wchar.h>

enum { LAST_ASCII = 0x7f };

static const Glyphs *glyphs;
static bool ascii_only;

void canvas_start(bool ascii)
{
    ascii_only = ascii;
    theme_start();
    canvas_use_glyphs(glyphs_choose(ascii));
}

const Glyphs *canvas_glyphs(void)
{
    return glyphs;
}

void canvas_use_glyphs(const Glyphs *chosen)
{
    glyphs = chosen;
    words_use_stones(theme_has_wood() && glyphs->brush == BRUSH_HALF_BLOCKS);
}

void canvas_begin_frame(void)
{
    erase();
}

// Synchronized output: a terminal that has this mode never shows half of a frame.
void canvas_show_frame(void)
{
    printf("\033[?2026h");
    fflush(stdout);
    refresh();
    printf("\033[?2026l");
    fflush(stdout);
}

static wchar_t next_printable(const char **text)
{
    wchar_t character = (wchar_t)text_next(text);
    bool printable = wcwidth(character) >= 0 && (!ascii_only || character <= LAST_ASCII);
    return character != L'\0' && printable ? character : L'?';
}

static int width_between(const char *text, const char *end)
{
    int width = 0;
    while (text < end)
        width += wcwidth(next_printable(&text));
    return width;
}

// The end of as much of `text` as fits.
static const char *fitting_end(const char *text, int width)
{
    for (const char *next = text; *next; text = next) {
        width -= wcwidth(next_printable(&next));
        if (width < 0)
            break;
    }
    return text;
}

void canvas_character(Point point, Style style, wchar_t character)
{
    wattr_set(stdscr, theme_attributes(style), (short)PAIR_NUMBER(theme_attributes(style)), NULL);
    mvaddnwstr(point.y, point.x, &character, 1);
}

static void put_between(Point point, Style style, const char *text, const char *end)
{
    while (text < end) {
        wchar_t character = next_printable(&text);
        canvas_character(point, style, character);
        point.x += wcwidth(character);
    }
}

void canvas_put(Point point, Style style, const char *text)
{
    put_between(point, style, text, strchr(text, '\0'));
}

static Point aligned(Rect area, Align align, int width)
{
    int spare = align == ALIGN_LEFT ? 0 : area.width - width;
    return (Point){area.x + (align == ALIGN_CENTRE ? spare / 2 : spare), area.y};
}

int canvas_text(Rect area, Align align, Style style, const char *text)
{
    if (area.width <= 0)
        return 0;
    int width = language_width(text);
    if (width <= area.width) {
        canvas_put(aligned(area, align, width), style, text);
        return width;
    }
    const char *end = fitting_end(text, area.width - 1);
    put_between((Point){area.x, area.y}, style, text, end);
    canvas_put((Point){area.x + width_between(text, end), area.y}, style, glyphs->ellipsis);
    return area.width;
}

// Chinese has no spaces, and may break after any wide character that no punctuation follows.
static bool may_break(wchar_t before, wchar_t after)
{
    return after == L' ' || (wcwidth(before) == 2 && !wcschr(L"，。！？：；、）”", after));
}

// Whether the text up to the end of its paragraph would look lost on a row of its own: one word, or
// a few characters of Chinese.
static bool is_runt(const char *text)
{
    enum { SHORT_CHINESE = 6 };
    const char *end = text + strcspn(text, "\n");
    int width = width_between(text, end);
    return !memchr(text, ' ', (size_t)(end - text)) &&
           (width == end - text || width <= SHORT_CHINESE);
}

// Takes the last break that fits, or an earlier one if that keeps a word from being left alone.
static const char *row_end(const char *text, int width)
{
    const char *limit = fitting_end(text, width);
    const char *newline = memchr(text, '\n', (size_t)(limit - text) + 1);
    if (newline || !*limit)
        return newline ? newline : limit;
    const char *last = limit;
    const char *last_before_more = NULL;
    for (const char *at = text; at < limit;) {
        wchar_t before = next_printable(&at);
        const char *ahead = at;
        if (!may_break(before, next_printable(&ahead)))
            continue;
        const char *rest = at + strspn(at, " ");
        if (last != limit && !is_runt(rest) &&
            width_between(rest, rest + strcspn(rest, "\n")) <= width)
            last_before_more = at;
        last = at;
    }
    return last_before_more ? last_before_more : last;
}

int canvas_paragraph(Rect area, Align align, Style style, const char *text)
{
    int row = 0;
    for (; *text && area.width >= 2; row++) {
        const char *end = row_end(text, area.width);
        if (row == area.height - 1 && *end && *end != '\n') // the ellipsis shows that it goes on
            canvas_text(rect_row(area, row), align, style,
                        phrase("%.*s", (int)strcspn(text, "\n"), text).text);
        else if (row < area.height)
            put_between(aligned(rect_row(area, row), align, width_between(text, end)), style, text,
                        end);
        text = end + strspn(end, " \n");
    }
    return row;
}

int canvas_paragraph_height(int width, const char *text)
{
    return canvas_paragraph((Rect){.width = width}, ALIGN_LEFT, STYLE_PLAIN, text);
}

void canvas_fill(Rect rect, Style style)
{
    for (int y = 0; y < rect.height; y++)
        for (int x = 0; x < rect.width; x++)
            canvas_character((Point){rect.x + x, rect.y + y}, style, L' ');
}

void canvas_fade(Rect rect)
{
    attr_t faint = theme_attributes(STYLE_FAINT);
    for (int y = 0; y < rect.height; y++)
        mvchgat(rect.y + y, rect.x, rect.width, faint, (short)PAIR_NUMBER(faint), NULL);
}

// 0 at the start, 2 at the end and 1 in between.
static int third_of(int position, int length)
{
    return (position > 0) + (position == length - 1);
}

void canvas_grid(Rect rect, int across, int down, const Lines *strokes, Style style)
{
    int step_x = larger(1, (rect.width - 1) / across);
    int step_y = larger(1, (rect.height - 1) / down);
    for (int y = 0; y < rect.height; y++) {
        bool on_line = y % step_y == 0;
        const char *const *joints = strokes->joints[third_of(y, rect.height)];
        for (int x = 0; x < rect.width; x++) {
            Point point = {rect.x + x, rect.y + y};
            if (x % step_x == 0)
                canvas_put(point, style, on_line ? joints[third_of(x, rect.width)] : strokes->down);
            else if (on_line)
                canvas_put(point, style, strokes->across);
        }
    }
}
