#include "records/record_reader.h"
#include "records/sgf.h"
#include "unit.h"

#include <stdlib.h>
#include <string.h>

#define PLAYOK_TAGS                                                           \
    "[Event \"?\"]\n[Black \"ada\"]\n[White \"bo\"]\n[Date \"2024.05.06\"]\n" \
    "[GameType \"61,15\"]\n\n"

static Record games[3];

// Keeps the first few, and returns how many there are.
static int read_bytes(const char *bytes, size_t size, Rules given)
{
    RecordReader *reader = record_reader_new(bytes, size, given, &games[0].fault);
    int count = 0;
    static Record rest;
    while (reader && record_reader_next(reader, count < 3 ? &games[count] : &rest))
        count++;
    record_reader_free(reader);
    return count;
}

static int read_text(const char *text)
{
    return read_bytes(text, strlen(text), (Rules){0});
}

static Phrase moves_of(int game)
{
    const Round *round = &games[game].round;
    assert_string_equal(games[game].fault.text, "");
    Phrase moves = {""};
    int width = round->facts.rules.width;
    for (int i = 0; i < round->moves.count; i++) {
        int cell = round->moves.items[i];
        phrase_add(&moves, " ", phrase("%c%d", 'a' + cell % width, cell / width + 1).text);
    }
    return moves;
}

static void assert_moves(const char *text, const char *moves)
{
    if (read_text(text) != 1 || *games[0].fault.text || strcmp(moves_of(0).text, moves) != 0)
        fail_msg("'%s' is not the one game %s: %s", text, moves, games[0].fault.text);
}

static void assert_fault(const char *text, const char *start)
{
    read_text(text);
    if (strncmp(games[0].fault.text, start, strlen(start)) != 0)
        fail_msg("'%.60s' gives '%s', not '%s'", text, games[0].fault.text, start);
}

static void assert_rules(int width, int height, int in_a_row, bool exact)
{
    Rules rules = games[0].round.facts.rules;
    assert_string_equal(games[0].fault.text, "");
    assert_int_equal(rules.width, width);
    assert_int_equal(rules.height, height);
    assert_int_equal(rules.in_a_row, in_a_row);
    assert_int_equal(rules.exact, exact);
}

static const char *name_of(int game, Mark mark)
{
    return games[game].round.facts.players[mark].name;
}

TEST(one_game_has_many_spellings)
{
    static const char *const SPELLINGS[] = {
        "h8i9j10",
        "H8 I9 J10\r\n",
        "h8,i9, j10",
        "1. h8 i9 2. j10",
        "1.h8 2.i9 3.j10 1-0",
        "1. h8 1... i9\n2) j10 *",
        "h8\ni9\nj10\n",
        "\ufeff# a title\nｈ８，ｉ９、ｊ１０",
        "h8\243\254i9\243\254j10", // with the commas of GB2312
        (PLAYOK_TAGS "1. h8 i9 2. j10 0-1\n"),
        "(;GM[4]SZ[15];B[hh];W[ii];B[jj])",
        "(;SZ[15]B5[aa]N1[x]b2[cc]Black2[dd];B[hh]2W[bb];W[ii];B[jj])",
        "(;GM[1]SZ[15]B[HH]W[II]B[JJ];)",
        "(;gm[5] sz [ 15 ]\r\n; b [hh] ;White[i\ni]\n;Black[jj] )\x1a",
        "Here is my game (the last):\n(;SZ[15];B[hh];W[ii];B[jj])\nThanks",
        "(;SZ[15];B[hh]LB[aa:x]C[a \\] ;W[aa\\]\n](;W[ii](;B[jj])(;B[aa]))(;W[bb]AB[cc]))",
    };
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++)
        assert_moves(SPELLINGS[i], "h8 i9 j10");
}

TEST(text_may_be_wrapped_at_any_byte)
{
    static const char *const TEXTS[] = {"h8a1j10k1b11", "1. h8 a1 2. j10 k1 3. b11 1-0"};
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        for (int cut = 0; TEXTS[i][cut]; cut++) {
            const char *rest = TEXTS[i] + cut + (TEXTS[i][cut] == ' ');
            assert_moves(phrase("%.*s\r\n%s", cut, TEXTS[i], rest).text, "h8 a1 j10 k1 b11");
        }
    }
}

