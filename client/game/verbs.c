#include "game/verbs.h"

static Availability available(bool ever, bool now)
{
    if (!ever)
        return AVAILABLE_NEVER;
    return now ? AVAILABLE_NOW : AVAILABLE_LATER;
}

static bool is_seated(const Snapshot *game)
{
    return game->phase == PHASE_NO_GAME || (game->you != MARK_NONE && !snapshot_is_record(game));
}

// Against the computer or at one keyboard, where a hint or an undo wrongs nobody.
static bool is_alone(const Snapshot *game)
{
    return is_seated(game) && !snapshot_has_opponents(game);
}

static Availability can_move(const Snapshot *game, const Countdowns *now)
{
    (void)now;
    return available(is_seated(game), snapshot_is_my_turn(game));
}

static Availability can_hint(const Snapshot *game, const Countdowns *now)
{
    (void)now;
    return available(is_alone(game), snapshot_is_my_turn(game));
}

static const char *object_to_hint(const Snapshot *game)
{
    if (game->phase == PHASE_OVER)
        return _("The round is over.");
    return game->players[game->to_move].level != LEVEL_PERSON ? _("It is not your turn.") : NULL;
}

static Availability can_undo(const Snapshot *game, const Countdowns *now)
{
    (void)now;
    return available(is_alone(game), game->can_undo);
}

static const char *object_to_undo(const Snapshot *game)
{
    return is_seated(game) && snapshot_has_opponents(game)
               ? _("Nothing to undo without your opponent's consent: ask for a takeback.")
               : NULL;
}

static bool is_open(const Snapshot *game, Offer offer)
{
    return game->can_offer[offer] || snapshot_opponents_offer(game) == offer;
}

static Availability can_take_back(const Snapshot *game, const Countdowns *now)
{
    (void)now;
    return available(is_seated(game) && !is_alone(game), is_open(game, OFFER_TAKEBACK));
}

static bool is_asked_for_takeback(const Snapshot *game)
{
    return snapshot_opponents_offer(game) == OFFER_TAKEBACK;
}

static const char *takeback_label(const Snapshot *game)
{
    return is_asked_for_takeback(game) ? _("Allow takeback") : NULL;
}

// The computer agrees only when nobody can win.
static Availability can_draw(const Snapshot *game, const Countdowns *now)
{
    (void)now;
    bool has_people = game->phase != PHASE_NO_GAME && !snapshot_has_computer(game);
    return available(is_seated(game) && (has_people || game->dead_position),
                     is_open(game, OFFER_DRAW));
}

static bool is_draw_at_hand(const Snapshot *game)
{
    return game->dead_position || snapshot_opponents_offer(game) == OFFER_DRAW;
}

static const char *draw_label(const Snapshot *game)
{
    if (game->dead_position || game->together)
        return _("End in a draw");
    return is_draw_at_hand(game) ? _("Accept the draw") : NULL;
}

// At one keyboard nobody else is asked, so a slip of the finger would end the round.
static bool is_draw_immediate(const Snapshot *game)
{
    return game->together && !game->dead_position;
}

static const char *object_to_draw(const Snapshot *game)
{
    return game->phase == PHASE_PLAYING && snapshot_has_computer(game) && !game->dead_position
               ? _("The computer agrees to a draw only when nobody can make a line any more.")
               : NULL;
}

static const char *object_to_decline(const Snapshot *game)
{
    return snapshot_opponents_offer(game) == OFFER_NONE ? _("There is no offer to decline.") : NULL;
}

static Availability can_decline(const Snapshot *game, const Countdowns *now)
{
    (void)now;
    return available(is_seated(game) && !is_alone(game), !object_to_decline(game));
}

static Availability can_claim(const Snapshot *game, const Countdowns *now)
{
    bool stays_away = snapshot_absentee(game) != MARK_NONE && now->claim_seconds == 0;
    bool stalls = now->stall == STALL_CLAIMABLE && !snapshot_is_my_turn(game);
    return available(is_seated(game) && !is_alone(game),
                     game->phase == PHASE_PLAYING && (stays_away || stalls));
}

