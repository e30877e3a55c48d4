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

static void write_escaped(FILE *file, const char *text)
{
    for (; *text; text++)
        fprintf(file, *text == ']' || *text == '\\' ? "\\%c" : "%c", *text);
}

static void write_text(FILE *file, const char *identifier, const char *text)
{
    if (!*text)
        return;
    fprintf(file, "%s[", identifier);
    write_escaped(file, text);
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

// Another program's text may be on its way to a terminal. White space must stay white space, since
// nothing else may stand between a property's values.
static void write_kept(FILE *file, const char *text, const char *end)
{
    while (text < end) {
        const char *start = text;
        text_next(&text);
        Phrase letter = phrase("%.*s", (int)(text - start), start);
        if (text_is_sanitized(letter.text) || strchr("\t\r\n", *start))
            fputs(letter.text, file);
        else
            fputc(strchr(SGF_SPACES, *start) ? ' ' : '?', file);
    }
}

// A node may have each property once, so the review's comment joins the record's.
static void write_annotations(FILE *file, const Annotations *kept, int ply, const char *comment,
                              bool is_bad)
{
    fputs(is_bad ? "BM[1]" : "", file);
    const char *text = kept->text;
    for (int i = 0; i < kept->count; i++, text += strlen(text) + 1) {
        if (kept->plies[i] != ply || (is_bad && strncmp(text, "BM[", 3) == 0))
            continue;
        write_kept(file, text, text + strlen(text) - 1);
        if (strncmp(text, "C[", 2) == 0) {
            write_escaped(file, strstr(text, comment) ? "" : phrase("\n%s", comment).text);
            comment = "";
        }
        fputc(']', file);
    }
    write_text(file, "C", comment);
}

static void write_move(FILE *file, Rules rules, const CellList *moves, int ply, bool starts_line)
{
    fprintf(file, "%s;%c", starts_line || ply % MOVES_IN_A_LINE == 0 ? "\n" : "",
            colour(mark_of_ply(ply)));
    write_point(file, rules, moves->items[ply]);
}

void sgf_write(FILE *file, const Record *record, SgfComment *comment, const void *review)
{
    const Round *round = &record->round;
    const CellList *other = &record->variation.moves;
    int branch = other->count > 0 ? record->variation.branch : round->moves.count;
    write_facts(file, &round->facts);
    write_set_up(file, round);
    write_annotations(file, &record->annotations, 0, "", false);
    for (int ply = round->facts.set_up_count; ply < round->moves.count; ply++) {
        bool is_bad = false;
        Phrase text = comment ? comment(review, ply, &is_bad) : (Phrase){""};
        fputs(ply == branch ? "\n(" : "", file);
        write_move(file, round->facts.rules, &round->moves, ply, *text.text);
        write_annotations(file, &record->annotations, ply + 1, text.text, is_bad);
    }
    fputs(branch < round->moves.count ? ")\n(" : "", file);
    for (int ply = branch; ply < other->count; ply++)
        write_move(file, round->facts.rules, other, ply, false);
    fputs(branch < round->moves.count ? "))\n" : ")\n", file);
}

const char *sgf_omissions(const Record *record)
{
    return record->annotations.is_partial
               ? _("Some of the record's own comments or variations are left out.")
               : "";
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

bool sgf_save(const Record *record, SgfComment *comment, const void *review, Phrase *message)
{
    Phrase name;
    FILE *file = create_file(&record->round, &name);
    bool is_saved = file != NULL;
    if (file) {
        sgf_write(file, record, comment, review);
        is_saved = !ferror(file);
        is_saved &= fclose(file) == 0;
    }
    *message = is_saved ? phrase(_("Saved in this directory as %s"), name.text)
                        : phrase(_("Cannot write %s: %s"), name.text, strerror(errno));
    phrase_add(message, "\n", is_saved ? sgf_omissions(record) : "");
    if (file && !is_saved)
        unlink(name.text);
    return is_saved;
}
