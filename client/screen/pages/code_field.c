#include "screen/pages/code_field.h"

#include <string.h>

void code_field_add(CodeField *field, int character)
{
    size_t length = strlen(field->text);
    if (character >= 'a' && character <= 'z')
        character += 'A' - 'a';
    if (character == ' ' || character == '-') {
        if (length == 0 || field->text[length - 1] == '-')
            return;
        character = '-';
    } else if ((character < 'A' || character > 'Z') && (character < '0' || character > '9')) {
        return;
    }
    if (length == CODE_FIELD_LENGTH)
        return;
    field->text[length] = (char)character;
    field->text[length + 1] = '\0';
}

void code_field_erase_last(CodeField *field)
{
    if (*field->text)
        field->text[strlen(field->text) - 1] = '\0';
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

void code_field_paste(CodeField *field, const char *text)
{
    const char *argument = argument_of("join ", text);
    if (!argument)
        argument = argument_of("watch ", text);
    *field = (CodeField){0};
    for (text = argument ? argument : text; *text && !(argument && *text == ' '); text++)
        code_field_add(field, *text);
    if (*field->text && field->text[strlen(field->text) - 1] == '-')
        code_field_erase_last(field);
}
