#include "line/line_state.h"

#include <stdio.h>
#include <unistd.h>

void mode_say(LineMode *mode, const char *text)
{
    output_line(&mode->output, text);
}

void mode_warn(LineMode *mode, const char *text)
{
    if (!*text)
        return;
    output_end_prompt(&mode->output);
    fflush(stdout);
    fprintf(stderr, "%s\n", text);
}

void mode_finish(LineMode *mode, int exit_status)
{
    // A read or a write may find the terminal gone before SIGHUP says so.
    if (ferror(stdout) || (mode->from_terminal && !isatty(STDIN_FILENO)))
        model_note_hangup(mode->model);
    output_end_prompt(&mode->output);
    mode_say(mode, model_leave(mode->model).text);
    mode->finished = true;
    mode->exit_status = exit_status;
}

bool mode_ends_with_review(const LineMode *mode)
{
    return snapshot_is_record(&mode->view->game) &&
           (!mode->output.interactive || mode->options->json);
}