static const char *object_to_claim(const Snapshot *game)
{
    return game->together || snapshot_has_computer(game)
               ? _("The win can be claimed only from a person at another terminal.")
               : NULL;
}

static Availability can_resign(const Snapshot *game, const Countdowns *now)
{
    (void)now;
    return available(is_seated(game), game->phase == PHASE_PLAYING);
}

static Availability can_rematch(const Snapshot *game, const Countdowns *now)
{
    (void)now;
    bool has_no_future = snapshot_is_withdrawn(game) || snapshot_is_last_round(game);
    return available(is_seated(game) && !has_no_future,
                     game->phase == PHASE_OVER && snapshot_own_offer(game) == OFFER_NONE);
}

static bool is_offered_rematch(const Snapshot *game)
{
    return snapshot_opponents_offer(game) == OFFER_REMATCH;
}

static const char *rematch_label(const Snapshot *game)
{
    if (is_offered_rematch(game))
        return _("Accept rematch");
    return snapshot_own_offer(game) == OFFER_REMATCH ? _("Rematch offered") : NULL;
}

static const char *object_to_review(const Snapshot *game)
{
    if (game->phase != PHASE_OVER)
        return _("A review comes after the round.");
    return game->moves.count == 0 ? _("There are no moves to review.") : NULL;
}

static Availability can_review(const Snapshot *game, const Countdowns *now)
{
    (void)now;
    return available(game->phase != PHASE_OVER || game->moves.count > 0, !object_to_review(game));
}

// The analysis board and the puzzles offer these themselves.
static Availability not_in_play(const Snapshot *game, const Countdowns *now)
{
    (void)game, (void)now;
    return AVAILABLE_NEVER;
}

static Availability can_change_level(const Snapshot *game, const Countdowns *now)
{
    return snapshot_has_computer(game) ? can_rematch(game, now) : AVAILABLE_NEVER;
}

static Availability can_read_clock(const Snapshot *game, const Countdowns *now)
{
    (void)now;
    return available(snapshot_has_clock(game), true);
}

