// Reads the games of a file: SGF, moves as text, or a download from PlayOK. docs/records.md says
// what each may hold. The text is decoded to UTF-8 before it is parsed. Time and memory are linear
// in the size of the file.
#pragma once

#include "records/record.h"

enum { RECORD_MAX_MIB = 16, RECORD_MAX_SIZE = RECORD_MAX_MIB << 20 };

typedef struct RecordReader RecordReader;

// `given` holds what the user said of the rules, and zeros for the rest. The caller owns the
// reader, which keeps a copy of the bytes. NULL, with `fault`, if they are not text.
RecordReader *record_reader_new(const char *bytes, size_t size, Rules given, Phrase *fault);

// The same for standard input, or for what `open` has just returned, which it closes.
RecordReader *record_reader_from_file(int file, Rules given, Phrase *fault);
void record_reader_free(RecordReader *reader);

// False after the last game. There is always a first, if only to carry a fault.
bool record_reader_next(RecordReader *reader, Record *record);

// Whether `text` starts as a game does, to tell moves on the command line from a file's name.
bool record_starts_with_moves(const char *text);
