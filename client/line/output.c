#include "line/output.h"

#include <stdio.h>

void output_end_prompt(Output *output)
{
    if (output->prompted && output->interactive)
        putchar('\n');
    output->prompted = false;
}

void output_line(Output *output, const char *text)
{
    if (!*text)
        return;
    output_end_prompt(output);
    puts(text);
}

void output_gap(Output *output)
{
    output_end_prompt(output);
    putchar('\n');
}

void output_prompt(Output *output, const char *text)
{
    if (!output->prompted)
        printf("%s%c", text, output->interactive ? ' ' : '\n');
    output->prompted = true;
}