TEST(games_are_told_apart)
{
    static const char *const FILES[] = {
        "h8 i9 j10\nh8 g7 f6\n",
        "h8 i9\nj10\n\nh8\ng7 f6\n",
        "1. h8 i9 2. j10\n1. h8 g7 2. f6",
        "h8 i9 j10 1-0 h8 g7 f6 0-1",
        PLAYOK_TAGS "1. h8 i9 2. j10 1-0\n\n" PLAYOK_TAGS "1. h8 g7 2. f6 0-1\n",
        "(;B[hh];W[ii];B[jj])\n(;B[hh];W[gg];B[ff])",
    };
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        assert_int_equal(read_text(FILES[i]), 2);
        assert_string_equal(moves_of(0).text, "h8 i9 j10");
        assert_string_equal(moves_of(1).text, "h8 g7 f6");
    }
    assert_moves("h8 i9 j10\ng7 i9 f6", "h8 i9 j10 g7 i9 f6"); // for the daemon to refuse
}

TEST(a_bad_game_hides_no_other)
{
    assert_int_equal(read_text("(;SZ[20];B[hh])(;B[hh])(;B[aa"), 3);
    assert_string_equal(moves_of(1).text, "h8");
    assert_int_equal(read_text("1. h8 what 2. j10\n1. h8 g7"), 2);
    assert_string_equal(moves_of(1).text, "h8 g7");
}

TEST(the_board_is_the_records_or_the_users_or_the_smallest)
{
    read_text("b2 c3");
    assert_rules(3, 3, 3, false);
    read_text("b2 c4");
    assert_rules(15, 15, 5, false);
    read_bytes("b2", 2, (Rules){7, 6, 4, true, false});
    assert_rules(7, 6, 4, true);
    read_text("(;SZ[7:6]RU[1];B[ga])");
    assert_rules(7, 6, 5, true);
    read_text("(;GM[4]SZ[15]RU[0];B[hh])"); // Gomocup's number for five or more
    assert_rules(15, 15, 5, false);
    assert_string_equal(games[0].note.text, "");
    read_text(PLAYOK_TAGS "1. a1");
    assert_rules(15, 15, 5, true);
    read_bytes("(;SZ[9])", 8, (Rules){19, 19, 0, false, false});
    assert_rules(9, 9, 5, false);
    assert_non_null(strstr(games[0].note.text, "--board is ignored"));
    read_text("(;SZ[15]RU[Caro])");
    assert_non_null(strstr(games[0].note.text, "line 1, column 9: the rule 'Caro'"));
}

TEST(an_opening_swap_is_no_stone_and_may_change_the_seats)
{
    assert_moves(PLAYOK_TAGS "1. a1 b2 2. c3 white 3. -- d4 1-0", "a1 b2 c3 d4");
    assert_string_equal(name_of(0, MARK_X), "ada");
    assert_int_equal(games[0].round.facts.winner, MARK_X);
    assert_moves(PLAYOK_TAGS "1. a1 b2 2. c3 black 3. d4 1-0", "a1 b2 c3 d4");
    assert_string_equal(name_of(0, MARK_X), "bo");
    assert_int_equal(games[0].round.facts.winner, MARK_O);
    assert_moves("1. a1 b2 2. c3 d4 3. e5 -- 4. white -- 5. f6", "a1 b2 c3 d4 e5 f6");
    assert_string_equal(games[0].note.text, "");
}

TEST(a_game_stops_at_a_pass_and_says_so)
{
    static const char *const PASSES[] = {"h8 i9\n-- j10", "h8 i9\npass j10",
                                         "(;B[hh];W[ii];\nB[];W[jj])", "(;B[hh];W[ii];\nB[tt])"};
    for (size_t i = 0; i < COUNT_OF(PASSES); i++) {
        assert_moves(PASSES[i], "h8 i9");
        assert_non_null(strstr(games[0].note.text, "line 2, column 1: move 3 is a pass"));
    }
    assert_moves(PLAYOK_TAGS "1. a1 a2 2. a3 a4 3. a5 a6 4. a7 a8 5. -- b1",
                 "a1 a2 a3 a4 a5 a6 a7 a8");
    assert_non_null(strstr(games[0].note.text, "move 9 is a pass"));
}

