#include "words/study.h"

#include "words/game.h"

static const Phrase NOTHING = {""};

// "a1, b2 and c3"
static Phrase cell_series(Rules rules, const CellList *cells)
{
    Phrase names = NOTHING;
    for (int i = 0; i < cells->count; i++)
        phrase_add(&names, i + 1 < cells->count ? _(", ") : _(" and "),
                   words_cell(rules, cells->items[i]).text);
    return names;
}

// Reasons

// What its move does. With five in a row, the shapes have the names that players give them.
static Phrase shape(Rules rules, const Reason *reason)
{
    static const struct {
        const char *plain; // a %s is for the threats
        const char *gomoku;
    } EFFECTS[] = {
        [REASON(WINS)] = {N_("completes a line"), N_("makes five in a row")},
        [REASON(FORK)] = {N_("makes a fork"), N_("makes a double four")},
        [REASON(FOUR_THREE)] = {N_("makes a threat and an open line at once"),
                                N_("makes a four-three")},
        [REASON(DOUBLE_THREE)] = {N_("makes two open lines at once"), N_("makes a double three")},
        [REASON(FOUR)] = {N_("threatens to win at %s"), N_("makes a four, threatening %s")},
        [REASON(OPEN_THREE)] = {N_("makes an open line, and threatens a fork"),
                                N_("makes an open three")},
        [REASON(BLOCKS)] = {N_("blocks a line that was about to win"), N_("blocks a four")},
        [REASON(BLOCKS_THREE)] = {N_("blocks an open line"), N_("blocks an open three")},
        [REASON(STOPS_FORK)] = {N_("stops a fork"), N_("stops a double four")},
        [REASON(AVERTS_FORK)] = {N_("threatens to win at %s, leaving no time for a fork"), NULL},
        [REASON(STOPS_FOUR_THREE)] = {N_("stops a double attack"), N_("stops a four-three")},
        [REASON(STOPS_DOUBLE_THREE)] = {N_("stops a double attack"), N_("stops a double three")},
        [REASON(PREPARES_FOUR_THREE)] = {N_("threatens a double attack at %s"),
                                         N_("threatens a four-three at %s")},
        [REASON(THREE)] = {N_("makes a closed three"), NULL},
        [REASON(OPEN_TWO)] = {N_("makes an open two"), NULL},
        [REASON(BLOCKS_TWO)] = {N_("blocks an open two"), NULL},
        [REASON(EXTENDS)] = {N_("works with its other stones"), NULL},
        [REASON(OBSTRUCTS)] = {N_("gets in the opponent's way"), NULL},
        [REASON(CENTER)] = {N_("takes the centre"), NULL},
        [REASON(CORNER)] = {N_("takes a corner"), NULL},
        [REASON(FORBIDDEN_BLOCK)] = {N_("makes a four whose block, %s, is forbidden"), NULL},
        [REASON(FORBIDDEN)] = {N_("is forbidden"), NULL},
        [REASON(STAYS_CLOSE)] = {N_("keeps close to the other stones"), NULL},
    };
    const char *format = rules.in_a_row == GOMOKU_LINE ? EFFECTS[reason->kind].gomoku : NULL;
    if (reason->open_four)
        format = N_("makes an open four");
    return phrase(_(format ? format : EFFECTS[reason->kind].plain),
                  cell_series(rules, &reason->threats).text);
}

static Phrase effect(Rules rules, const Reason *reason)
{
    if (reason->kind != REASON(FORK))
        return shape(rules, reason);
    return phrase(_("%s, threatening %s"), shape(rules, reason).text,
                  cell_series(rules, &reason->threats).text);
}

