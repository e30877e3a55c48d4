#include "storage/sgf_writer.h"

#include <inttypes.h>

enum { MOVES_IN_A_LINE = 12 };

static char colour(Mark mark)
{
    return mark == MARK_X ? 'B' : 'W';
}

static void write_text(FILE *file, const char *identifier, const char *text)
{
    if (!*text)
        return;
    fprintf(file, "%s[", identifier);
    for (; *text; text++) {
        if (*text == ']' || *text == '\\')
            fputc('\\', file);
        fputc(*text, file);
    }
    fputc(']', file);
}

static void write_rules(FILE *file, Rules rules)
{
    fprintf(file, "SZ[%d", rules.width);
    if (rules.height != rules.width)
        fprintf(file, ":%d", rules.height);
    fprintf(file, "]RU[%s%d in a row]", rules.exact ? "exactly " : "", rules.in_a_row);
}

static void write_player(FILE *file, Mark mark, const RoundPlayer *player)
{
    if (player->level == LEVEL_PERSON) {
        write_text(file, mark == MARK_X ? "PB" : "PW", player->name);
        return;
    }
    fprintf(file, "P%c[Computer (%s)]", colour(mark), level_label(player->level));
    if (player->level == LEVEL_UNKNOWN)
        fprintf(file, "X%c[?]", colour(mark));
    else
        fprintf(file, "X%c[%d]", colour(mark), (int)player->level);
}

const char *sgf_result(const RoundFacts *facts)
{
    bool black = facts->winner == MARK_X;
    if (facts->winner == MARK_NONE)
        return facts->ending == ENDING_NONE ? "" : facts->ending == ENDING_FULL_BOARD ? "0" : "?";
    if (facts->ending == ENDING_RESIGNATION)
        return black ? "B+R" : "W+R";
    if (facts->ending != ENDING_ABANDONMENT)
        return black ? "B+" : "W+";
    if (facts->forfeit == FORFEIT_TIME)
        return black ? "B+T" : "W+T";
    return black ? "B+F" : "W+F";
}

void sgf_write(FILE *file, const Round *round)
{
    const RoundFacts *facts = &round->facts;
    fputs("(;FF[4]GM[4]CA[UTF-8]AP[tictactoe:" VERSION "]", file);
    write_rules(file, facts->rules);
    fputc('\n', file);
    for (Mark mark = MARK_X; mark <= MARK_O; mark++)
        write_player(file, mark, &facts->players[mark]);
    write_text(file, "DT", facts->date);
    write_text(file, "RE", sgf_result(facts));
    if (facts->ending == ENDING_ABANDONMENT && facts->forfeit == FORFEIT_STALLING)
        fputs("XF[stalling]", file);
    if (facts->ended_ms != 0)
        fprintf(file, "XT[%" PRId64 "]", facts->ended_ms);
    if (facts->you != MARK_NONE)
        fprintf(file, "XS[%c]", colour(facts->you));
    if (facts->opening_count != 0)
        fprintf(file, "XO[%d]", facts->opening_count);

    for (int ply = 0; ply < round->moves.count; ply++) {
        int cell = round->moves.items[ply];
        fprintf(file, "%s;%c[%c%c]", ply % MOVES_IN_A_LINE == 0 ? "\n" : "",
                colour(mark_of_ply(ply)), 'a' + cell % facts->rules.width,
                'a' + cell / facts->rules.width);
    }
    fputs(")\n", file);
}
