// The table behind fair_opening.h. tools/fair_openings.c writes its .c file. Constants only.
#pragma once

#include <stdint.h>

enum {
    FAIR_SIDE = 15,
    FAIR_IN_A_ROW = 5,
    FAIR_OPENING_COUNT = 48, // for each rule
    FAIR_MAX_MARKS = 5,
};

typedef struct {
    uint8_t count;
    uint8_t cells[FAIR_MAX_MARKS];
} FairOpening;

enum { FAIR_FREESTYLE, FAIR_EXACT, FAIR_RENJU, FAIR_RULE_COUNT };

extern const FairOpening FAIR_OPENINGS[FAIR_RULE_COUNT][FAIR_OPENING_COUNT];
