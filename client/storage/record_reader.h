// Reads the games of a file: SGF, moves as text, or a download from PlayOK. docs/records.md says
// what each may hold. Time and memory grow with the file, and no faster.
#pragma once

#include "storage/record.h"

typedef struct RecordReader RecordReader;

// `given` holds what the user said of the rules, and zeros for the rest. The caller owns the
// reader, which keeps a copy of the bytes. NULL, with `fault`, if they are no text.
RecordReader *record_reader_new(const char *bytes, size_t size, Rules given, Phrase *fault);

// The same for what is left to read of an open file, which stays the caller's.
RecordReader *record_reader_from_file(int file, Rules given, Phrase *fault);
void record_reader_free(RecordReader *reader);

// False after the last game. There is always a first, if only to carry a fault.
bool record_reader_next(RecordReader *reader, Record *record);
