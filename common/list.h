// A doubly linked list whose nodes are members of their items, so it allocates and owns nothing.
// A zeroed List is empty, and a zeroed ListNode is in no list.
#pragma once

#include <stddef.h>

typedef struct ListNode ListNode;

typedef struct {
    ListNode *first;
    ListNode *last;
} List;

struct ListNode {
    List *list; // the one that it is in, or NULL
    ListNode *previous;
    ListNode *next;
};

static inline void *container_at(void *member, size_t offset)
{
    return member ? (char *)member - offset : NULL;
}

// The `Type` whose `member` the pointer leads to; NULL for NULL.
#define CONTAINER_OF(pointer, Type, member) ((Type *)container_at(pointer, offsetof(Type, member)))

// Harmless if the node is in no list.
static inline void list_remove(ListNode *node)
{
    if (!node->list)
        return;
    *(node->previous ? &node->previous->next : &node->list->first) = node->next;
    *(node->next ? &node->next->previous : &node->list->last) = node->previous;
    *node = (ListNode){0};
}

// Moves the node to the end of `list` from wherever it is.
static inline void list_append(List *list, ListNode *node)
{
    list_remove(node);
    *node = (ListNode){.list = list, .previous = list->last};
    *(list->last ? &list->last->next : &list->first) = node;
    list->last = node;
}

// Removes and returns the first node, or NULL.
static inline ListNode *list_pop(List *list)
{
    ListNode *node = list->first;
    if (!node)
        return NULL;
    list->first = node->next;
    *(node->next ? &node->next->previous : &list->last) = NULL;
    *node = (ListNode){0};
    return node;
}
