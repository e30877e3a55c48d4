#include "study/replay.h"

#include "clock.h"
#include "net/response.h"
#include "numbers.h"
#include "text/language.h"
#include "words/game.h"

#include <string.h>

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
    game->opening_count = (int)at_most(facts->opening_count, game->moves.count);
    game->ended_at = (uint64_t)(facts->ended_ms / SECOND_MS);
    game->set_up_count = facts->set_up_count;
    for (Mark mark = MARK_X; mark <= MARK_O; mark++) {
        Player *player = &game->players[mark];
        *player = (Player){.seated = true, .connected = true, .level = facts->players[mark].level};
        memcpy(player->name, facts->players[mark].name, sizeof player->name);
        text_sanitize(player->name, language_has_ascii_names());
    }
}

static ReplyHandler on_replayed;

static void ask(Replay *replay)
{
    ReplayRoom room;
    const Round *round = &replay->record.round;
    WireReplay *moves = request_replay(&room, round->facts.rules, &round->moves);
    moves->set_up_count = (uint32_t)round->facts.set_up_count;
    link_call(replay->link, &replay->call, moves, on_replayed, replay);
}

static void handle_illegal_move(Replay *replay, int ply, WireErrorCode fault)
{
    Rules *rules = &replay->record.round.facts.rules;
    if (fault == WIRE_ERROR(GAME_OVER) && !rules->exact && !rules->renju) {
        rules->exact = true; // they may have played on because the line was too long
        replay->legal_as_written = ply;
        ask(replay);
        return;
    }
    Phrase message = replay->file ? record_file_name(replay->file) : (Phrase){""};
    phrase_add(&message, ": ", explain(&replay->record, ply, fault).text);
    replay->done(replay->context, NULL, message.text);
}

static bool on_replayed(void *context, const Reply *reply)
{
    Replay *replay = context;
    if (reply->refusal) {
        replay->done(replay->context, NULL, reply->refusal);
        return true;
    }
    const Ttt__V1__Replayed *replayed = reply->response->replayed;
    const Round *round = &replay->record.round;
    Snapshot game;
    if (!replayed || !response_read_replayed(&game, replayed->game) ||
        !rules_are_same(game.rules, round->facts.rules) ||
        cell_list_common_start(&game.moves, &round->moves) != game.moves.count)
        return false;
    bool plays_on = game.moves.count < round->moves.count;
    if (plays_on && game.ending != ENDING_FOUL) {
        handle_illegal_move(replay, game.moves.count, replayed->fault);
        return true;
    }
    Phrase note = replay->record.note;
    if (plays_on)
        phrase_add(
            &note, "\n",
            phrase(_("move %d is forbidden and ends the round; the moves after it are left out"),
                   game.moves.count)
                .text);
    if (replay->legal_as_written != 0)
        phrase_add(&note, "\n",
                   phrase(_("play goes on after the long line of move %d, so only exactly %d in a "
                            "row is taken to win"),
                          replay->legal_as_written, game.rules.in_a_row)
                       .text);
    add_facts(&game, &round->facts);
    replay->done(replay->context, &game, note.text);
    return true;
}

void replay_start(Replay *replay, Link *link, const Record *record, const char *file,
                  ReplayDone *done, void *context)
{
    call_cancel(&replay->call);
    *replay =
        (Replay){.link = link, .done = done, .context = context, .file = file, .record = *record};
    ask(replay);
}
