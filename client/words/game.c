#include "words/game.h"

#include "text/invocation.h"

#include <ctype.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

static const Phrase NOTHING = {""};

static Phrase just(const char *text)
{
    return phrase("%s", text);
}

const char *words_title(Rules rules)
{
    enum { SHORTEST_GOMOKU_SIDE = 7 };
    bool is_gomoku = rules.in_a_row == GOMOKU_LINE && rules.width >= SHORTEST_GOMOKU_SIDE &&
                     rules.height >= SHORTEST_GOMOKU_SIDE;
    if (rules.renju)
        return _("Renju");
    return is_gomoku ? _("Gomoku") : _("Tic-tac-toe");
}

const char *words_mark(Mark mark)
{
    static const char *const MARKS[] = {[MARK_NONE] = "", [MARK_X] = "X", [MARK_O] = "O"};
    return MARKS[mark];
}

static bool has_stones;

void words_use_stones(bool shown)
{
    has_stones = shown;
}

bool words_have_stones(Rules rules)
{
    return has_stones && rules_longer_side(rules) > LONGEST_BOXED_SIDE;
}

const char *words_side(Rules rules, Mark mark)
{
    if (mark == MARK_NONE || !words_have_stones(rules))
        return words_mark(mark);
    return mark == MARK_X ? _("Black") : _("White");
}

Phrase words_level(Level level)
{
    static const char *const NAMES[] = {
        [LEVEL_PERSON] = N_("person"),   [LEVEL_EASY] = N_("easy"),
        [LEVEL_CLASSIC] = N_("classic"), [LEVEL_HARD] = N_("hard"),
        [LEVEL_MASTER] = N_("master"),   [LEVEL_UNKNOWN] = N_("another level"),
    };
    return NAMES[level] ? phrase("%s", _(NAMES[level])) : phrase(_("level %d"), (int)level);
}

Phrase words_computer(Level level)
{
    return phrase(_("Computer (%s)"), words_level(level).text);
}

Phrase words_streak(const Snapshot *game, Level suggested)
{
    if (suggested == LEVEL_UNKNOWN)
        return (Phrase){""};
    return phrase(game->winner == game->you ? _("Three wins in a row! Ready for %s?")
                                            : _("Three losses in a row. How about %s?"),
                  words_level(suggested).text);
}

Phrase words_rules(Rules rules)
{
    if (rules.renju)
        return just(_("renju"));
    return phrase(rules.exact ? _("%dx%d, exactly %d in a row") : _("%dx%d, %d in a row"),
                  rules.width, rules.height, rules.in_a_row);
}

Phrase words_board(Rules rules)
{
    if (rules.renju)
        return words_rules(rules);
    if (rules_are_gomoku(rules))
        return just(rules.exact ? _("exact five") : _("gomoku"));
    return phrase("%dx%d", rules.width, rules.height);
}

Phrase words_short_rules(Rules rules)
{
    bool is_usual = rules.in_a_row == rules_default_line(rules) && !rules.exact;
    return is_usual || rules_are_gomoku(rules) ? words_board(rules) : words_rules(rules);
}

const char *words_special_rule(Rules rules)
{
    if (rules.renju)
        return _("The first player needs exactly five, and may not otherwise make an overline, a "
                 "double four or a double three.");
    return rules.exact ? _("A longer line does not win.") : "";
}

Phrase words_clock(Clock clock)
{
    return phrase("%g+%g", clock.base_ms / 60000.0, clock.increment_ms / 1000.0);
}

Phrase words_cell(Rules rules, int cell)
{
    return phrase("%c%d", 'a' + cell % rules.width, cell / rules.width + 1);
}

Phrase words_spoken_cell(Rules rules, int cell)
{
    Phrase name = words_cell(rules, cell);
    return rules_have_digits(rules) ? phrase("%s (%d)", name.text, cell + 1) : name;
}

// Two people at one keyboard are spoken of as to a watcher.
static Mark addressee(const Snapshot *game)
{
    return game->together ? MARK_NONE : game->you;
}

static bool is_me(const Snapshot *game, Mark mark)
{
    return mark != MARK_NONE && mark == addressee(game);
}

Mark words_first_named(const Snapshot *game)
{
    return addressee(game) == MARK_NONE ? MARK_X : game->you;
}

static bool is_computer(const Snapshot *game, Mark mark)
{
    return game->players[mark].level != LEVEL_PERSON;
}