TEST(what_cannot_be_shown_has_a_cause_and_a_place)
{
    static const char *const FAULTS[][2] = {
        {" \n", "there is no game"},
        {"Piskvorky 20x20, 11:11, 0\n10,10,0\n", "it starts as a Piskvork file"},
        {"Dear Ada,", "line 1, column 1: 'Dear' starts neither SGF"},
        {"h8 i9\r\n中 x", "line 2, column 1: '?' is not a move"},
        {"1. e4 e5 2. Nf3", "line 1, column 13: 'Nf3' is not a move"},
        {"1. h8 i9 2. j10 3. k11 l12", "line 1, column 17: the number 3"},
        {"h8 p16", "line 1, column 4: move 2, p16, is off the 15x15 board"},
        {"a0", "line 1, column 1: move 1, a0, is off"},
        {"[GameType \"20,8\"]\n1. d3", "line 1, column 1: GameType 20 is another game"},
        {"[GameType \"61,20\"]\n1. d3", "line 1, column 1: the board is 20x20"},
        {"[Black \"ada\"]\n[h8, i9]", "line 2, column 1: '[h8' is not a tag"},
        {"[BOARD]\nh8,i9\n[MORE]\nh8", "line 1, column 1: '[BOARD]' starts neither SGF"},
        {"(;GM[3])", "line 1, column 3: GM[3] is another game"},
        {"(;\rSZ[20])", "line 2, column 1: the board is 20x20"},
        {"(;SZ[big])", "line 1, column 3: 'big' is not the size"},
        {"(;SZ[3]RU[5 in a row])", "line 1, column 8: 5 in a row cannot"},
        {"(;C[中文]AB[aa][bb];W[cc])", "line 1, column 8: the set-up stones, 2 black and 0 white"},
        {"(;AB[aa];B[cc])", "line 1, column 3: the set-up stones are 1 black and 0 white, but"},
        {"(;B[aa];AW[cc])", "line 1, column 9: set-up stones (AB, AW) after the first move"},
        {"(;AB[aa]AE[aa])", "line 1, column 9: AE takes stones off"},
        {"(;QPR[aa,bb,cc];QSLW[dd];B[ee])", "line 1, column 3: Gomoku Quest's opening stones"},
        {"(;AB[h8])", "line 1, column 3: the set-up stone 'h8' is not"},
        {"(;AB[aa:zz])", "line 1, column 3: there are more moves"},
        {"(;B[aa];B[bb])", "line 1, column 9: move 2 is out of turn"},
        {"(;B[h8])", "line 1, column 3: move 1, 'h8', is not a point"},
        {"(;SZ[3];B[ad])", "line 1, column 9: move 1, a4, is off the 3x3 board"},
        {"(;B[aa];W[b", "line 1, column 9: the file ends inside"},
        {"(;B[aa];W[bb]", "line 1, column 14: the file ends before"},
        {"(;B[aa]);W[bb])", "line 1, column 9: ';W[bb])' stands outside"},
        {"(;B[aa] \x1b[2J)", "line 1, column 9: '?[2J)' is not SGF"},
    };
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++)
        assert_fault(FAULTS[i][0], FAULTS[i][1]);
    assert_int_equal(read_bytes("h8\0\1i9", 6, (Rules){0}), 0);
    assert_non_null(strstr(games[0].fault.text, "byte 3 is not text"));
}

static void assert_note(const char *part)
{
    if (!strstr(games[0].note.text, part) || strchr(games[0].note.text, '\n'))
        fail_msg("'%s' is not one note with '%s'", games[0].note.text, part);
}

TEST(a_byte_order_mark_outweighs_ca)
{
    static const char TEXT[] = "(;CA[gb2312]PB[Jos\xe9];B[hh])";
    for (size_t form = 0; form < 4; form++) {
        size_t unit = form < 2 ? 2 : 4;
        size_t low = form % 2 * (unit - 1);
        unsigned char wide[4 * sizeof TEXT] = {0};
        wide[low] = 0xff;
        wide[low == 0 ? 1 : low - 1] = 0xfe;
        for (size_t i = 0; TEXT[i]; i++)
            wide[unit * (i + 1) + low] = (unsigned char)TEXT[i];
        assert_int_equal(read_bytes((char *)wide, unit * sizeof TEXT, (Rules){0}), 1);
        assert_string_equal(moves_of(0).text, "h8");
        assert_string_equal(name_of(0, MARK_X), "José");
    }
    assert_moves("\ufeff(;CA[gb2312]PB[张];B[hh])", "h8");
    assert_string_equal(name_of(0, MARK_X), "张");
}

