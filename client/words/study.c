#include "words/study.h"

#include "words/game.h"

enum { MOST_MOVES_IN_HINT = 9, MOST_MOVES_IN_WIN = 99 };

static const Phrase NOTHING = {""};

static Phrase cell_names(Rules rules, const CellList *cells)
{
    Phrase names = NOTHING;
    for (int i = 0; i < cells->count; i++)
        phrase_add(&names, " ", words_cell(rules, cells->items[i]).text);
    return names;
}

static Phrase value_in_words(MoveValue value)
{
    // Each counts the winner's moves. The daemon gives a bound, which is exact only on 3x3.
    unsigned moves = (value.plies + 1U) / 2;
    if (value.verdict == VERDICT_DRAW)
        return phrase("%s", _("draws"));
    if (moves <= 1)
        return phrase("%s", value.verdict == VERDICT_WIN ? _("wins at once") : _("loses at once"));
    return value.verdict == VERDICT_WIN ? phrase(_("wins within %u moves"), moves)
                                        : phrase(_("loses within %u moves"), moves);
}

static Phrase effect(Rules rules, const Reason *reason)
{
    static const char *const EFFECTS[] = {
        [REASON_WINS] = N_("completes a line"),
        [REASON_FOUR_THREE] = N_("makes a four and an open three"),
        [REASON_DOUBLE_THREE] = N_("makes two open threes"),
        [REASON_OPEN_THREE] = N_("makes an open three"),
        [REASON_BLOCKS] = N_("blocks a line that was about to win"),
        [REASON_BLOCKS_THREE] = N_("blocks an open three"),
        [REASON_STOPS_FORK] = N_("stops a fork"),
    };
    Phrase threats = cell_names(rules, &reason->threats);
    if (reason->kind == REASON_FORK) // a mistake's sentence is long enough without the lesson
        return phrase(reason->subject == SUBJECT_MOVE
                          ? _("makes two threats at once (%s): a fork, as only one can be blocked")
                          : _("makes two threats at once (%s)"),
                      threats.text);
    if (reason->kind == REASON_FOUR)
        return phrase(_("threatens to win at %s"), threats.text);
    return phrase("%s", _(EFFECTS[reason->kind]));
}

Phrase words_reason(Rules rules, const Reason *reason)
{
    if (reason->kind == REASON_NONE)
        return NOTHING;
    if (reason->subject == SUBJECT_MOVE)
        return phrase(_("It %s."), effect(rules, reason).text);
    return phrase(reason->subject == SUBJECT_MISSED ? _("The move misses %s, which %s.")
                                                    : _("The move allows the reply %s, which %s."),
                  words_cell(rules, reason->cell).text, effect(rules, reason).text);
}

Phrase words_reason_cells(Rules rules, const Reason *reason)
{
    if (reason->marks.count == 0)
        return NOTHING;
    return phrase(_("Look at %s."), cell_names(rules, &reason->marks).text);
}

Phrase words_line(Rules rules, const CellList *line, int from, int ply)
{
    Phrase moves = NOTHING;
    for (int i = from; i < line->count; i++) {
        phrase_add(&moves, ", ", words_mark(mark_of_ply(ply + i - from)));
        phrase_add(&moves, " ", words_cell(rules, line->items[i]).text);
    }
    return moves;
}

Phrase words_candidate(Rules rules, const Candidate *candidate)
{
    Phrase text = words_spoken_cell(rules, candidate->cell);
    if (candidate->value.verdict != VERDICT_UNKNOWN)
        text = phrase(_("%s %s."), text.text, value_in_words(candidate->value).text);
    else
        text = phrase(_("%s gives about %d%%."), text.text, candidate->chance);
    phrase_add(&text, " ", words_reason(rules, &candidate->reason).text);
    return text;
}

Phrase words_sequel(Rules rules, const Candidate *candidate, int ply)
{
    if (candidate->line.count < 2)
        return NOTHING;
    return phrase(_("Then %s."), words_line(rules, &candidate->line, 1, ply + 1).text);
}

