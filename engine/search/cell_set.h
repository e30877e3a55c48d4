// A set of cells, one bit each. A plain value that owns nothing.
#pragma once

#include "board.h"

enum { CELL_SET_WORDS = (BOARD_MAX_CELLS + 63) / 64 };

typedef struct {
    uint64_t words[CELL_SET_WORDS];
} CellSet;

static inline void cell_set_add(CellSet *set, int cell)
{
    set->words[(unsigned)cell / 64] |= UINT64_C(1) << ((unsigned)cell % 64);
}

static inline void cell_set_remove(CellSet *set, int cell)
{
    set->words[(unsigned)cell / 64] &= ~(UINT64_C(1) << ((unsigned)cell % 64));
}

static inline void cell_set_flip_if(CellSet *set, int cell, bool condition)
{
    set->words[(unsigned)cell / 64] ^= (uint64_t)condition << ((unsigned)cell % 64);
}

static inline bool cell_set_has(const CellSet *set, int cell)
{
    return set->words[(unsigned)cell / 64] >> ((unsigned)cell % 64) & 1;
}

static inline void cell_set_unite(CellSet *set, const CellSet *other)
{
    for (int i = 0; i < CELL_SET_WORDS; i++)
        set->words[i] |= other->words[i];
}

static inline void cell_set_intersect(CellSet *set, const CellSet *other)
{
    for (int i = 0; i < CELL_SET_WORDS; i++)
        set->words[i] &= other->words[i];
}

// In ascending order.
static inline void cell_set_list(const CellSet *set, CellList *list)
{
    list->count = 0;
    for (int i = 0; i < CELL_SET_WORDS; i++)
        for (uint64_t word = set->words[i]; word != 0; word &= word - 1)
            cell_list_add(list, i * 64 + __builtin_ctzll(word));
}