// Whether `name` starts with that word, whatever its case, width, spacing and punctuation. Any
// narrow character beyond ASCII is taken for a look-alike of any ASCII letter.
static bool starts_like(const char *name, const char *word)
{
    while (*word && *name) {
        uint32_t character = text_fold(text_next(&name));
        const char *next = word;
        uint32_t wanted = text_next(&next);
        int width = wcwidth((wchar_t)character);
        bool is_ascii = character <= '~';
        if (character == wanted || (!is_ascii && wanted <= '~' && width == 1))
            word = next;
        else if (is_ascii ? isalnum((int)character) : width > 0)
            return false;
    }
    uint32_t after = *name ? text_fold(text_next(&name)) : ' ';
    return !*word && !iswalpha((wint_t)after);
}

Phrase words_person(const char *name)
{
    static const char *const RESERVED[] = {"you", "computer", "thecomputer", "你", "机器", "电脑"};
    for (size_t i = 0; i < COUNT_OF(RESERVED); i++)
        if (starts_like(name, RESERVED[i]))
            return phrase(_("Player \"%s\""), name);
    return just(name);
}

Phrase words_name(const Snapshot *game, Mark mark)
{
    if (is_me(game, mark))
        return just(_("You"));
    if (is_computer(game, mark))
        return just(_("Computer"));
    const char *name = game->players[mark].name;
    if (!*name && game->together && *game->players[mark_other(mark)].name)
        return just(_("Guest")); // the marks swap with each round, and the score must not
    if (!*name)
        return phrase(words_have_stones(game->rules) ? "%s" : _("Player %s"),
                      words_side(game->rules, mark));
    // Two terminals of one user have the same name.
    bool ambiguous =
        addressee(game) == MARK_NONE && strcmp(name, game->players[mark_other(mark)].name) == 0;
    return ambiguous ? phrase("%s (%s)", words_person(name).text, words_side(game->rules, mark))
                     : words_person(name);
}

Phrase words_player(const Snapshot *game, Mark mark)
{
    const Player *player = &game->players[mark];
    if (!player->seated)
        return just("-");
    if (is_computer(game, mark))
        return words_computer(player->level);
    return *player->name && !is_me(game, mark) ? words_person(player->name)
                                               : words_name(game, mark);
}

Phrase words_arrival(const Snapshot *game, Mark mark)
{
    return phrase(_("%s has joined."), words_player(game, mark).text);
}

Phrase words_move(const Snapshot *game, int ply)
{
    if (ply < 0 || ply >= game->moves.count)
        return NOTHING;
    Mark mark = mark_of_ply(ply);
    Phrase cell = words_spoken_cell(game->rules, game->moves.items[ply]);
    if (is_me(game, mark))
        return phrase(_("You play %s."), cell.text);
    if (is_computer(game, mark))
        return phrase(_("The computer plays %s."), cell.text);
    return phrase(_("%s plays %s."), words_name(game, mark).text, cell.text);
}

static Phrase result(const Snapshot *game)
{
    if (game->ending == ENDING_WITHDRAWN)
        return just(game->aborted ? _("The round was aborted.") : _("The game was withdrawn."));
    if (game->ending == ENDING_NONE)
        return just(_("The record ends here."));
    if (game->winner == MARK_NONE)
        return just(game->ending == ENDING_UNKNOWN ? _("The round is over.") : _("Draw!"));
    if (addressee(game) == MARK_NONE)
        return phrase(_("%s wins!"), words_name(game, game->winner).text);
    return just(game->winner == game->you ? _("You win!") : _("You lose!"));
}

Phrase words_state(const Snapshot *game)
{
    if (game->phase == PHASE_NO_GAME)
        return NOTHING;
    if (game->phase == PHASE_WAITING)
        return just(_("Waiting for someone to join..."));
    if (game->phase == PHASE_OVER)
        return result(game);
    if (snapshot_is_my_turn(game) && game->together)
        return phrase(_("Your turn, %s (%s)."), words_name(game, game->you).text,
                      words_side(game->rules, game->you));
    if (snapshot_is_my_turn(game))
        return just(_("Your turn."));
    if (is_computer(game, game->to_move))
        return just(_("The computer is thinking..."));
    return phrase(_("Waiting for %s to move..."), words_name(game, game->to_move).text);
}

Phrase words_cells(Rules rules, const CellList *cells, const char *separator)
{
    Phrase names = NOTHING;
    for (int i = 0; i < cells->count; i++)
        phrase_add(&names, separator, words_cell(rules, cells->items[i]).text);
    return names;
}

Phrase words_forbidden(Rules rules, const CellList *cells)
{
    return cells->count > 0 ? phrase(_("Forbidden to %s: %s."), words_side(rules, MARK_X),
                                     words_cells(rules, cells, " ").text)
                            : NOTHING;
}