// The move that decides a forced line. A long line is for stepping through, not for reading.
static Phrase later_move(Rules rules, const Reason *reason, Mark winner)
{
    const CellList *lead_up = &reason->lead_up;
    const char *side = words_side(rules, winner);
    Phrase cell = words_cell(rules, reason->cell);
    Phrase first = words_cell(rules, lead_up->items[0]);
    Phrase answer = words_cell(rules, lead_up->items[1]);
    if (reason->by_fours || lead_up->count != 2)
        return phrase(reason->by_fours ? _("%s has a win by fours (VCF) from %s, in which %s %s.")
                                       : _("%s has a forced win from %s, in which %s %s."),
                      side, first.text, cell.text, shape(rules, reason).text);
    if (reason->subject == SUBJECT(LATER_MOVE))
        return phrase(_("When %s answers %s, %s %s."), words_side(rules, mark_other(winner)),
                      answer.text, cell.text, effect(rules, reason).text);
    return phrase(_("%s can play %s, and when %s answers %s, %s %s."), side, first.text,
                  words_side(rules, mark_other(winner)), answer.text, cell.text,
                  effect(rules, reason).text);
}

// `reply` introduces what the opponent can do.
static Phrase explain(Rules rules, const Reason *reason, Mark mover, const char *reply)
{
    if (!reason->kind)
        return NOTHING;
    const char *other = words_side(rules, mark_other(mover));
    Phrase cell = words_cell(rules, reason->cell);
    switch (reason->subject) {
    case SUBJECT(MOVE):
        return phrase(_("It %s."), effect(rules, reason).text);
    case SUBJECT(REPLY):
        return phrase(reply, phrase(_("%s can play %s, which %s."), other, cell.text,
                                    effect(rules, reason).text)
                                 .text);
    case SUBJECT(LATER_REPLY):
        return phrase(reply, later_move(rules, reason, mark_other(mover)).text);
    case SUBJECT(STANDING):
        return phrase(_("%s has played %s, which %s."), other, cell.text,
                      effect(rules, reason).text);
    case SUBJECT(MISSED):
    case SUBJECT(BETTER):
        return phrase(_("%s %s."), cell.text, effect(rules, reason).text);
    default:
        return later_move(rules, reason, mover);
    }
}

Phrase words_reason(Rules rules, const Reason *reason, Mark mover)
{
    return explain(rules, reason, mover, _("Then %s"));
}

// Moves and hints

static Phrase value_in_words(MoveValue value)
{
    // Each counts the winner's moves. The daemon gives a bound, which is exact only on 3x3.
    unsigned moves = (unsigned)(value.plies + 1) / 2;
    if (value.verdict == VERDICT_DRAW)
        return phrase("%s", _("draws"));
    if (moves <= 1)
        return phrase("%s", value.verdict == VERDICT_WIN ? _("wins at once") : _("loses at once"));
    return value.verdict == VERDICT_WIN ? phrase(_("wins within %u moves"), moves)
                                        : phrase(_("loses within %u moves"), moves);
}

Phrase words_candidate(Rules rules, const Candidate *candidate, int ply)
{
    Phrase cell = words_spoken_cell(rules, candidate->cell);
    Phrase text = candidate->value.verdict == VERDICT_UNKNOWN
                      ? phrase(_("%s gives about %d%%."), cell.text, candidate->chance)
                      : phrase(_("%s %s."), cell.text, value_in_words(candidate->value).text);
    phrase_add(&text, " ", words_reason(rules, &candidate->reason, mark_of_ply(ply)).text);
    return text;
}

Phrase words_choices(Rules rules, const Analysis *position)
{
    static const struct {
        CellMarker marker;
        const char *label;
    } GROUPS[] = {
        {MARKER_WINS, N_("win: %s")},
        {MARKER_DRAWS, N_("draw: %s")},
        {MARKER_SAVES, N_("may hold: %s")},
        {MARKER_LOSES, N_("loss: %s")},
    };
    Phrase choices = NOTHING;
    for (size_t i = 0; i < COUNT_OF(GROUPS); i++) {
        CellList cells = analysis_cells_with(position, GROUPS[i].marker);
        if (cells.count > 0)
            phrase_add_format(&choices, "; ", _(GROUPS[i].label),
                              words_cells(rules, &cells, " ").text);
    }
    return choices;
}