static const VerbInfo VERBS[VERB_COUNT] = {
    [VERB_MOVE] = {.available = can_move,
                   .request = WIRE_KIND(MOVE),
                   .not_allowed = N_("Nobody has joined yet.")},
    [VERB_HINT] = {.words = {"hint", "提示"},
                   .usage = N_("hint"),
                   .help = N_("suggest a move"),
                   .label = N_("Hint"),
                   .key = 't',
                   .alias = 'i',
                   .stays_in = PHASE_PLAYING,
                   .available = can_hint,
                   .objection = object_to_hint,
                   .request = WIRE_KIND(ANALYZE),
                   .not_allowed =
                       N_("There are no hints between people. Review the round when it is over.")},
    [VERB_UNDO] = {.words = {"undo", "u", "悔棋"},
                   .usage = N_("undo"),
                   .help = N_("take back your last move"),
                   .label = N_("Undo"),
                   .key = 'u',
                   .stays_in = PHASE_PLAYING,
                   .available = can_undo,
                   .objection = object_to_undo,
                   .request = WIRE_KIND(UNDO),
                   .not_allowed = N_("Nothing to undo: there is no move that can be taken back.")},
    [VERB_TAKEBACK] = {.words = {"takeback", "请求悔棋"},
                       .usage = N_("takeback"),
                       .help = N_("ask to take back your last move, or allow it"),
                       .label = N_("Take back"),
                       .key = 'u',
                       .stays_in = PHASE_PLAYING,
                       .relabel = takeback_label,
                       .stands_out = is_asked_for_takeback,
                       .available = can_take_back,
                       .request = WIRE_KIND(OFFER),
                       .offer = OFFER_TAKEBACK,
                       .not_allowed = N_("You have no move to take back now.")},
    [VERB_DRAW] = {.words = {"draw", "和棋"},
                   .usage = N_("draw "), // the verdict "draw" has another translation
                   .help = N_("offer a draw, or accept one"),
                   .label = N_("Offer a draw"),
                   .key = '=',
                   .question = N_("Do you both agree to a draw?"),
                   .needs_question = is_draw_immediate,
                   .stays_in = PHASE_PLAYING,
                   .relabel = draw_label,
                   .stands_out = is_draw_at_hand,
                   .available = can_draw,
                   .objection = object_to_draw,
                   .request = WIRE_KIND(OFFER),
                   .offer = OFFER_DRAW,
                   .not_allowed = N_("A draw cannot be offered now.")},
    [VERB_DECLINE] = {.words = {"decline", "拒绝"},
                      .usage = N_("decline"),
                      .help = N_("refuse an offer; moving does too"),
                      .label = N_("Decline"),
                      .key = '/',
                      .available = can_decline,
                      .objection = object_to_decline,
                      .request = WIRE_KIND(OFFER)},
    [VERB_CLAIM] = {.words = {"claim", "判胜"},
                    .usage = N_("claim"),
                    .help = N_("win against a person who stays away, or stalls"),
                    .label = N_("Claim the win"),
                    .key = 'w',
                    .alias = 'c',
                    .stands_out = snapshot_has_opponents,
                    .available = can_claim,
                    .objection = object_to_claim,
                    .request = WIRE_KIND(CLAIM),
                    .not_allowed = N_("You can claim the win only when your opponent has been away "
                                      "long enough, or has stalled.")},
    [VERB_RESIGN] = {.words = {"resign", "认输"},
                     .usage = N_("resign"),
                     .help = N_("give up this round"),
                     .label = N_("Resign"),
                     .key = 'x',
                     .alias = 'r',
                     .question = N_("Resign this round?"),
                     .stays_in = PHASE_PLAYING,
                     .available = can_resign,
                     .request = WIRE_KIND(RESIGN)},
    [VERB_REMATCH] = {.words = {"again", "rematch"},
                      .help = N_("play again"),
                      .label = N_("Play again"),
                      .key = 'y',
                      .alias = 'n',
                      .stays_in = PHASE_OVER,
                      .relabel = rematch_label,
                      .stands_out = is_offered_rematch,
                      .available = can_rematch,
                      .request = WIRE_KIND(REMATCH),
                      .offer = OFFER_REMATCH,
                      .not_allowed = N_("There is no finished round to play again.")},
    [VERB_REVIEW] = {.words = {"review", "复盘"},
                     .usage = N_("review"),
                     .help = N_("go through a finished round"),
                     .label = N_("Review"),
                     .key = 'v',
                     .stays_in = PHASE_OVER,
                     .available = can_review,
                     .objection = object_to_review,
                     .request = WIRE_KIND(ANALYZE)},
    [VERB_SHOW] = {.words = {"show", "查看"},
                   .argument = ARGUMENT_MOVE_NUMBER,
                   .usage = N_("show N"),
                   .help = N_("after a round, see its move N"),
                   .available = can_review},
    [VERB_TRY] = {.words = {"try", "重下"},
                  .argument = ARGUMENT_MOVE_NUMBER,
                  .usage = N_("try N"),
                  .help = N_("play the computer from before that move"),
                  .key = '!',
                  .alias = 't',
                  .available = can_review},
    [VERB_NEXT] = {.words = {"next", "下一个"},
                   .usage = N_("next "), // the key bar's "next" has another translation
                   .help = N_("step forward one move"),
                   .key = '>',
                   .alias = 'l',
                   .available = not_in_play},
    [VERB_PREVIOUS] = {.words = {"back", "后退"},
                       .usage = N_("back"),
                       .help = N_("step back one move"),
                       .key = '<',
                       .alias = 'h',
                       .available = not_in_play},
    [VERB_RETURN] = {.words = {"return", "返回"},
                     .usage = N_("return"),
                     .help = N_("leave the variation"),
                     .available = not_in_play},
    [VERB_MISTAKE] = {.words = {"mistake", "失误"},
                      .usage = N_("mistake"),
                      .help = N_("go to the next mistake"),
                      .key = ':',
                      .alias = 'm',
                      .available = not_in_play},
    [VERB_SOLUTION] = {.words = {"solution", "答案"},
                       .usage = N_("solution"),
                       .help = N_("show the win, or the line of each best move"),
                       .key = '*',
                       .alias = 'w',
                       .available = not_in_play},
    [VERB_NUMBERS] = {.help = N_("show or hide the move numbers"),
                      .key = '#',
                      .available = not_in_play},
    [VERB_ANALYZE] = {.words = {"analyze", "analyse", "分析"},
                      .usage = N_("analyze"),
                      .help = N_("name the three best moves"),
                      .key = '@',
                      .available = not_in_play},
    [VERB_PRACTICE] = {.words = {"practice", "practise", "练习"},
                       .usage = N_("practice"),
                       .help = N_("solve the round's mistakes as puzzles"),
                       .key = '%',
                       .available = not_in_play},
    [VERB_LEVEL] = {.words = {"level", "难度"},
                    .argument = ARGUMENT_LEVEL,
                    .usage = N_("level N"),
                    .help = N_("after a round, play level N, from 1 to 12"),
                    .available = can_change_level},
    [VERB_CLOCK] = {.words = {"clock", "time", "时间"},
                    .usage = N_("clock"),
                    .help = N_("show the time that is left"),
                    .available = can_read_clock},
    [VERB_BOARD] = {.words = {"board", "棋盘"},
                    .usage = N_("board"),
                    .help = N_("show the board again")},
    [VERB_MOVES] = {.words = {"moves", "棋谱"},
                    .usage = N_("moves"),
                    .help = N_("list the moves of this round")},
    [VERB_SCORE] = {.words = {"score", "比分"}, .usage = N_("score"), .help = N_("tell the score")},
    [VERB_ROW] = {.words = {"row", "行"},
                  .argument = ARGUMENT_ROW,
                  .usage = N_("row 2"),
                  .help = N_("tell what is in that row")},
    [VERB_COLUMN] = {.words = {"column", "col", "列"},
                     .argument = ARGUMENT_COLUMN,
                     .usage = N_("column b"),
                     .help = N_("tell what is in that column")},
    [VERB_LINES] = {.words = {"lines", "四线"},
                    .argument = ARGUMENT_CELL,
                    .usage = N_("lines b2"),
                    .help = N_("tell what is on the four lines through that cell")},
    [VERB_WHERE] = {.words = {"where", "位置"},
                    .argument = ARGUMENT_SIDE,
                    .usage = N_("where x"),
                    .help = N_("tell where X has played, or O")},
    [VERB_HELP] = {.words = {"help", "?", "帮助"}, .key = '?'},
    [VERB_QUIT] = {.words = {"quit", "q", "exit", "退出"},
                   .usage = N_("quit, q"),
                   .help = N_("leave; an unfinished game can be resumed"),
                   .key = 'q',
                   .alias = 'z'},
};

const VerbInfo *verb_info(Verb verb)
{
    return &VERBS[verb];
}

Availability verb_availability(Verb verb, const Snapshot *game, const Countdowns *now)
{
    return VERBS[verb].available ? VERBS[verb].available(game, now) : AVAILABLE_NOW;
}

const char *verb_label(Verb verb, const Snapshot *game)
{
    const char *label = VERBS[verb].relabel ? VERBS[verb].relabel(game) : NULL;
    return label ? label : _(VERBS[verb].label);
}

const char *verb_question(Verb verb, const Snapshot *game)
{
    const VerbInfo *info = &VERBS[verb];
    bool asks = info->question && (!info->needs_question || info->needs_question(game));
    return asks ? _(info->question) : NULL;
}

const char *verb_objection(Verb verb, const Snapshot *game)
{
    if (snapshot_is_record(game) && verb != VERB_REVIEW)
        return _("The round is over.");
    return VERBS[verb].objection ? VERBS[verb].objection(game) : NULL;
}