Phrase words_variation(Rules rules, const StudyBoard *board)
{
    const CellList *moves = &study_board_position(board)->moves;
    return phrase(_("Variation from move %d: %s."), board->branch + 1,
                  words_line(rules, moves, board->branch, board->branch).text);
}

Phrase words_position(const Position *position)
{
    if (position->state != POSITION_FINAL)
        return phrase(_("%s to move"), words_mark(mark_of_ply(position->moves.count)));
    return position->winner == MARK_NONE ? phrase("%s", _("Draw!"))
                                         : phrase(_("%s has won"), words_mark(position->winner));
}

static Phrase tell_win(Rules rules, ForcedWin win, int most_moves)
{
    if (win.winner == MARK_NONE)
        return NOTHING;
    CellList told = *win.line;
    if (told.count > most_moves)
        told.count = most_moves;
    Phrase moves = words_line(rules, &told, 0, win.ply);
    return phrase(win.line->count > most_moves ? _("How %s wins: %s...") : _("How %s wins: %s."),
                  words_mark(win.winner), moves.text);
}

Phrase words_win(Rules rules, ForcedWin win)
{
    return tell_win(rules, win, MOST_MOVES_IN_WIN);
}

Phrase words_shown_line(const StudyBoard *board)
{
    Rules rules = board->round->rules;
    BestMoves best = study_board_candidates(board);
    if (board->shown_line == WINNING_LINE)
        return words_win(rules, study_board_win(board));
    if (board->shown_line == NO_LINE || board->shown_line >= best.count)
        return NOTHING;
    Phrase text = words_candidate(rules, &best.items[board->shown_line]);
    phrase_add(&text, " ", words_sequel(rules, &best.items[board->shown_line], board->ply).text);
    return text;
}

static Phrase suggestion(Rules rules, const Analysis *hint)
{
    Phrase cell = words_spoken_cell(rules, hint->best);
    MoveValue value = hint->cells[hint->best];
    switch (value.verdict) {
    case VERDICT_WIN:
        return phrase(_("Hint: %s %s."), cell.text, value_in_words(value).text);
    case VERDICT_DRAW:
        return phrase(_("Hint: %s keeps the draw."), cell.text);
    case VERDICT_LOSS:
        return phrase(_("Hint: try %s, though best play beats it."), cell.text);
    default:
        return phrase(_("Hint: %s looks best."), cell.text);
    }
}

Phrase words_saving_cells(Rules rules, const Analysis *position)
{
    CellList saving = analysis_cells_with(position, MARKER_SAVES);
    if (saving.count == 0 || position->cells[position->best].verdict != VERDICT_UNKNOWN)
        return NOTHING;
    return phrase(_("Only %s may hold."), cell_names(rules, &saving).text);
}

Phrase words_hint(const Snapshot *game, const Analysis *hint)
{
    if (!hint->known)
        return NOTHING;
    Phrase text = suggestion(game->rules, hint);
    phrase_add(&text, " ", words_reason(game->rules, &hint->reason).text);
    if (hint->verdict == VERDICT_WIN && hint->line.count > 1 && !rules_have_digits(game->rules)) {
        ForcedWin win = {game->to_move, game->moves.count, &hint->line};
        phrase_add(&text, " ", tell_win(game->rules, win, MOST_MOVES_IN_HINT).text);
    }
    if (hint->verdict != VERDICT_UNKNOWN)
        return text;
    phrase_add(&text, " ", words_saving_cells(game->rules, hint).text);
    phrase_add(&text, " ", phrase(_("Your chances: about %d%%."), hint->chance).text);
    return text;
}

Phrase words_review_progress(const Review *review)
{
    if (review_is_complete(review))
        return NOTHING;
    int moves_judged = review->round->moves.count - review_next_ply(review) - 1;
    return phrase(_("Reviewing: %d of %d moves..."), moves_judged < 0 ? 0 : moves_judged,
                  review->round->moves.count);
}