static Phrase suggestion(const Hint *hint)
{
    const Candidate *best = &hint->analysis.candidates[0];
    Phrase cell = words_spoken_cell(hint->rules, best->cell);
    switch (hint->analysis.verdict) {
    case VERDICT_WIN:
        return phrase(_("Hint: %s %s."), cell.text, value_in_words(best->value).text);
    case VERDICT_DRAW:
        return phrase(_("Hint: %s keeps the draw."), cell.text);
    case VERDICT_LOSS:
        return phrase(_("Hint: the round is lost, unless %s goes wrong. Try %s."),
                      words_side(hint->rules, mark_of_ply(hint->ply + 1)), cell.text);
    default:
        return phrase(_("Hint: %s looks best."), cell.text);
    }
}

Phrase words_hint(const Study *study)
{
    const Hint *hint = &study->hint;
    const Reason *reason = study_hint_reason(study);
    CellList saving = analysis_cells_with(&hint->analysis, MARKER_SAVES);
    Phrase text = suggestion(hint);
    phrase_add(&text, " ", words_reason(hint->rules, reason, mark_of_ply(hint->ply)).text);
    if (reason->kind == REASON(FORK) && reason->lead_up.count == 0)
        phrase_add(&text, " ", _("Only one can be blocked."));
    if (hint->analysis.verdict != VERDICT_UNKNOWN)
        return text;
    if (saving.count > 0)
        phrase_add_format(&text, " ", _("Only %s may hold."),
                          words_cells(hint->rules, &saving, " ").text);
    phrase_add_format(&text, " ", _("Your chances: about %d%%."), hint->analysis.chance);
    return text;
}

// The review

Phrase words_review_progress(const Review *review)
{
    if (review_is_complete(review))
        return NOTHING;
    int moves_judged = review->round->moves.count - review_next_ply(review) - 1;
    return phrase(_("Reviewing: %d of %d moves..."), moves_judged < 0 ? 0 : moves_judged,
                  review->round->moves.count);
}

static Phrase describe_mistake(const Review *review, int ply)
{
    // Each takes as many of these as it needs: the move's number, side and cell, the better cell,
    // and the chances before and after.
    static const char *const SENTENCES[] = {
        [MISTAKE(LOST_WIN)] = N_("Move %d, %s at %s, threw away the win; %s was better."),
        [MISTAKE(LOST_DRAW)] = N_("Move %d, %s at %s, threw away the draw; %s was better."),
        [MISTAKE(LOSING)] = N_("Move %d, %s at %s, loses by force; %s gives about %d%%."),
        [MISTAKE(MISSED_WIN)] = N_("Move %d, %s at %s, may have let the win go; %s wins by force."),
        [MISTAKE(ESTIMATED)] =
            N_("Move %d, %s at %s, looks weaker than %s, which gives about %d%% against %d%%."),
        [MISTAKE(TOO_LATE)] = N_("Move %d, %s at %s, came too late: every move loses here."),
        [MISTAKE(GAVE_UP)] =
            N_("Move %d, %s at %s, was the loser's last; play could have gone on."),
        [MISTAKE(FORBIDDEN)] = N_("Move %d, %s at %s, lost the round; %s was better."),
    };
    Rules rules = review->round->rules;
    Mark mover = mark_of_ply(ply);
    return phrase(_(SENTENCES[review->mistakes[ply]]), ply + 1, words_side(rules, mover),
                  words_cell(rules, review->round->moves.items[ply]).text,
                  words_cell(rules, review->positions[ply].candidates[0].cell).text,
                  review_chance(review, ply, mover), review_chance(review, ply + 1, mover));
}

Phrase words_mistake(const Review *review, int ply)
{
    if (review->mistakes[ply] == MISTAKE_NONE)
        return NOTHING;
    Phrase text = describe_mistake(review, ply);
    const Snapshot *round = review->round;
    // The better move has just been named, so "then" would seem to follow from that.
    Phrase why =
        review_reason(review, ply)->kind == REASON(FORBIDDEN)
            ? words_foul(round->rules, round->moves.items[ply], round->foul)
            : explain(round->rules, review_reason(review, ply), mark_of_ply(ply), _("Now %s"));
    phrase_add(&text, " ", why.text);
    if (ply < round->opening_count)
        phrase_add(&text, " ", _("It was part of the given opening."));
    return text;
}

