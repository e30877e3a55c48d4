// The verbs of the followed game. Without a game, they are offered as in one against the computer.
#include "records/last_choices.h"
#include "verbs/verbs.h"

static const Snapshot *game_of(const Client *client)
{
    return &client->view->game;
}

static bool is_seated(const Client *client)
{
    return game_of(client)->phase == PHASE_NO_GAME || game_of(client)->you != MARK_NONE;
}

// Against the computer or at one keyboard, where a hint or an undo wrongs nobody.
static bool is_alone(const Client *client)
{
    return is_seated(client) && !snapshot_has_opponents(game_of(client));
}

static bool has_opponent(const Client *client)
{
    return is_seated(client) && snapshot_has_opponents(game_of(client));
}

static bool is_offered(const Client *client, Offer offer)
{
    return snapshot_opponents_offer(game_of(client)) == offer;
}

static bool can_agree_on(const Client *client, Offer offer)
{
    return game_of(client)->can_offer[offer] || is_offered(client, offer);
}

// Hint, undo and takeback

static Availability can_hint(const Client *client)
{
    return availability(is_alone(client), snapshot_is_my_turn(game_of(client)));
}

static void hint(Client *client)
{
    if (!snapshot_is_my_turn(game_of(client)))
        client_refuse(client, _("It is not your turn."));
    else if (!model_is_busy(client->model))
        study_hint(client->study, game_of(client));
}

static Availability can_undo(const Client *client)
{
    return availability(is_alone(client), game_of(client)->can_undo);
}

static Availability can_take_back(const Client *client)
{
    return availability(has_opponent(client), can_agree_on(client, OFFER_TAKEBACK));
}

static bool is_asked_for_takeback(const Client *client)
{
    return is_offered(client, OFFER_TAKEBACK);
}

static void take_back(Client *client)
{
    if (snapshot_has_opponents(game_of(client)))
        model_offer(client->model, OFFER_TAKEBACK);
    else // there is nobody to ask
        model_undo(client->model);
}

// Unlike the word, its button never allows the opponent's request.
static Availability can_ask_to_undo(const Client *client)
{
    return availability(has_opponent(client),
                        can_agree_on(client, OFFER_TAKEBACK) && !is_asked_for_takeback(client));
}

static void ask_to_undo(Client *client)
{
    if (is_asked_for_takeback(client))
        client_refuse(client, _("Answer first."));
    else
        take_back(client);
}

// Ending a round

// The computer agrees only when nobody can win.
static Availability can_draw(const Client *client)
{
    const Snapshot *game = game_of(client);
    bool has_people = game->phase != PHASE_NO_GAME && !snapshot_has_computer(game);
    return availability(is_seated(client) && has_people, can_agree_on(client, OFFER_DRAW));
}

static Availability is_dead(const Client *client)
{
    const Snapshot *game = game_of(client);
    return availability(is_seated(client) && game->dead_position && snapshot_has_computer(game),
                        true);
}

static bool is_draw_at_hand(const Client *client)
{
    return game_of(client)->dead_position || is_offered(client, OFFER_DRAW);
}

static const char *draw_label(const Client *client)
{
    return game_of(client)->together || game_of(client)->dead_position ? _("Agree a draw") : NULL;
}

// At one keyboard nobody else is asked, so a slip of the finger would end the round.
static const char *draw_question(const Client *client)
{
    const Snapshot *game = game_of(client);
    return game->together && !game->dead_position ? _("Do you both agree to a draw?") : NULL;
}

static const char *draw_key_question(const Client *client)
{
    return is_draw_at_hand(client) ? _("Agree to a draw?") : _("Offer a draw?");
}

static void draw(Client *client)
{
    model_offer(client->model, OFFER_DRAW);
}

static bool has_offer(const Client *client)
{
    return !is_offered(client, OFFER_NONE);
}

static Availability can_answer(const Client *client)
{
    return availability(has_opponent(client), has_offer(client));
}

static void accept_offer(Client *client)
{
    if (has_offer(client))
        model_offer(client->model, snapshot_opponents_offer(game_of(client)));
    else
        client_refuse(client, _("There is no offer to answer."));
}

static void decline(Client *client)
{
    if (has_offer(client))
        model_decline(client->model);
    else
        client_refuse(client, _("There is no offer to answer."));
}

static Availability can_claim(const Client *client)
{
    const Snapshot *game = game_of(client);
    const Countdowns *now = &client->view->countdowns;
    bool stays_away = snapshot_absentee(game) != MARK_NONE && now->claim_seconds == 0;
    bool stalls = now->stall == STALL_CLAIMABLE && !snapshot_is_my_turn(game);
    return availability(has_opponent(client),
                        game->phase == PHASE_PLAYING && (stays_away || stalls));
}

static const char *claim_label(const Client *client)
{
    const Snapshot *game = game_of(client);
    if (game->can_abort)
        return _("Abort now");
    return game->players[game->you].cannot_win ? _("Claim draw") : NULL;
}

static void claim(Client *client)
{
    model_claim(client->model);
}

static Availability can_resign(const Client *client)
{
    return availability(is_seated(client), game_of(client)->phase == PHASE_PLAYING);
}

static const char *resign_question(const Client *client)
{
    (void)client;
    return _("Resign this round?");
}

static void resign(Client *client)
{
    model_resign(client->model);
}

// Another round