static Phrase describe(Rules rules, const Review *review, int ply, Mistake mistake)
{
    static const char *const SENTENCES[] = {
        [MISTAKE_LOST_WIN] = N_("Move %d, %s at %s, threw away the win; %s was better."),
        [MISTAKE_LOST_DRAW] = N_("Move %d, %s at %s, threw away the draw; %s was better."),
        [MISTAKE_LOSING] = N_("Move %d, %s at %s, loses by force; %s might have held."),
        [MISTAKE_MISSED_WIN] = N_("Move %d, %s at %s, may have let the win go; %s wins by force."),
    };
    Mark mover = mark_of_ply(ply);
    const char *mark = words_mark(mover);
    Phrase cell = words_cell(rules, review->round->moves.items[ply]);
    Phrase better = words_cell(rules, review->positions[ply].best);
    if (mistake == MISTAKE_HOPELESS)
        return phrase(_("Move %d, %s at %s, came too late: best play beats every move here."),
                      ply + 1, mark, cell.text);
    if (mistake == MISTAKE_GAVE_UP)
        return phrase(_("Move %d, %s at %s, was the loser's last; play could have gone on."),
                      ply + 1, mark, cell.text);
    if (mistake == MISTAKE_ESTIMATED)
        return phrase(_("Move %d, %s at %s, seems to cut the chances from about %d%% to %d%%; "
                        "%s looks better."),
                      ply + 1, mark, cell.text, review_chance(review, ply, mover),
                      review_chance(review, ply + 1, mover), better.text);
    return phrase(_(SENTENCES[mistake]), ply + 1, mark, cell.text, better.text);
}

// Two moves have just been named, so "it" will not do.
static Phrase explain(Rules rules, const Reason *reason)
{
    if (reason->kind == REASON_NONE || reason->subject != SUBJECT_MOVE)
        return words_reason(rules, reason);
    return phrase(_("%s %s."), words_cell(rules, reason->cell).text, effect(rules, reason).text);
}

Phrase words_mistake(const Snapshot *game, const Review *review, int ply, Mistake mistake)
{
    if (mistake == MISTAKE_NONE)
        return NOTHING;
    Phrase text = NOTHING;
    if (mistake == MISTAKE_GAVE_UP && mistakes_pick(review).count == 1)
        phrase_add(&text, " ", words_no_mistake(review));
    phrase_add(&text, " ", describe(game->rules, review, ply, mistake).text);
    phrase_add(&text, " ", explain(game->rules, mistakes_reason(review, ply)).text);
    if (ply < review->round->opening_count)
        phrase_add(&text, " ", _("It was part of the given opening."));
    return text;
}

const char *words_no_mistake(const Review *review)
{
    if (review_is_proved(review))
        return _("No move threw away a win or a draw.");
    return _("No move looks like a serious mistake.");
}

static int estimate_for_x(const Review *review, int ply)
{
    const Analysis *position = review_position(review, ply);
    bool is_open = position && position->verdict == VERDICT_UNKNOWN;
    return is_open ? review_chance(review, ply, MARK_X) : NO_CHANCE_KNOWN;
}

Phrase words_evaluation(const Review *review, int ply)
{
    const Analysis *before = review_position(review, ply);
    MoveValue value = before ? before->cells[review->round->moves.items[ply]] : (MoveValue){0};
    if (value.verdict != VERDICT_UNKNOWN)
        return phrase(_("With best play it %s."), value_in_words(value).text);
    int chance = estimate_for_x(review, ply + 1);
    if (chance == NO_CHANCE_KNOWN)
        return NOTHING;
    return phrase(_("Estimate: X %d%%, O %d%%."), chance, CHANCE_WON - chance);
}

Phrase words_standing(const Review *review, int ply)
{
    const Analysis *position = review_position(review, ply);
    int chance = review_chance(review, ply, MARK_X);
    if (!position || chance == NO_CHANCE_KNOWN)
        return NOTHING;
    if (position->verdict == VERDICT_UNKNOWN)
        return phrase(_("X about %d%%"), chance);
    if (position->verdict == VERDICT_DRAW)
        return phrase("%s", _("a draw by force"));
    return phrase(_("%s wins by force"), words_mark(chance == CHANCE_WON ? MARK_X : MARK_O));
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
            phrase_add(&choices, "; ",
                       phrase(_(GROUPS[i].label), cell_names(rules, &cells).text).text);
    }
    return choices;
}
