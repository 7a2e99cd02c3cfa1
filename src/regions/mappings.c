#include "regions/mappings.h"

#include "base/system.h"
#include "memory/foreign.h"
#include "regions/libomptarget.h"
#include "regions/running.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

typedef struct mapping {
    int number;
    bool is_hidden;
    uintptr_t low, high; /* with its base, since a pointer to that finds the mapping too */
    uintptr_t begin, end;
    char *twin;
    size_t references;
} mapping;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *tree;
static ferry_file_counts seen_files;
static bool sees_every_construct;
static _Atomic uint64_t version = 1;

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
        version++;
    }
}

static void forget_all(void) {
    tdestroy(tree, free);
    tree = NULL;
    version++;
}

/* A library without Ferry's wrappers may change any mapping, and one may have come and gone. */
static void lock_tree(void) {
    static const char *const unwrapped[] = {"__tgt_target_", "omp_get_mapped_ptr",
                                            "omp_target_disassociate_ptr", NULL};
    const ferry_file_counts files = ferry_count_files();
    pthread_mutex_lock(&lock);
    if (files.loaded > seen_files.loaded || files.unloaded > seen_files.unloaded) {
        sees_every_construct = !ferry_another_file_imports(unwrapped);
        if (files.unloaded > seen_files.unloaded || !sees_every_construct) {
            forget_all();
        }
        seen_files = files;
    }
}

/* What a mapper maps is not known. A pointer that is attached has a mapping of its own. */
static void forget_around(int number, const ferry_map_list *list, void *const *bases,
                          size_t entry) {
    if (ferry_has_mapper(list, entry)) {
        forget_all();
    }
    if ((list->types[entry] & through_pointer) != 0) {
        forget(range_of(number, bases[entry], sizeof(void *)));
    }
}

/* The mapping whose count an entry changes by exactly one, or NULL. */
static mapping *counted_by(int number, const ferry_map_list *list, void *const *bases,
                           size_t entry) {
    int64_t type = list->types[entry];
    forget_around(number, list, bases, entry);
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

/* Without memory, it is just not known. */
static void add(mapping own) {
    forget(own);
    mapping *copy = sees_every_construct && own.twin != NULL ? malloc(sizeof *copy) : NULL;
    if (copy != NULL) {
        *copy = own;
        ferry_before_giving_twin = ferry_reveal_twin;
        if (tsearch(copy, &tree, compare) == NULL) {
            free(copy);
        }
    }
}

static mapping mapping_for(int number, const ferry_map_list *list, void *const *bases,
                           size_t entry) {
    uintptr_t base =
        (uintptr_t)((list->types[entry] & through_pointer) != 0 ? *(void **)bases[entry]
                                                                : bases[entry]);
    mapping own = range_of(number, list->begins[entry], list->sizes[entry]);
    own.low = base < own.low ? base : own.low;
    own.high = base >= own.high ? base + 1 : own.high;
    own.twin = ferry_look_up(list->begins[entry], number);
    own.is_hidden = true;
    own.references = 1;
    return own;
}

void ferry_count_entering(int number, const ferry_map_list *list, void *const *bases,
                          ferry_entry_set added) {
    lock_tree();
    FERRY_FOR_EACH_ENTRY(entry, added) {
        add(mapping_for(number, list, bases, entry));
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
    lock_tree();
    for (size_t i = 0; tree != NULL && i < list->count; i++) {
        mapping *found = counted_by(number, list, bases, i);
        if (found != NULL && --found->references == 0) {
            last |= i < ferry_most_entries ? (ferry_entry_set)1 << i : 0;
            forget(*found);
        }
    }
    pthread_mutex_unlock(&lock);
    ferry_finish_regions(); /* another thread may have left one running since the wrapper's wait */
    return last;
}

void ferry_forget_mappings(int number, const ferry_map_list *list, void *const *bases) {
    pthread_mutex_lock(&lock);
    for (size_t i = 0; tree != NULL && i < list->count; i++) {
        forget_around(number, list, bases, i);
        forget(range_of(number, list->begins[i], list->sizes[i]));
    }
    pthread_mutex_unlock(&lock);
    ferry_finish_regions();
}

void ferry_note_association(int number, const void *host, char *twin, size_t bytes) {
    mapping own = range_of(number, host, (int64_t)bytes);
    own.twin = twin;
    own.references = SIZE_MAX / 2; /* OpenMP's count for it is infinite */
    lock_tree();
    add(own);
    pthread_mutex_unlock(&lock);
}

void ferry_forget_association(int number, const void *host) {
    pthread_mutex_lock(&lock);
    forget(range_of(number, host, 1));
    pthread_mutex_unlock(&lock);
}

/* A range that meets several mappings is not one that Ferry follows. */
static void reveal(mapping range) {
    mapping *found = find(range);
    if (found != NULL && range.low >= found->low && range.high <= found->high) {
        found->is_hidden = false;
    } else {
        forget(range);
    }
}

void ferry_reveal_twins(int number, const ferry_map_list *list, ferry_entry_set kept) {
    bool is_locked = false;
    for (size_t i = 0; i < list->count; i++) {
        /* What a lambda captures looks like a literal, but is translated. */
        if (ferry_set_has(kept, i) ||
            (list->types[i] & (is_literal | through_pointer)) == is_literal) {
            continue;
        }
        if (!is_locked) {
            pthread_mutex_lock(&lock);
            is_locked = true;
        }
        if (ferry_has_mapper(list, i)) {
            forget_all();
        }
        reveal(range_of(number, list->begins[i], list->sizes[i]));
    }
    if (is_locked) {
        pthread_mutex_unlock(&lock);
        ferry_finish_regions();
    }
}

void ferry_reveal_twin(int number, const void *host) {
    pthread_mutex_lock(&lock);
    reveal(range_of(number, host, 1));
    pthread_mutex_unlock(&lock);
    ferry_finish_regions();
}

void ferry_hold_mappings(ferry_known_twins *known, int number, const ferry_map_list *list) {
    known->found = known->hidden = 0;
    lock_tree();
    for (size_t i = 0; tree != NULL && i < list->count; i++) {
        if ((list->types[i] & (is_literal | is_private)) != 0 || !ferry_is_plain_entry(list, i)) {
            continue;
        }
        const mapping range = range_of(number, list->begins[i], list->sizes[i]);
        const mapping *found = find(range);
        if (found != NULL && range.begin >= found->begin && range.end <= found->end) {
            known->addresses[i] = found->twin + (range.begin - found->begin);
            known->found |= (ferry_entry_set)1 << i;
            known->hidden |= (ferry_entry_set)found->is_hidden << i;
        }
    }
}

void ferry_release_mappings(void) {
    pthread_mutex_unlock(&lock);
}

/* The counts of files only rise too. */
uint64_t ferry_mappings_version(void) {
    const ferry_file_counts files = ferry_count_files();
    return version + files.loaded + files.unloaded;
}
