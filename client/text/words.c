#include "words.h"

#include <string.h>

static const Phrase nothing = {""};

static Phrase just(const char *text)
{
    return phrase("%s", text);
}

const char *words_title(void)
{
    return _("Tic-tac-toe");
}

const char *words_who_goes_first(void)
{
    return _("Who goes first?");
}

const char *words_mark(Mark mark)
{
    static const char *const marks[] = {[MARK_NONE] = "", [MARK_X] = "X", [MARK_O] = "O"};
    return marks[mark];
}

const char *words_level(Level level)
{
    static const char *const levels[] = {
        [LEVEL_PERSON] = N_("person"),   [LEVEL_EASY] = N_("easy"),
        [LEVEL_CLASSIC] = N_("classic"), [LEVEL_HARD] = N_("hard"),
        [LEVEL_MASTER] = N_("master"),   [LEVEL_UNKNOWN] = N_("another level"),
    };
    return _(levels[level]);
}

Phrase words_rules(Rules rules)
{
    return phrase(_("%dx%d, %d in a row"), rules.width, rules.height, rules.in_a_row);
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

static bool is_me(const Snapshot *game, Mark mark)
{
    return mark != MARK_NONE && mark == game->you;
}

static bool is_computer(const Snapshot *game, Mark mark)
{
    return game->players[mark].level != LEVEL_PERSON;
}

static Phrase name_of(const Snapshot *game, Mark mark)
{
    if (is_me(game, mark))
        return just(_("You"));
    if (is_computer(game, mark))
        return just(_("Computer"));
    const char *name = game->players[mark].name;
    if (!*name)
        return phrase(_("Player %s"), words_mark(mark));
    // Two terminals of one user have the same name.
    bool ambiguous =
        game->you == MARK_NONE && strcmp(name, game->players[mark_other(mark)].name) == 0;
    return ambiguous ? phrase("%s (%s)", name, words_mark(mark)) : just(name);
}

Phrase words_player(const Snapshot *game, Mark mark)
{
    const Player *player = &game->players[mark];
    if (!player->seated)
        return just("-");
    if (is_computer(game, mark))
        return phrase(_("Computer (%s)"), words_level(player->level));
    return *player->name && !is_me(game, mark) ? just(player->name) : name_of(game, mark);
}

Phrase words_move(const Snapshot *game, int ply)
{
    if (ply < 0 || ply >= game->moves.count)
        return nothing;
    Mark mark = mark_of_ply(ply);
    Phrase cell = words_spoken_cell(game->rules, game->moves.items[ply]);
    if (is_me(game, mark))
        return phrase(_("You play %s."), cell.text);
    if (is_computer(game, mark))
        return phrase(_("The computer plays %s."), cell.text);
    return phrase(_("%s plays %s."), name_of(game, mark).text, cell.text);
}

static Phrase result(const Snapshot *game)
{
    if (game->ending == ENDING_WITHDRAWN)
        return just(_("The game was withdrawn."));
    if (game->ending == ENDING_NONE)
        return just(_("The record ends here."));
    if (game->winner == MARK_NONE)
        return just(game->ending == ENDING_UNKNOWN ? _("The round is over.") : _("Draw!"));
    if (game->you == MARK_NONE)
        return phrase(_("%s wins!"), name_of(game, game->winner).text);
    return just(game->winner == game->you ? _("You win!") : _("You lose!"));
}

Phrase words_state(const Snapshot *game)
{
    if (game->phase == PHASE_NO_GAME)
        return nothing;
    if (game->phase == PHASE_WAITING)
        return just(_("Waiting for someone to join..."));
    if (game->phase == PHASE_OVER)
        return result(game);
    if (snapshot_is_my_turn(game))
        return just(_("Your turn."));
    if (is_computer(game, game->to_move))
        return just(_("The computer is thinking..."));
    return phrase(_("Waiting for %s to move..."), name_of(game, game->to_move).text);
}

static Phrase winning_line(const Snapshot *game)
{
    Phrase cells = nothing;
    for (int i = 0; i < game->winning_cells.count; i++)
        phrase_add(&cells, " ", words_cell(game->rules, game->winning_cells.items[i]).text);
    return phrase(_("Winning line: %s."), cells.text);
}

Phrase words_ending(const Snapshot *game)
{
    Mark loser = mark_other(game->winner);
    switch (game->ending) {
    case ENDING_LINE:
        return winning_line(game);
    case ENDING_FULL_BOARD:
        return just(_("The board is full."));
    case ENDING_RESIGNATION:
        return is_me(game, loser) ? just(_("You resigned."))
                                  : phrase(_("%s resigned."), name_of(game, loser).text);
    case ENDING_ABANDONMENT:
        return is_me(game, loser) ? just(_("You were away too long."))
                                  : phrase(_("%s was away too long."), name_of(game, loser).text);
    case ENDING_UNKNOWN:
        return just(_("The round ended in a way that this version does not know."));
    default:
        return nothing;
    }
}

Phrase words_score(const Snapshot *game)
{
    Mark first = game->you == MARK_NONE ? MARK_X : game->you;
    Mark second = mark_other(first);
    return phrase(_("Score: %s %u, %s %u, draws %u"), name_of(game, first).text,
                  game->players[first].wins, name_of(game, second).text, game->players[second].wins,
                  game->draws);
}

Phrase words_absence(const Snapshot *game, int claim_seconds)
{
    Mark absent = snapshot_absentee(game);
    if (absent == MARK_NONE)
        return nothing;
    Phrase name = name_of(game, absent);
    if (game->phase == PHASE_OVER)
        return phrase(_("%s has left."), name.text);
    if (game->phase != PHASE_PLAYING || game->you == MARK_NONE)
        return phrase(_("%s is away."), name.text);
    if (claim_seconds > 0)
        return phrase(_("%s is away. You can claim the win in %d s."), name.text, claim_seconds);
    return phrase(_("%s is away. You can claim the win now."), name.text);
}

Phrase words_rematch(const Snapshot *game)
{
    for (Mark mark = MARK_X; mark <= MARK_O && game->phase == PHASE_OVER; mark++) {
        if (!game->players[mark].wants_rematch || is_computer(game, mark))
            continue;
        if (is_me(game, mark))
            return phrase(_("Waiting for %s to agree to another round..."),
                          name_of(game, mark_other(mark)).text);
        return phrase(_("%s wants to play again."), name_of(game, mark).text);
    }
    return nothing;
}

const char *words_list_heading(int column)
{
    const char *headings[LIST_COLUMNS] = {_("ID"), "X", "O", _("Board"), _("State")};
    return headings[column];
}

static const char *list_state(const Snapshot *game)
{
    if (game->phase == PHASE_WAITING)
        return _("waiting");
    return game->phase == PHASE_PLAYING ? _("playing") : _("over");
}

Phrase words_list_entry(const Snapshot *game, int column)
{
    switch (column) {
    case 0:
        return phrase("%llu", (unsigned long long)game->id);
    case 1:
        return words_player(game, MARK_X);
    case 2:
        return words_player(game, MARK_O);
    case 3:
        return words_rules(game->rules);
    default:
        return just(list_state(game));
    }
}

const char *words_no_games(void)
{
    return _("No games are open. Start one with: tictactoe host");
}