Phrase words_played(const Review *review, int ply)
{
    const Snapshot *round = review->round;
    const Analysis *position = review_position(review, ply);
    Phrase text = words_move(round, ply);
    for (int i = 0; position && i < position->candidate_count; i++) {
        const Candidate *move = &position->candidates[i];
        if (move->cell == round->moves.items[ply] && review->mistakes[ply] == MISTAKE_NONE)
            phrase_add(&text, " ",
                       words_reason(round->rules, &move->reason, mark_of_ply(ply)).text);
    }
    return text;
}

Phrase words_no_mistake(const Review *review)
{
    if (!review_is_complete(review))
        return NOTHING;
    for (int ply = 0; ply < review->round->moves.count; ply++)
        if (review->mistakes[ply] != MISTAKE_NONE && review->mistakes[ply] != MISTAKE(GAVE_UP))
            return NOTHING;
    return phrase("%s", review->is_proved ? _("No move threw away a win or a draw.")
                                          : _("No move looks like a serious mistake."));
}

Phrase words_evaluation(const Review *review, int ply)
{
    const Analysis *after = review_position(review, ply + 1);
    if (review_value(review, ply).verdict != VERDICT_UNKNOWN)
        return phrase(_("With best play it %s."), value_in_words(review_value(review, ply)).text);
    if (!after || after->verdict != VERDICT_UNKNOWN)
        return NOTHING;
    int chance = review_chance(review, ply + 1, MARK_X);
    return phrase(_("Estimate: %s %d%%, %s %d%%."), words_side(review->round->rules, MARK_X),
                  chance, words_side(review->round->rules, MARK_O), CHANCE_WON - chance);
}

Phrase words_standing(const Review *review, int ply)
{
    const Analysis *position = review_position(review, ply);
    int chance = review_chance(review, ply, MARK_X);
    if (!position)
        return NOTHING;
    if (position->verdict == VERDICT_UNKNOWN)
        return phrase(_("X about %d%%"), chance);
    if (position->verdict == VERDICT_DRAW)
        return phrase("%s", _("a draw by force"));
    return phrase(_("%s wins by force"), words_mark(chance == CHANCE_WON ? MARK_X : MARK_O));
}

// The analysis board

Phrase words_position(const StudyBoard *board)
{
    const Position *position = study_board_position(board);
    Rules rules = board->round->rules;
    if (position->state != POSITION_FINAL)
        return phrase(_("%s to move"), words_side(rules, mark_of_ply(board->ply)));
    return position->winner == MARK_NONE
               ? phrase("%s", _("Draw!"))
               : phrase(_("%s has won"), words_side(rules, position->winner));
}

Phrase words_last_move(const StudyBoard *board)
{
    const Reason *reason = &study_board_position(board)->last_move;
    Rules rules = board->round->rules;
    const char *mover = words_side(rules, mark_of_ply(board->ply - 1));
    if (!study_board_in_variation(board))
        return NOTHING;
    Phrase cell = words_cell(rules, board->line.items[board->ply - 1]);
    if (study_board_position(board)->foul)
        return words_foul(rules, board->line.items[board->ply - 1],
                          study_board_position(board)->foul);
    if (!reason->kind)
        return phrase(_("%s plays %s."), mover, cell.text);
    return phrase(_("%s plays %s, which %s."), mover, cell.text, effect(rules, reason).text);
}

Phrase words_kept_variation(const StudyBoard *board)
{
    const Variation *kept = &board->variation;
    if (kept->moves.count == 0 || board->has_engine_line ||
        study_board_discussed_ply(board) != kept->branch)
        return NOTHING;
    return phrase(_("Your variation starts at %s."),
                  words_cell(board->round->rules, kept->moves.items[kept->branch]).text);
}