Phrase words_foul(Rules rules, int cell, Foul foul)
{
    static const char *const FOULS[] = {
        [FOUL_NONE] = N_("%s at %s is forbidden."),
        [FOUL_OVERLINE] = N_("%s at %s is forbidden: it makes an overline."),
        [FOUL_DOUBLE_FOUR] = N_("%s at %s is forbidden: it makes a double four."),
        [FOUL_DOUBLE_THREE] = N_("%s at %s is forbidden: it makes a double three."),
    };
    return phrase(_(FOULS[foul]), words_side(rules, MARK_X), words_cell(rules, cell).text);
}

static Phrase forfeit(const Snapshot *game, Mark loser)
{
    Phrase other = words_name(game, is_me(game, loser) ? game->winner : loser);
    if (game->forfeit == FORFEIT_TIME)
        return is_me(game, loser) ? just(_("You ran out of time."))
                                  : phrase(_("%s ran out of time."), other.text);
    if (game->forfeit == FORFEIT_STALLING)
        return phrase(is_me(game, loser) ? _("You took too long to move. %s claimed the win.")
                                         : _("%s took too long to move."),
                      other.text);
    return phrase(is_me(game, loser) ? _("You were away too long. %s claimed the win.")
                                     : _("%s was away too long."),
                  other.text);
}

static Phrase draw_cause(const Snapshot *game)
{
    Mark late = mark_of_ply(game->moves.count);
    switch (game->draw_cause) {
    case DRAW_FULL_BOARD:
        if (rules_have_digits(game->rules) && game->opening_count == 0 && game->you != MARK_NONE &&
            game->players[mark_other(game->you)].level == LEVEL_MASTER)
            return just(_("Well played: nobody can do better than a draw against master."));
        return just(game->moves.count < rules_cell_count(game->rules) && game->rules.renju
                        ? _("Every cell that is left is forbidden.")
                        : _("The board is full."));
    case DRAW_AGREED:
        return just(_("The draw was agreed."));
    case DRAW_DEAD_POSITION:
        return just(_("Nobody can make a line any more."));
    case DRAW_TIME_OUT:
        return phrase(_("%s ran out of time, but %s can no longer make a line."),
                      words_side(game->rules, late), words_side(game->rules, mark_other(late)));
    case DRAW_CLAIMED:
        return just(_("The round was claimed by a side that can no longer make a line."));
    default:
        return NOTHING;
    }
}

Phrase words_ending(const Snapshot *game)
{
    Mark loser = mark_other(game->winner);
    switch (game->ending) {
    case ENDING_LINE:
        return phrase(_("Winning line: %s."),
                      words_cells(game->rules, &game->winning_cells, " ").text);
    case ENDING_FOUL:
        return words_foul(game->rules, snapshot_last_move(game), game->foul);
    case ENDING_FULL_BOARD:
        return draw_cause(game);
    case ENDING_WITHDRAWN:
        return game->aborted ? just(_("It ended before both sides had moved, and does not count."))
                             : NOTHING;
    case ENDING_RESIGNATION:
        return is_me(game, loser) ? just(_("You resigned."))
                                  : phrase(_("%s resigned."), words_name(game, loser).text);
    case ENDING_ABANDONMENT:
        return forfeit(game, loser);
    case ENDING_UNKNOWN:
        return just(_("The round ended in a way that this version does not know."));
    default:
        return NOTHING;
    }
}

Phrase words_score(const Snapshot *game)
{
    if (snapshot_is_unscored(game))
        return phrase("%s", _("This game is unscored."));
    Mark first = words_first_named(game);
    Mark second = mark_other(first);
    return phrase(_("Score: %s %u, %s %u, draws %u"), words_name(game, first).text,
                  game->players[first].wins, words_name(game, second).text,
                  game->players[second].wins, game->draws);
}

const char *words_claim(const Snapshot *game, Mark claimant)
{
    if (game->can_abort)
        return _("abort the round");
    return game->players[claimant].cannot_win ? _("claim a draw") : _("claim the win");
}

Phrase words_absence(const Snapshot *game, int claim_seconds)
{
    Mark absent = snapshot_absentee(game);
    if (absent == MARK_NONE)
        return NOTHING;
    Phrase name = words_name(game, absent);
    if (game->phase == PHASE_OVER) // with an offer open, words_offer says it
        return snapshot_own_offer(game) != OFFER_NONE ? NOTHING
                                                      : phrase(_("%s has left."), name.text);
    if (game->phase != PHASE_PLAYING || game->you == MARK_NONE)
        return phrase(_("%s is away."), name.text);
    const char *claim = words_claim(game, game->you);
    return claim_seconds > 0
               ? phrase(_("%s is away. You can %s in %d s."), name.text, claim, claim_seconds)
               : phrase(_("%s is away. You can %s now."), name.text, claim);
}