TEST(each_game_is_decoded_as_it_declares)
{
    assert_int_equal(read_text("(;PB[张三])(;PB[\xd5\xc5\xc8\xfd]CA[gb2312])(;PB[张三])"), 3);
    for (int game = 0; game < 3; game++)
        assert_string_equal(name_of(game, MARK_X), "张三");

    static const char *const NAMES[][2] = {
        {"(;CA[gb2312]PB[\xc2\xbd\xce\xb0];B[hh])", "陆伟"}, // also valid as UTF-8
        {"(;CA[ISO-8859-1]PB[Jos\xe9]PW [x];B[hh])", "José"},
        {"(;CA[ISO-8859-1]PB[a]C[see [caf\xe9\\] (good)];B[hh])", "a"},
        {"(;PB[\x81\\]CA[GBK];B[hh])", "乗"},    // its second byte is a backslash
        {"(; ca [ gbk ]PB[\x81]];B[hh])", "乚"}, // or a bracket
        {"(;CA[Shift_JIS]PB[\x95\\\\]];B[hh])", "表]"},
        {"(;CA[gb2312]PB[\xd5\\];B[hh]C[])", "誠"}, // in GBK only
        {"(;CA[EUC_CN]PB[\xd5\\];B[hh]C[])", "誠"},
        {"(;CA[x-gbk]PB[\x95\x32\x82\x36];B[hh])", "𠀀"},
        {"(;CA[Shift-JIS]PB[\x94\\\\]];B[hh])", "能]"},
        {"(;CA[MS_Kanji]PB[\x87\x40\\]];B[hh])", "①]"},
        {"(;CA[csBig5]PB[\xb3\\];B[hh]C[])", "許"},
        {"(;CA[ks_c_5601-1987]PB[\x8c\x63];B[hh])", "똠"},
        {"(;CA[latin1]PB[Ale\x9a];B[hh])", "Aleš"},
        {"(;CA[ISO-2022-KR]PB[\x1b$)C\x0e)1\x0f];B[hh])", "㈀"}, // a parenthesis begins both
        {"(;PB[\ufffd\\]];B[hh])", "\ufffd]"},
        {"(;C[not CA[GBK\\] :)]PB[张];B[hh])", "张"},
        {"(;CA[nonsense]PB[José];B[hh])", "José"},
        {"(;CA[UTF-16]PB[José];B[hh])", "José"},
        {"(;PB[a\x1b[2J\\\nb\tc];B[hh])", "a?[2Jb c"},
    };
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        assert_moves(NAMES[i][0], "h8");
        assert_string_equal(name_of(0, MARK_X), NAMES[i][1]);
        assert_string_equal(games[0].note.text, "");
    }
}

