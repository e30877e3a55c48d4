#include "study/replay.h"

#include "net/refusal.h"
#include "net/response.h"
#include "text/language.h"
#include "words/game.h"

#include <string.h>

void replay_check_begin(ReplayCheck *check, const Record *record, const char *file)
{
    check->file = file;
    check->record = *record;
    check->legal_as_written = 0;
}

Request replay_check_request(const ReplayCheck *check)
{
    const Round *round = &check->record.round;
    return (Request){
        .kind = WIRE_KIND(REPLAY), .rules = round->facts.rules, .moves = &round->moves};
}

static Phrase explain(const Record *record, int ply, WireErrorCode fault)
{
    Phrase cell = words_cell(record->round.facts.rules, record->round.moves.items[ply]);
    const char *format = _("move %d, %s, is not allowed");
    if (fault == WIRE_ERROR(CELL_TAKEN))
        format = _("move %d, %s, is on a cell that is taken");
    else if (fault == WIRE_ERROR(GAME_OVER))
        format = _("move %d, %s, comes after the end of the round");
    if (fault == WIRE_ERROR(GAME_OVER) && ply < record->round.facts.set_up_count)
        return record_fault_at(record->places[ply], _("the set-up stones already make a line"));
    return record_fault_at(record->places[ply], phrase(format, ply + 1, cell.text).text);
}

// The board alone says who won, unless this program wrote down a resignation or the like.
static void add_facts(Snapshot *game, const RoundFacts *facts)
{
    if (game->phase != PHASE_OVER && facts->ended_ms != 0 && facts->ending != ENDING_LINE &&
        (facts->ending != ENDING_FULL_BOARD || facts->draw_cause != DRAW_FULL_BOARD)) {
        game->winner = facts->winner;
        game->ending = facts->ending;
        game->forfeit = facts->forfeit;
        game->draw_cause = facts->draw_cause;
    }
    game->phase = PHASE_OVER;
    game->to_move = MARK_NONE;
    game->you = facts->you;
    game->opening_count = facts->opening_count;
    game->set_up_count = facts->set_up_count;
    for (Mark mark = MARK_X; mark <= MARK_O; mark++) {
        Player *player = &game->players[mark];
        *player = (Player){.seated = true, .connected = true, .level = facts->players[mark].level};
        memcpy(player->name, facts->players[mark].name, sizeof player->name);
        text_sanitize(player->name, language_has_ascii_names());
    }
}

static ReplayStep take_verdict(ReplayCheck *check, WireErrorCode fault)
{
    Record *record = &check->record;
    Rules *rules = &record->round.facts.rules;
    int legal = check->game.moves.count;
    if (legal < record->round.moves.count) {
        check->fault = explain(record, legal, fault);
        if (check->file)
            check->fault = phrase("%s: %s", record_file_name(check->file).text, check->fault.text);
        if (fault != WIRE_ERROR(GAME_OVER) || rules->exact)
            return REPLAY_REFUSED;
        rules->exact = true; // they may have played on because the line was too long
        check->legal_as_written = legal;
        return REPLAY_GOES_ON;
    }
    if (check->legal_as_written != 0) {
        Phrase note = phrase(_("play goes on after the long line of move %d, so only exactly %d "
                               "in a row is taken to win"),
                             check->legal_as_written, rules->in_a_row);
        phrase_add(&record->note, "\n", note.text);
    }
    add_facts(&check->game, &record->round.facts);
    return REPLAY_DONE;
}

ReplayStep replay_check_take_reply(ReplayCheck *check, const WireResponse *reply)
{
    if (reply->error) {
        check->fault = refusal_explain(&(Request){.kind = WIRE_KIND(REPLAY)}, reply);
        return REPLAY_REFUSED;
    }
    const Round *round = &check->record.round;
    Snapshot *game = &check->game;
    if (!reply->replayed || !response_read_replayed(game, reply->replayed->game) ||
        game->rules.width != round->facts.rules.width ||
        game->rules.height != round->facts.rules.height ||
        cell_list_common_start(&game->moves, &round->moves) != game->moves.count)
        return REPLAY_MALFORMED;
    return take_verdict(check, reply->replayed->fault);
}