Phrase words_turns(Rules rules, const int *cells, int count, Mark first, const char *format)
{
    Phrase turns = NOTHING;
    for (int i = 0; i < count; i++)
        phrase_add_format(&turns, _(", "), format,
                          words_side(rules, i % 2 == 0 ? first : mark_other(first)),
                          words_cell(rules, cells[i]).text);
    return turns;
}

static Phrase open_offer(const Snapshot *game, Mark maker)
{
    bool is_own = is_me(game, maker);
    Phrase name = words_name(game, is_own ? mark_other(maker) : maker);
    const LastMoves *asked = &game->to_take_back;
    if (game->players[maker].offer == OFFER_DRAW)
        return phrase(is_own ? _("Your offer of a draw stands until %s answers or moves.")
                             : _("%s offers a draw."),
                      name.text);
    if (game->players[maker].offer == OFFER_TAKEBACK)
        return phrase(is_own ? _("Waiting for %s to let you take back %s...")
                             : _("%s asks to take back %s."),
                      name.text, words_stones(game->rules, asked->cells, asked->count, maker).text);
    if (is_own && snapshot_absentee(game) != MARK_NONE)
        return phrase(_("%s has left. There is no other round unless they come back."), name.text);
    return phrase(is_own ? _("Waiting for %s to agree to another round...")
                         : _("%s wants to play again."),
                  name.text);
}

Phrase words_offer(const Snapshot *game)
{
    static const char *const DECLINED[] = {[OFFER_DRAW] = N_("%s declines the draw."),
                                           [OFFER_TAKEBACK] = N_("%s declines the takeback."),
                                           [OFFER_REMATCH] = N_("%s declines to play again.")};
    Phrase declined = NOTHING;
    for (Mark mark = MARK_X; mark <= MARK_O && snapshot_has_opponents(game); mark++) {
        const Player *maker = &game->players[mark];
        if (maker->offer != OFFER_NONE)
            return open_offer(game, mark);
        if (maker->declined_offer != OFFER_NONE)
            declined = is_me(game, mark_other(mark))
                           ? just(_("You declined."))
                           : phrase(_(DECLINED[maker->declined_offer]),
                                    words_name(game, mark_other(mark)).text);
    }
    return declined;
}

Phrase words_taken_back(const Snapshot *game)
{
    const LastMoves *gone = &game->taken_back;
    Phrase stones =
        words_stones(game->rules, gone->cells, gone->count, mark_of_ply(game->moves.count));
    return gone->count > 0 ? phrase(_("Taken back: %s."), stones.text) : NOTHING;
}

Phrase words_lapsed_offer(const Snapshot *game)
{
    for (Mark mark = MARK_X; mark <= MARK_O && game->phase == PHASE_PLAYING; mark++)
        if (game->players[mark].lapsed_offer != OFFER_NONE)
            return just(game->players[mark].lapsed_offer == OFFER_DRAW
                            ? _("That move ends the offer of a draw.")
                            : _("That move ends the request for a takeback."));
    return NOTHING;
}

Phrase words_dead_position(const Snapshot *game)
{
    return game->dead_position ? just(_("Nobody can make a line any more.")) : NOTHING;
}

const char *words_list_heading(int column)
{
    const char *headings[LIST_COLUMNS] = {_("ID"),    "X",           "O",       _("Board"),
                                          _("Clock"), _("Watchers"), _("State")};
    return headings[column];
}

static const char *list_state(const Snapshot *game)
{
    if (game->phase == PHASE_WAITING)
        return _("waiting");
    return game->phase == PHASE_PLAYING ? _("playing") : _("over");
}

Phrase words_opponent(const Snapshot *game)
{
    return game->together ? just(_("one keyboard")) : words_player(game, mark_other(game->you));
}

Phrase words_whose_turn(const Snapshot *game)
{
    if (game->phase != PHASE_PLAYING)
        return just(list_state(game));
    if (is_me(game, game->to_move))
        return just(_("your turn"));
    return phrase(_("%s to move"), words_name(game, game->to_move).text);
}

Phrase words_list_entry(const Snapshot *game, int column)
{
    switch (column) {
    case LIST_ID:
        return phrase("%llu", (unsigned long long)game->id);
    case LIST_X:
        return words_player(game, MARK_X);
    case LIST_O:
        return words_player(game, MARK_O);
    case LIST_BOARD:
        return words_rules(game->rules);
    case LIST_CLOCK:
        return snapshot_has_clock(game) ? words_clock(game->clock) : just("-");
    case LIST_WATCHERS:
        return phrase("%u", game->watchers);
    default:
        return game->is_private ? phrase(_("%s, private"), list_state(game))
                                : just(list_state(game));
    }
}

Phrase words_no_games(void)
{
    return phrase(_("No games are open. Start one with: %s host"), invocation());
}
