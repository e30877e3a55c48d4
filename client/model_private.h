// What the model's three files share; no mode includes this.
//
//   model.c          its life, the link, and the way of requests out and of events up
//   model_game.c     entering, playing and leaving a game
//   model_queries.c  hints, reviews, the list and the status
#pragma once

#include "entrance.h"
#include "link.h"
#include "model.h"
#include "seats.h"

enum { MAX_QUEUED_EVENTS = 8 };

// At most one request of each purpose is open. A new connection gets them in this order.
typedef enum { FOR_RETURN, FOR_ACTION, FOR_ANALYSIS, FOR_LIST, PURPOSE_COUNT } Purpose;

typedef struct {
    Request request;
    int times_sent;
} Call;

struct Model {
    const Options *options;
    ModelView view;
    Link *link;
    Call calls[PURPOSE_COUNT];
    uint32_t last_id;
    bool failed;

    ModelListener *listener;
    void *context;
    struct event *delivery;
    int queued_count;
    struct {
        ModelEvent event;
        Phrase message;
    } queued[MAX_QUEUED_EVENTS];

    bool running_command; // a refusal ends the program
    Entrance entrance;
    int first_move;
    Seat seat;
    bool wants_rematch;
    int64_t claim_at_ms;

    bool wants_hint;
    bool analysis_outdated; // the position changed after it was asked for
    Snapshot *listed;
    Snapshot *gathered; // the pages so far of the next list
    int gathered_count;
    char version[NAME_MAX_SIZE];
};

void model_ask(Model *model, Purpose purpose, Request request);
bool model_is_asking(const Model *model, Purpose purpose);
void model_open_link(Model *model, const Address *address);
void model_tell(Model *model, ModelEvent event, const char *message);
void model_fail(Model *model, int exit_status, const char *message);
void model_fail_on_nonsense(Model *model);
void model_refuse(Model *model, const Request *request, const WireError *error);

void model_resume(Model *model);
bool model_try_elsewhere(Model *model, const char *reason);
void model_return_to_game(Model *model);
void model_take_update(Model *model, const WireGame *wire);
void model_take_return(Model *model, const Call *call, const WireResponse *response);
void model_take_action(Model *model, const Call *call, const WireResponse *response);
Phrase model_how_to_resume(const Model *model);

void model_forget_analyses(Model *model);
void model_take_analysis(Model *model, const Call *call, const WireResponse *response);
void model_take_list(Model *model, const Call *call, const WireResponse *response);
void model_take_status(Model *model, const WireStatus *status);
