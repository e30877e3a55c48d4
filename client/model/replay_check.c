#include "model/replay_check.h"

#include "game/words.h"
#include "net/refusal.h"
#include "net/response.h"
#include "text/language.h"

#include <string.h>

void judging_begin(Judging *judging, const Record *record, const char *file)
{
    judging->file = file;
    judging->record = *record;
    judging->legal_as_written = 0;
}

Request judging_request(const Judging *judging)
{
    const Round *round = &judging->record.round;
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
    return record_fault_at(record->places[ply], phrase(format, ply + 1, cell.text).text);
}

// The board alone says who won, unless this program wrote down a resignation or the like.
static void add_facts(Snapshot *game, const RoundFacts *facts)
{
    if (game->phase != PHASE_OVER && facts->ended_ms != 0 && facts->ending != ENDING_LINE &&
        facts->ending != ENDING_FULL_BOARD) {
        game->winner = facts->winner;
        game->ending = facts->ending;
        game->forfeit = facts->forfeit;
    }
    game->phase = PHASE_OVER;
    game->to_move = MARK_NONE;
    game->you = facts->you;
    game->opening_count = facts->opening_count;
    for (Mark mark = MARK_X; mark <= MARK_O; mark++) {
        Player *player = &game->players[mark];
        *player = (Player){.seated = true, .connected = true, .level = facts->players[mark].level};
        memcpy(player->name, facts->players[mark].name, sizeof player->name);
        text_make_harmless(player->name, language_has_ascii_names());
    }
}

static JudgingStep take_verdict(Judging *judging, WireErrorCode fault)
{
    Record *record = &judging->record;
    Rules *rules = &record->round.facts.rules;
    int legal = judging->game.moves.count;
    if (legal < record->round.moves.count) {
        judging->fault = explain(record, legal, fault);
        if (judging->file)
            judging->fault =
                phrase("%s: %s", record_file_name(judging->file).text, judging->fault.text);
        if (fault != WIRE_ERROR(GAME_OVER) || rules->exact)
            return JUDGING_REFUSED;
        rules->exact = true; // they may have played on because the line was too long
        judging->legal_as_written = legal;
        return JUDGING_GOES_ON;
    }
    if (judging->legal_as_written != 0) {
        Phrase note = phrase(_("play goes on after the long line of move %d, so only exactly %d "
                               "in a row is taken to win"),
                             judging->legal_as_written, rules->in_a_row);
        phrase_add(&record->note, "\n", note.text);
    }
    add_facts(&judging->game, &record->round.facts);
    return JUDGING_DONE;
}

JudgingStep judging_take_reply(Judging *judging, const WireResponse *reply)
{
    if (reply->error) {
        judging->fault =
            reply->error->code == WIRE_ERROR(UNSUPPORTED)
                ? phrase("%s", _("The daemon is too old to review saved rounds and records."))
                : refusal_explain(reply->error, WIRE_KIND(REPLAY), 0);
        return JUDGING_REFUSED;
    }
    const Round *round = &judging->record.round;
    Snapshot *game = &judging->game;
    if (!reply->replayed || !response_read_replayed(game, reply->replayed->game) ||
        game->rules.width != round->facts.rules.width ||
        game->rules.height != round->facts.rules.height ||
        cell_list_common_start(&game->moves, &round->moves) != game->moves.count)
        return JUDGING_NO_SENSE;
    return take_verdict(judging, reply->replayed->fault);
}