TEST(text_that_does_not_decode_is_replaced_with_one_note)
{
    static const char *const CASES[][3] = {
        {"(;PB[Concei\xe7\xe3o]PW[\xe9];B[hh])", "Concei\ufffd\ufffdo", "add CA"},
        {"(;CA[UTF-8]PB[Jos\xe9];B[hh])", "Jos\ufffd", "not UTF-8"},
        {"(;CA[gb2312]PB[Jos\xe9 ];B[hh])", "Jos\ufffd ", "not gb2312"},
        {"(;CA[nonsense]PB[Jos\xe9];B[hh])", "Jos\ufffd", "nonsense is not known"},
        {"[Black \"Jos\xe9\"]\n1.\xa0h8", "Jos\ufffd", "save the file as UTF-8"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_moves(CASES[i][0], "h8");
        assert_string_equal(name_of(0, MARK_X), CASES[i][1]);
        assert_note(CASES[i][2]);
    }
}

TEST(a_game_is_refused_if_text_that_does_not_decode_may_hide_a_move)
{
    static const char *const CASES[][2] = {
        {"(;B[hh]C[\x89\xc2\x94\\];W[ii])", "add CA"}, // Shift JIS, whose end is valid UTF-8
        {"(;PB[\xb3\\];B[hh];W[ii])", "add CA"},       // Big5
        {"(;B[hh]C[\xb3\\\\];W[aa\\]];W[ii])", "add CA"},
        {"(;B[hh]C[\xb3\\])", "add CA"},
        {"(;PB[\x81]];B[hh])", "add CA"},
        {"(;CA[UTF-8]PB[\xb3\\];B[hh];W[ii])", "make the game's CA name"},
        {"(;CA[Big5]PB[\x88\\];B[hh];W[ii])", "make the game's CA name"}, // Big5-HKSCS
        {"(;CA[gb2312]PB[Jos\xe9];B[hh])", "not gb2312"}, // with the bracket, a character
        {"\ufeff(;PB[\xb3\\];B[hh];W[ii])", "save the file as UTF-8"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_fault(CASES[i][0], "line 1, column ");
        if (!strstr(games[0].fault.text, CASES[i][1]))
            fail_msg("'%s' lacks '%s'", games[0].fault.text, CASES[i][1]);
    }
}

TEST(set_up_stones_become_the_opening)
{
    static const struct {
        const char *text;
        const char *moves;
        int opening_count;
        bool white_began;
    } CASES[] = {
        {"(;AW[aa][bb]AB[hh][ii])", "h8 a1 i9 b2", 4, false},
        {"(;AB[hh];AB[ii]AW[aa];W[bb])", "h8 a1 i9 b2", 3, false},
        {"(;AB[hh:ih]AW[aa:ab]AE[])", "h8 a1 i8 a2", 4, false},
        {"(;AB[hh]AW[aa];W[bb])", "a1 h8 b2", 2, true},
        {"(;AB[hh]AW[aa]PL[W])", "a1 h8", 2, true},
        {"(;AW[hh];B[aa])", "h8 a1", 1, true},
        {"(;W[hh];B[aa])", "h8 a1", 0, true},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_moves(CASES[i].text, CASES[i].moves);
        assert_int_equal(games[0].round.facts.opening_count, CASES[i].opening_count);
        assert_string_equal(games[0].note.text,
                            CASES[i].white_began ? "White, who began, is shown as X" : "");
    }
    assert_moves("(;PB[ada]PW[bo]RE[W+R];W[hh])", "h8");
    assert_string_equal(name_of(0, MARK_X), "bo");
    assert_int_equal(games[0].round.facts.winner, MARK_X);
}

TEST(size_and_depth_are_limited)
{
    char *text = malloc(RECORD_MAX_SIZE + 1);
    assert_non_null(text);
    for (size_t depth = SGF_MAX_DEPTH; depth <= SGF_MAX_DEPTH + 1; depth++) {
        memset(text, '(', depth);
        memset(text + depth, ')', depth);
        read_bytes(text, 2 * depth, (Rules){0});
        assert_string_equal(games[0].fault.text,
                            depth == SGF_MAX_DEPTH
                                ? ""
                                : "line 1, column 1001: variations are nested more than 1000 deep");
    }
    memset(text, ';', RECORD_MAX_SIZE + 1);
    text[0] = '(';
    text[RECORD_MAX_SIZE - 1] = ')';
    assert_int_equal(read_bytes(text, RECORD_MAX_SIZE, (Rules){0}), 1);
    assert_string_equal(games[0].fault.text, "");
    assert_int_equal(read_bytes(text, RECORD_MAX_SIZE + 1, (Rules){0}), 0);
    assert_string_equal(games[0].fault.text, "it is larger than 16 MiB");
    free(text);
}

static Phrase written(const Record *record)
{
    Phrase head = {""};
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    assert_non_null(file);
    sgf_write(file, record, NULL, NULL);
    assert_int_equal(fclose(file), 0);
    assert_int_equal(read_bytes(text, size, (Rules){0}), 1);
    phrase_add(&head, "", text);
    free(text);
    return head;
}

static void assert_reads_back(const Round *round)
{
    Phrase first = written(&(Record){.round = *round});
    const Round again = games[0].round;
    Rules rules = round->facts.rules;
    assert_rules(rules.width, rules.height, rules.in_a_row, rules.exact);
    assert_string_equal(games[0].note.text, "");
    assert_memory_equal(&again.moves, &round->moves,
                        sizeof(int) * (size_t)(1 + round->moves.count));
    assert_string_equal(name_of(0, MARK_X), round->facts.players[MARK_X].name);
    assert_int_equal(again.facts.players[MARK_O].level, round->facts.players[MARK_O].level);
    assert_int_equal(again.facts.ending, round->facts.ending);
    if (again.facts.ending == ENDING_ABANDONMENT)
        assert_int_equal(again.facts.forfeit, round->facts.forfeit);
    if (again.facts.ending == ENDING_FULL_BOARD)
        assert_int_equal(again.facts.draw_cause, round->facts.draw_cause);
    assert_int_equal(again.facts.is_unscored, round->facts.is_unscored);
    assert_string_equal(written(&(Record){.round = again}).text, first.text);
}

TEST(what_is_written_reads_back_for_every_board_and_rule)
{
    Round round = {.facts = {.players[MARK_X].name = "中];B[aa]\\",
                             .you = MARK_X,
                             .winner = MARK_O,
                             .opening_count = 2,
                             .ended_ms = 1,
                             .date = "2024-05-06"}};
    static const Ending ENDINGS[] = {ENDING_LINE, ENDING_RESIGNATION, ENDING_ABANDONMENT,
                                     ENDING_FULL_BOARD};
    size_t turn = 0;
    for (int width = WIRE_MIN_SIDE; width <= WIRE_MAX_SIDE; width++) {
        for (int height = WIRE_MIN_SIDE; height <= WIRE_MAX_SIDE; height++) {
            round.moves.count = width * height;
            for (int i = 0; i < round.moves.count; i++)
                round.moves.items[i] = round.moves.count - 1 - i;
            for (int line = WIRE_MIN_SIDE; line <= width || line <= height; line++, turn++) {
                round.facts.rules = (Rules){width, height, line, turn % 2 == 0, false};
                round.facts.players[MARK_O].level = (Level)(turn % (LEVEL_UNKNOWN + 1));
                round.facts.ending = ENDINGS[turn % COUNT_OF(ENDINGS)];
                round.facts.forfeit = (Forfeit)(turn / COUNT_OF(ENDINGS) % (FORFEIT_STALLING + 1));
                round.facts.winner = round.facts.ending == ENDING_FULL_BOARD ? MARK_NONE : MARK_O;
                round.facts.draw_cause = (DrawCause)(turn % (DRAW_UNKNOWN + 1));
                round.facts.is_unscored = turn % 3 == 0;
                assert_reads_back(&round);
            }
        }
    }
}

TEST(a_kept_property_reads_back_whatever_byte_is_in_it_or_between_its_values)
{
    static const char *const SPOTS[][2] = {
        {"LB[aa:x]", "[bb:y]"}, {"LB", "[aa:x]"}, {"C[a", "b]"}, {"C[a\\", "]"}, {"C[", "\\]]"}};
    for (size_t i = 0; i < COUNT_OF(SPOTS); i++) {
        for (int byte = 1; byte <= UINT8_MAX; byte++) {
            read_text(phrase("(;B[hh]%s%c%s;W[ii])", SPOTS[i][0], byte, SPOTS[i][1]).text);
            if (*games[0].fault.text)
                continue;
            written(&games[0]);
            assert_string_equal(moves_of(0).text, "h8 i9");
        }
    }
    assert_moves("(;B[hh]LB[aa:x]\v[bb:y\fz])", "h8");
    assert_non_null(strstr(written(&games[0]).text, ";B[hh]LB[aa:x] [bb:y z])"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_game_has_many_spellings),
        cmocka_unit_test(text_may_be_wrapped_at_any_byte),
        cmocka_unit_test(games_are_told_apart),
        cmocka_unit_test(a_bad_game_hides_no_other),
        cmocka_unit_test(the_board_is_the_records_or_the_users_or_the_smallest),
        cmocka_unit_test(an_opening_swap_is_no_stone_and_may_change_the_seats),
        cmocka_unit_test(a_game_stops_at_a_pass_and_says_so),
        cmocka_unit_test(what_cannot_be_shown_has_a_cause_and_a_place),
        cmocka_unit_test(a_byte_order_mark_outweighs_ca),
        cmocka_unit_test(each_game_is_decoded_as_it_declares),
        cmocka_unit_test(text_that_does_not_decode_is_replaced_with_one_note),
        cmocka_unit_test(a_game_is_refused_if_text_that_does_not_decode_may_hide_a_move),
        cmocka_unit_test(set_up_stones_become_the_opening),
        cmocka_unit_test(size_and_depth_are_limited),
        cmocka_unit_test(what_is_written_reads_back_for_every_board_and_rule),
        cmocka_unit_test(a_kept_property_reads_back_whatever_byte_is_in_it_or_between_its_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
