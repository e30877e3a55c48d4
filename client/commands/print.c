#include "commands/print.h"

#include "commands/records.h"
#include "commands/report.h"
#include "commands/study.h"
#include "session/model.h"

#include <event2/event.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const Options *options;
    Model *model;
    ListReport report;
    bool is_finished;
    int status;
} Printer;

static void on_model(void *context, ModelEvent event)
{
    Printer *printer = context;
    const ModelView *view = model_view(printer->model);
    bool json = printer->options->json;
    if (printer->is_finished)
        return;
    if (*view->message.text)
        fprintf(stderr, "%s\n", view->message.text);
    printer->is_finished = event != MODEL_LINK && event != MODEL_NOTICE;
    printer->status = view->exit_status;
    if (event == MODEL_LIST) {
        printer->status = report_games(&printer->report, &view->list, json);
        printer->is_finished = printer->status != EXIT_SUCCESS || !view->list.more;
    } else if (event == MODEL_REMOVED) {
        puts(phrase(_("Removed game %llu."), (unsigned long long)printer->options->game_id).text);
    } else if (event == MODEL_UNFINISHED) {
        printer->status = history_print(&view->unfinished, json);
    } else if (event == MODEL_STATUS) {
        printer->status = report_status(view->status, json);
    }
}

int print_run(const Options *options, struct event_base *base)
{
    Command command = options->command;
    if (command == COMMAND_REVIEW || command == COMMAND_ANALYZE || command == COMMAND_PRACTICE)
        return study_print_json(options, base);
    Printer printer = {.options = options};
    printer.model = model_new(options, base, on_model, &printer);
    if (printer.model)
        model_run_command(printer.model);
    while (printer.model && !printer.is_finished && event_base_loop(base, EVLOOP_ONCE) == 0)
        continue;
    model_free(printer.model);
    return printer.is_finished ? printer.status : EXIT_FAILURE;
}
