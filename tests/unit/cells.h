// Lists of cells by name, such as "b2 a1", for the tests of the coach.
#pragma once

#include "positions.h"
#include "unit.h"

static inline CellList cells_named(Rules rules, const char *names)
{
    CellList cells = {0};
    for (const char *name = names; *name != '\0'; name++)
        if (*name >= 'a')
            cell_list_add(&cells, cell_named(rules, name));
    return cells;
}

// In any order.
static inline void assert_cells(Rules rules, const CellList *cells, const char *names)
{
    CellList expected = cells_named(rules, names);
    assert_int_equal(cells->count, expected.count);
    for (int i = 0; i < expected.count; i++)
        assert_true(cell_list_has(cells, expected.cells[i]));
}
