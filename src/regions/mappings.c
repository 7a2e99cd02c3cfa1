#include "regions/references.h"

#include "base/system.h"
#include "launch/binaries.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

typedef struct mapping {
    int number;
    uintptr_t low, high; /* with its base, since a pointer to that finds the mapping too */
    uintptr_t begin, end;
    size_t references;
    uint64_t unloaded_files; /* when it was made; a library may have come, counted, and gone */
} mapping;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *tree;

/* Those that overlap are equal. */
static int compare(const void *left, const void *right) {
    const mapping *a = left;
    const mapping *b = right;
    return a->number != b->number ? a->number - b->number
                                  : (a->low >= b->high) - (a->high <= b->low);
}

static mapping range_of(int number, const void *begin, int64_t bytes) {
    uintptr_t low = (uintptr_t)begin;
    uintptr_t high = low + (uintptr_t)(bytes > 0 ? bytes : 1);
    return (mapping){.number = number, .low = low, .high = high, .begin = low, .end = high};
}

static mapping *find(mapping range) {
    mapping *const *node = (mapping *const *)tfind(&range, &tree, compare);
    return node != NULL ? *node : NULL;
}

static void forget(mapping range) {
    for (mapping *each = find(range); each != NULL; each = find(range)) {
        (void)tdelete(each, &tree, compare);
        free(each);
    }
}

/* The mapping whose count an entry changes by exactly one, or NULL. */
static mapping *counted_by(int number, const ferry_map_list *list, void *const *bases,
                           size_t entry) {
    int64_t type = list->types[entry];
    if (ferry_has_mapper(list, entry)) {
        tdestroy(tree, free);
        tree = NULL;
    }
    if ((type & through_pointer) != 0) {
        forget(range_of(number, bases[entry], sizeof(void *)));
    }
    const mapping range = range_of(number, list->begins[entry], list->sizes[entry]);
    mapping *found = (type & (is_literal | attaches)) == 0 ? find(range) : NULL;
    if (found != NULL && (range.begin < found->begin || range.end > found->end ||
                          (type & (deletes | is_held)) != 0 || ferry_is_member(type) ||
                          !ferry_stands_alone(list, NULL, entry))) {
        forget(range);
        return NULL;
    }
    return found;
}

static void add(int number, const ferry_map_list *list, void *const *bases, size_t entry) {
    uintptr_t base =
        (uintptr_t)((list->types[entry] & through_pointer) != 0 ? *(void **)bases[entry]
                                                                : bases[entry]);
    mapping *own = ferry_need(malloc(sizeof *own));
    *own = range_of(number, list->begins[entry], list->sizes[entry]);
    own->low = base < own->low ? base : own->low;
    own->high = base >= own->high ? base + 1 : own->high;
    own->references = 1;
    own->unloaded_files = ferry_unloaded_files();
    forget(*own);
    (void)ferry_need(tsearch(own, &tree, compare));
}

void ferry_count_entering(int number, const ferry_map_list *list, void *const *bases,
                          ferry_entry_set added) {
    pthread_mutex_lock(&lock);
    FERRY_FOR_EACH_ENTRY(entry, added) {
        add(number, list, bases, entry);
    }
    for (size_t i = 0; tree != NULL && i < list->count; i++) {
        mapping *found = counted_by(number, list, bases, i);
        if (found != NULL && !ferry_set_has(added, i)) {
            found->references++;
        }
    }
    pthread_mutex_unlock(&lock);
}

ferry_entry_set ferry_count_leaving(int number, const ferry_map_list *list, void *const *bases) {
    ferry_entry_set last = 0;
    pthread_mutex_lock(&lock);
    for (size_t i = 0; tree != NULL && i < list->count; i++) {
        mapping *found = counted_by(number, list, bases, i);
        if (found != NULL && --found->references == 0) {
            if (i < ferry_most_entries && found->unloaded_files == ferry_unloaded_files()) {
                last |= (ferry_entry_set)1 << i;
            }
            forget(*found);
        }
    }
    pthread_mutex_unlock(&lock);
    return last != 0 && ferry_sees_every_construct() ? last : 0;
}
