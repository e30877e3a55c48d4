#include "storage/history_words.h"

#include "game/words.h"

#include <string.h>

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

static Phrase player_of(const RoundFacts *facts, Mark mark)
{
    const RoundPlayer *player = &facts->players[mark];
    if (mark == facts->you)
        return phrase("%s", _("You"));
    if (player->level != LEVEL_PERSON)
        return words_computer(player->level);
    return phrase_sanitized(*player->name ? player->name : "-");
}

static Phrase opponent_in(const RoundFacts *facts)
{
    return facts->you == MARK_NONE ? phrase("%s", _("one keyboard"))
                                   : player_of(facts, mark_other(facts->you));
}

static Phrase result_of(const RoundFacts *facts)
{
    if (facts->winner == MARK_NONE)
        return phrase("%s", facts->ending == ENDING_FULL_BOARD ? _("drawn") : "-");
    Phrase who = facts->you == MARK_NONE
                     ? phrase(_("%s won"), words_mark(facts->winner))
                     : phrase("%s", facts->winner == facts->you ? _("won") : _("lost"));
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
        return result_of(&round->facts);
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
    phrase_add(&summary, "  ", phrase(_("moves: %d"), round->move_count).text);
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

const char *history_score_heading(int column)
{
    const char *headings[SCORE_COLUMNS] = {_("Against"), _("Won"), _("Lost"), _("Drawn")};
    return headings[column];
}

Phrase history_score_entry(const History *archive, Level level, int column)
{
    if (column == 0)
        return level == LEVEL_PERSON ? phrase("%s", _("People")) : words_computer(level);
    Score score = archive->scores[level];
    return phrase("%zu", column == 1 ? score.wins : column == 2 ? score.losses : score.draws);
}

Phrase history_damage(const History *archive)
{
    if (archive->damaged == 0)
        return (Phrase){""};
    if (archive->damaged == 1)
        return phrase(_("A damaged record is left out: %s"), archive->damage.text);
    return phrase(_("%zu damaged records are left out, such as %s"), archive->damaged,
                  archive->damage.text);
}
