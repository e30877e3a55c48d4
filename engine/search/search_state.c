#define _DEFAULT_SOURCE

#include "search_state.h"

#include "evaluation.h"

#include <stddef.h>
#include <sys/mman.h>

// Mapped memory is zeroed and aligned, and costs nothing until it is used.
SearchState *search_new(void)
{
    SearchState *search =
        mmap(NULL, sizeof *search, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (search == MAP_FAILED)
        return NULL;
#ifdef MADV_HUGEPAGE
    // Only a hint: with small pages, nearly every probe of a table also misses the TLB.
    (void)madvise(search, sizeof *search, MADV_HUGEPAGE);
#endif

    evaluation_init(&search->position);
    TableBucket *buckets = search->buckets;
    search->timed = (Table){.buckets = buckets, .bucket_count = TIMED_BUCKETS};
    buckets += TIMED_BUCKETS;
    search->counted = (Table){.buckets = buckets, .bucket_count = COUNTED_BUCKETS};
    buckets += COUNTED_BUCKETS;
    search->proofs = (Table){.buckets = buckets, .bucket_count = PROOF_BUCKETS};
    return search;
}

void search_free(SearchState *search)
{
    if (search != NULL)
        munmap(search, sizeof *search);
}

void search_begin(SearchState *search, const Board *board, Budget budget)
{
    if (budget.nodes == UINT64_MAX) {
        search->table = &search->timed;
        table_age(search->table);
    } else {
        search->table = &search->counted;
        table_clear(search->table);
    }
    table_clear(&search->proofs);
    position_load(&search->position, board);
    search->history = (History){0};
    search->meter = (Meter){.budget = budget};
}
