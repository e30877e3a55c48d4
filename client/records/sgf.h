// SGF, which is also the stored format of saved rounds: docs/records.md. Of a game's tree the
// parser reads the main line and the variation that follows it, and checks only the syntax of the
// rest. The caller owns every value.
#pragma once

#include "records/record.h"

#include <stdio.h>

#define SGF_SPACES " \t\r\n\v\f"

enum { SGF_MAX_DEPTH = 1000 };

// A short value, without white space.
typedef struct {
    char text[32];
} SgfWord;

// These work on bytes that are not decoded yet, in any character set that extends ASCII.
bool sgf_is_in(const char *bytes);
const char *sgf_find_game(const char *bytes); // its start, or the end of the text
SgfWord sgf_find_charset(const char *game);   // its CA, or empty
bool sgf_starts_property(const char *bytes);  // or the next value, as after a closing bracket

void sgf_fail_as_ambiguous(RecordBuilder *builder, Place place);

// False, with a fault, if what follows a game looks like a part of it that was cut off.
bool sgf_check_after_game(Source *source, RecordBuilder *builder);

// Finds the end of a game that is decoded in pieces. Zeroed at first.
typedef struct {
    int depth;
    bool in_value;
    bool after_backslash;
} SgfNesting;

bool sgf_closes_game(SgfNesting *nesting, const char *next_piece);

// Parses one game in UTF-8. False after a syntax error.
bool sgf_read_game(Source *source, RecordBuilder *builder);

// What a review says of a move, or nothing.
typedef Phrase SgfComment(const void *review, int ply, bool *is_bad);

// A variation from the round's end continues the main line. `comment` may be NULL, and nothing else
// is translated. A failure shows in ferror(file).
void sgf_write(FILE *file, const Record *record, SgfComment *comment, const void *review);
const char *sgf_omissions(const Record *record); // to tell the player of, or empty

// To a new file in the working directory, named after the round's end. `message` tells the player
// its name, or why there is none.
bool sgf_save(const Record *record, SgfComment *comment, const void *review, Phrase *message);

extern const char *const SGF_DRAW_CAUSES[]; // XD's values

// The value of its RE property, such as "B+R". Empty if there is no result.
const char *sgf_result(const RoundFacts *facts);
