#include "words/history.h"

#include "words/game.h"

#include <string.h>

Phrase history_game_state(const Snapshot *game, bool is_in_use)
{
    Phrase state = game ? words_whose_turn(game) : phrase("%s", _("no answer"));
    return is_in_use ? phrase("%s (%s)", state.text, _("open elsewhere")) : state;
}

const char *history_heading(int column)
{
    const char *headings[HISTORY_COLUMNS] = {"#",        _("Date"),  _("Opponent"),
                                             _("Board"), _("Moves"), _("Result")};
    return headings[column];
}

static Phrase date_of(const RoundFacts *facts)
{
    Phrase ended = round_end_time(facts, "%Y-%m-%d %H:%M");
    return *ended.text ? ended : phrase_sanitized(*facts->date ? facts->date : "-");
}

static Phrase name_of(const RoundPlayer *player)
{
    if (player->level != LEVEL_PERSON)
        return words_computer(player->level);
    return phrase_sanitized(*player->name ? words_person(player->name).text : "-");
}

static Phrase player_of(const RoundFacts *facts, Mark mark)
{
    return mark == facts->you ? phrase("%s", _("You")) : name_of(&facts->players[mark]);
}

static Phrase opponent_in(const RoundFacts *facts)
{
    return facts->you == MARK_NONE ? phrase("%s", _("one keyboard"))
                                   : player_of(facts, mark_other(facts->you));
}

static Phrase winner_of(const RoundFacts *facts)
{
    if (facts->winner == MARK_NONE)
        return phrase("%s", facts->ending == ENDING_FULL_BOARD ? _("drawn") : "-");
    if (facts->you == MARK_NONE)
        return phrase(_("%s won"), words_mark(facts->winner));
    return phrase("%s", facts->winner == facts->you ? _("won") : _("lost"));
}

static Phrase result_of(const RoundFacts *facts)
{
    static const char *const DRAWS[DRAW_UNKNOWN + 1] = {[DRAW_AGREED] = N_("drawn by agreement"),
                                                        [DRAW_DEAD_POSITION] =
                                                            N_("drawn, no line left"),
                                                        [DRAW_TIME_OUT] = N_("drawn on time"),
                                                        [DRAW_CLAIMED] = N_("drawn on a claim")};
    Phrase who = winner_of(facts);
    if (facts->is_unscored) // in place of the cause, to fit in 80 columns
        return phrase(_("%s (unscored)"), who.text);
    if (facts->ending == ENDING_FULL_BOARD && DRAWS[facts->draw_cause])
        return phrase("%s", _(DRAWS[facts->draw_cause]));
    if (facts->ending == ENDING_RESIGNATION)
        return phrase(_("%s by resignation"), who.text);
    if (facts->ending == ENDING_ABANDONMENT)
        return phrase(facts->forfeit == FORFEIT_TIME ? _("%s on time") : _("%s by a claim"),
                      who.text);
    return who;
}

Phrase history_entry(size_t number, const ListedRound *round, int column)
{
    switch (column) {
    case HISTORY_NUMBER:
        return phrase("%zu", number);
    case HISTORY_DATE:
        return date_of(&round->facts);
    case HISTORY_OPPONENT:
        return opponent_in(&round->facts);
    case HISTORY_BOARD:
        return words_short_rules(round->facts.rules);
    case HISTORY_MOVES:
        return phrase("%d", round->move_count);
    default:
        return round->is_repeat ? phrase(_("%s (played again)"), winner_of(&round->facts).text)
                                : result_of(&round->facts);
    }
}

Phrase history_summary(const ListedRound *round)
{
    const RoundFacts *facts = &round->facts;
    Phrase summary = phrase_sanitized(facts->date);
    if (*facts->players[MARK_X].name || *facts->players[MARK_O].name) {
        Phrase players = phrase(_("%s (X) against %s (O)"), player_of(facts, MARK_X).text,
                                player_of(facts, MARK_O).text);
        phrase_add(&summary, "  ", players.text);
    }
    phrase_add(&summary, "  ", words_rules(facts->rules).text);
    phrase_add_format(&summary, "  ", _("moves: %d"), round->move_count);
    if (facts->winner != MARK_NONE || facts->ending == ENDING_FULL_BOARD)
        phrase_add(&summary, "  ", result_of(facts).text);
    return summary;
}

Phrase history_unreadable(int cause)
{
    return phrase(_("Cannot read your finished rounds in %s: %s."), history_place().text,
                  strerror(cause));
}

const char *history_no_rounds(void)
{
    return _("You have not finished a round yet.");
}

const char *history_result_heading(int column)
{
    const char *headings[RESULT_COLUMNS] = {_("Against"), _("Board"), _("Won"), _("Lost"),
                                            _("Drawn")};
    return headings[column];
}

Phrase history_result_entry(const Result *result, int column)
{
    switch (column) {
    case RESULT_OPPONENT:
        return name_of(&result->opponent);
    case RESULT_BOARD:
        return words_short_rules(result->rules);
    case RESULT_WON:
        return phrase("%zu", result->score.wins);
    case RESULT_LOST:
        return phrase("%zu", result->score.losses);
    default:
        return phrase("%zu", result->score.draws);
    }
}

Phrase history_puzzles(const PuzzleScore *score)
{
    return phrase(_("Puzzles (%s): difficulty %d, %d of %d solved"),
                  words_short_rules(score->rules).text, puzzle_score_difficulty(score),
                  score->solved, score->attempted);
}

Phrase history_damage(const History *history)
{
    if (history->damaged == 0)
        return (Phrase){""};
    if (history->damaged == 1)
        return phrase(_("A damaged record is left out: %s"), history->damage.text);
    return phrase(_("%zu damaged records are left out, such as %s"), history->damaged,
                  history->damage.text);
}
