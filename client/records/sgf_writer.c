#include "records/sgf.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum { MOVES_IN_A_LINE = 12, MAX_NAMESAKES = 10000 };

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
    if (rules.renju)
        fputs("]RU[Renju]", file);
    else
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

static void write_facts(FILE *file, const RoundFacts *facts)
{
    fputs("(;FF[4]GM[4]CA[UTF-8]AP[tictactoe:" VERSION "]", file);
    write_rules(file, facts->rules);
    fputc('\n', file);
    for (Mark mark = MARK_X; mark <= MARK_O; mark++)
        write_player(file, mark, &facts->players[mark]);
    write_text(file, "DT", facts->date);
    write_text(file, "RE", sgf_result(facts));
    if (facts->ending == ENDING_ABANDONMENT && facts->forfeit == FORFEIT_STALLING)
        fputs("XF[stalling]", file);
    if (facts->ending == ENDING_FULL_BOARD)
        write_text(file, "XD", SGF_DRAW_CAUSES[facts->draw_cause]);
    if (facts->ended_ms != 0)
        fprintf(file, "XT[%" PRId64 "]", facts->ended_ms);
    if (facts->you != MARK_NONE)
        fprintf(file, "XS[%c]", colour(facts->you));
    if (facts->opening_count != 0)
        fprintf(file, "XO[%d]", facts->opening_count);
    if (facts->is_unscored)
        fputs("XP[1]", file);
}

static void write_point(FILE *file, Rules rules, int cell)
{
    fprintf(file, "[%c%c]", 'a' + cell % rules.width, 'a' + cell / rules.width);
}

static void write_set_up(FILE *file, const Round *round)
{
    int count = round->facts.set_up_count;
    for (int first = 0; first < 2 && first < count; first++) {
        fprintf(file, "\nA%c", colour(mark_of_ply(first)));
        for (int ply = first; ply < count; ply += 2)
            write_point(file, round->facts.rules, round->moves.items[ply]);
    }
    if (count > 0)
        fprintf(file, "PL[%c]", colour(mark_of_ply(count)));
}

static void write_moves(FILE *file, Rules rules, const CellList *moves, int from, int to,
                        const SgfNotes *notes)
{
    for (int ply = from; ply < to; ply++) {
        bool is_bad = false;
        Phrase comment = notes ? notes->comment(notes->context, ply, &is_bad) : (Phrase){""};
        fprintf(file, "%s;%c", ply % MOVES_IN_A_LINE == 0 || *comment.text ? "\n" : "",
                colour(mark_of_ply(ply)));
        write_point(file, rules, moves->items[ply]);
        fputs(is_bad ? "BM[1]" : "", file);
        write_text(file, "C", comment.text);
    }
}

void sgf_write(FILE *file, const Round *round, const SgfNotes *notes)
{
    Rules rules = round->facts.rules;
    const CellList *other = notes ? &notes->variation.moves : NULL;
    int branch = other && other->count > 0 ? notes->variation.branch : round->moves.count;
    write_facts(file, &round->facts);
    write_set_up(file, round);
    write_moves(file, rules, &round->moves, round->facts.set_up_count, branch, notes);
    if (branch < round->moves.count) {
        fputs("\n(", file);
        write_moves(file, rules, &round->moves, branch, round->moves.count, notes);
        fputs(")\n(", file);
    }
    if (other)
        write_moves(file, rules, other, branch, other->count, NULL);
    fputs(branch < round->moves.count ? "))\n" : ")\n", file);
}

static FILE *create_file(const Round *round, Phrase *name)
{
    Phrase stamp = round_end_time(&round->facts, "-%Y%m%d-%H%M");
    *name = phrase("tictactoe%s.sgf", stamp.text);
    FILE *file = fopen(name->text, "wxe");
    for (int number = 2; !file && errno == EEXIST && number <= MAX_NAMESAKES; number++) {
        *name = phrase("tictactoe%s-%d.sgf", stamp.text, number);
        file = fopen(name->text, "wxe");
    }
    return file;
}

bool sgf_save(const Round *round, const SgfNotes *notes, Phrase *message)
{
    Phrase name;
    FILE *file = create_file(round, &name);
    bool is_saved = file != NULL;
    if (file) {
        sgf_write(file, round, notes);
        is_saved = !ferror(file);
        is_saved &= fclose(file) == 0;
    }
    *message = is_saved ? phrase(_("Saved in this directory as %s"), name.text)
                        : phrase(_("Cannot write %s: %s"), name.text, strerror(errno));
    if (file && !is_saved)
        unlink(name.text);
    return is_saved;
}