static Availability can_rematch(const Client *client)
{
    return availability(game_of(client)->you != MARK_NONE, can_agree_on(client, OFFER_REMATCH));
}

static bool is_offered_rematch(const Client *client)
{
    return is_offered(client, OFFER_REMATCH);
}

static void rematch(Client *client)
{
    model_rematch(client->model);
}

static Availability can_change_level(const Client *client)
{
    const Snapshot *game = game_of(client);
    return availability(game->you != MARK_NONE && snapshot_has_computer(game),
                        game->phase == PHASE_OVER);
}

static void change_level(Client *client)
{
    const Snapshot *game = game_of(client);
    Level level = (Level)client->argument;
    if (can_change_level(client) != AVAILABLE_NOW) {
        client_refuse(client, _("The level can be changed after a round against the computer."));
    } else if (level == 0) {
        client_refuse(client, _("Type level and a number from 1 to 12."));
    } else {
        Setup setup = {.first = game->you == MARK_X ? FIRST_OPPONENT : FIRST_ME, // as in a rematch
                       .level = level,
                       .rules = game->rules,
                       .seed = client->setup.seed,
                       .opening = game->moves,
                       .fair_opening = game->fair_opening,
                       .is_trial = client->study->bookmark.is_set};
        setup.opening.count = game->fair_opening ? 0 : game->opening_count;
        model_start(client->model, &setup, NO_CELL);
    }
}

static Availability has_suggested_level(const Client *client)
{
    return availability(model_suggested_level(client->model) != LEVEL_UNKNOWN, true);
}

static const char *suggestion_label(const Client *client)
{
    return game_of(client)->winner == game_of(client)->you ? NULL : _("Level down");
}

static void play_suggested_level(Client *client)
{
    client->setup.level = model_suggested_level(client->model);
    last_choices_write((LastChoices){game_of(client)->rules, client->setup.level});
    client->argument = (int)client->setup.level;
    change_level(client);
}

// The order keeps Undo in its place when the round ends.
const Verb GAME_VERBS[] = {
    {IN_ROUND | AFTER_ROUND, accept_offer, can_answer, .words = "accept 接受",
     .help = N_("accept an offer"), .key = 'Y', .label = N_("Yes"), .is_prompt = true,
     .answers_offer = has_offer},
    {IN_ROUND | AFTER_ROUND, decline, can_answer, .typed_contexts = IN_REVIEW,
     .words = "decline 拒绝", .help = N_("refuse an offer; moving does too"), .key = 'N',
     .label = N_("No"), .is_prompt = true, .answers_offer = has_offer},
    {IN_ROUND, hint, can_hint, .words = "hint 提示", .help = N_("suggest a move"), .key = 'H',
     .label = N_("Hint"),
     .refusal = N_("There are no hints between people. Review the round when it is over.")},
    {AFTER_ROUND, rematch, can_rematch, .typed_contexts = IN_GAME | IN_REVIEW,
     .words = "again rematch 再来", .help = N_("play again"), .key = 'G', .label = N_("Play again"),
     .answers_offer = is_offered_rematch,
     .refusal = N_("There is no finished round to play again.")},
    {IN_ROUND | AFTER_ROUND, take_back, can_undo, .words = "undo u 悔棋",
     .help = N_("take back your last move"), .key = 'U', .label = N_("Undo"),
     .refusal = N_("Nothing to undo without your opponent's consent: ask for a takeback.")},
    {IN_ROUND, take_back, can_take_back, .typed_contexts = AFTER_ROUND,
     .words = "takeback 请求悔棋", .help = N_("ask to take back your last move, or allow it"),
     .answers_offer = is_asked_for_takeback},
    {IN_ROUND, ask_to_undo, can_ask_to_undo, .help = N_("ask to take back your last move"),
     .key = 'U', .label = N_("Ask to undo")},
    {IN_ROUND, draw, can_draw, .words = "draw 和棋", .help = N_("offer a draw, or accept one"),
     .key = 'D', .label = N_("Offer a draw"), .relabel = draw_label, .question = draw_question,
     .caps_lock_question = draw_key_question, .answers_offer = is_draw_at_hand,
     .refusal = N_("The computer agrees to a draw only when nobody can make a line any more.")},
    {IN_ROUND, draw, is_dead, .words = "draw 和棋", .help = N_("end the round as a draw"),
     .key = 'D', .label = N_("Agree a draw"), .is_prompt = true},
    {IN_ROUND, claim, can_claim, .words = "claim 判胜",
     .help = N_("end the round if a person stays away, or stalls"), .key = 'W',
     .label = N_("Claim win"), .relabel = claim_label, .is_prompt = true,
     .refusal = N_("The win can be claimed only from a person at another terminal.")},
    {IN_ROUND, resign, can_resign, .typed_contexts = AWAITING_OPPONENT, .words = "resign 认输",
     .help = N_("give up this round"), .key = 'R', .label = N_("Resign"),
     .question = resign_question},
    {AFTER_ROUND, play_suggested_level, has_suggested_level, .key = 'L', .label = N_("Level up"),
     .relabel = suggestion_label, .is_prompt = true},
    {AFTER_ROUND, change_level, can_change_level, .typed_contexts = IN_GAME | IN_REVIEW,
     .words = "level 难度", .argument = ARGUMENT_LEVEL,
     .help = N_("after a round, play level N, from 1 to 12")},
    {0},
};
