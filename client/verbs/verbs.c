#include "verbs/verbs.h"

const Verb *verb_at(const Client *client, int index)
{
    const Verb *own = client->handlers->verbs;
    const Verb *tables[] = {GAME_VERBS, REVIEW_VERBS, PUZZLE_VERBS, QUESTION_VERBS, own, NULL};
    for (const Verb **table = tables; *table; table++)
        for (const Verb *verb = *table; verb->run; verb++)
            if (index-- == 0)
                return verb;
    return NULL;
}

static bool is_in_context(const Client *client, const Verb *verb)
{
    return (verb->contexts | verb->typed_contexts) & client_context(client);
}

static int rank_of(const Client *client, const Verb *verb)
{
    return is_in_context(client, verb) ? 1 + (verb_availability(client, verb) != AVAILABLE_NEVER)
                                       : 0;
}

const Verb *verb_read(const Client *client, const char *line, int *argument)
{
    const Verb *found = NULL;
    const Verb *verb;
    for (int i = 0; (verb = verb_at(client, i)); i++)
        if (verb->words && (!found || rank_of(client, verb) > rank_of(client, found)) &&
            typing_read_verb(line, verb->words, verb->argument, client_rules(client), argument))
            found = verb;
    return found;
}

static const char *word_for_answer(const Client *client, bool is_yes)
{
    const Puzzles *puzzles = &client->study->puzzles;
    if (client_context(client) != IN_PUZZLE)
        return is_yes && client->view->game.phase == PHASE_OVER ? "again" : "";
    if (puzzles->stage == PUZZLE_FAILED)
        return is_yes ? "try" : "solution";
    if (!is_yes || !puzzles_are_between(puzzles))
        return "";
    return puzzles_have_finished_course(puzzles) ? "master" : "next";
}

const Verb *verb_for_answer(const Client *client, TypedKind answer)
{
    int argument;
    return verb_read(client, word_for_answer(client, answer == TYPED_YES), &argument);
}

Availability verb_availability(const Client *client, const Verb *verb)
{
    return verb->available ? verb->available(client) : AVAILABLE_NOW;
}

bool verb_is_available(const Client *client, const char *word)
{
    int argument;
    const Verb *verb = verb_read(client, word, &argument);
    return verb && is_in_context(client, verb) && verb_availability(client, verb) == AVAILABLE_NOW;
}

const char *verb_question(const Client *client, const Verb *verb)
{
    bool asks = verb->question && is_in_context(client, verb) &&
                verb_availability(client, verb) == AVAILABLE_NOW;
    return asks ? verb->question(client) : NULL;
}

bool verbs_open_round(Client *client)
{
    const Snapshot *round = client_round(client);
    if (round->phase != PHASE_OVER)
        return !client_refuse(client, _("A review comes after the round."));
    if (round->moves.count == round->set_up_count)
        return !client_refuse(client, _("There are no moves to review."));
    if (client_context(client) != IN_REVIEW)
        study_open(client->study, round);
    return true;
}

void verb_run(Client *client, const Verb *verb, int argument)
{
    Context context = client_context(client);
    bool opens_review = verb->contexts == IN_REVIEW && context & IN_GAME;
    bool is_watching = context & IN_GAME && client->view->game.you == MARK_NONE;
    bool is_after_round = context == AFTER_ROUND ||
                          (context == IN_REVIEW && client->study->round.ending != ENDING_NONE &&
                           !study_board_in_variation(&client->study->board));
    client->argument = argument;
    if (opens_review && !verbs_open_round(client))
        return;
    if (!is_in_context(client, verb))
        client_refuse(client,
                      is_after_round ? _("The round is over.") : _("That cannot be done now."));
    else if (verb->refusal && verb_availability(client, verb) == AVAILABLE_NEVER)
        client_refuse(client,
                      is_watching ? _("You are only watching this game.") : _(verb->refusal));
    else
        verb->run(client);
}

void verb_run_word(Client *client, const char *word)
{
    int argument = 0;
    const Verb *verb = verb_read(client, word, &argument);
    if (verb)
        verb_run(client, verb, argument);
}
