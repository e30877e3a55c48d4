#include "model/analysing.h"

#include "net/refusal.h"
#include "net/response.h"

// The slot stays taken until the refusal comes, since an older daemon searches on.
static void stop_search(const Analysing *analysing)
{
    if (in_flight_has(analysing->requests, SLOT_ANALYSIS))
        in_flight_send_once(analysing->requests, (Request){.kind = WIRE_KIND(STOP_ANALYSIS)});
}

static Request next_request(const Analyses *analyses, const Snapshot *game)
{
    Request request = {.kind = WIRE_KIND(ANALYZE), .game_id = game->id, .ply = game->moves.count};
    if (analyses->wanted == ANALYSIS_FOR_REVIEW) {
        request.is_review = true;
        request.ply = review_next_ply(&analyses->review);
        request.sequel = review_position(&analyses->review, request.ply + 1);
    }
    if (snapshot_is_record(game)) {
        request.rules = game->rules;
        request.moves = &game->moves;
    }
    return request;
}

static void ask_next(const Analysing *analysing)
{
    Analyses *analyses = &analysing->view->analyses;
    if (!analyses_are_pending(analyses) || analyses->awaits_answer)
        return;
    if (in_flight_has(analysing->requests, SLOT_ANALYSIS)) {
        stop_search(analysing); // a new connection was given the unwanted question again
        return;
    }
    in_flight_send(analysing->requests, SLOT_ANALYSIS,
                   next_request(analyses, &analysing->view->game));
    analyses->awaits_answer = true;
}

void analysing_start(const Analysing *analysing, Verb verb)
{
    Analyses *analyses = &analysing->view->analyses;
    if (verb == VERB_HINT)
        analyses_want_hint(analyses);
    else
        analyses_want_review(analyses, &analysing->view->game);
    if (!analyses_are_pending(analyses)) // the review was made before
        event_queue_add(analysing->events, MODEL_REVIEW, "");
    ask_next(analysing);
}

void analysing_stop(const Analysing *analysing)
{
    analyses_stop(&analysing->view->analyses);
    stop_search(analysing);
}

void analysing_forget(const Analysing *analysing)
{
    analyses_forget(&analysing->view->analyses);
    stop_search(analysing);
}

bool analysing_take_reply(const Analysing *analysing, const SentRequest *sent,
                          const WireResponse *reply)
{
    Analyses *analyses = &analysing->view->analyses;
    if (analyses->awaits_answer && reply->error) {
        analyses_stop(analyses);
        Phrase reason = refusal_explain(reply->error, sent->request.kind, sent->request.game_id);
        event_queue_add(analysing->events, MODEL_REFUSED, reason.text);
    } else if (analyses->awaits_answer) {
        Analysis answer;
        if (!response_read_analysis(&answer, reply->analysis, analysing->view->game.rules))
            return false;
        bool is_hint = analyses_take(analyses, &answer) == ANALYSIS_FOR_HINT;
        event_queue_add(analysing->events, is_hint ? MODEL_HINT : MODEL_REVIEW, "");
    }
    ask_next(analysing);
    return true;
}
