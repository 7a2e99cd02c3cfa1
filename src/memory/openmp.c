#include "memory/openmp.h"

#include "backend/routines.h"
#include "device/device.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

typedef struct range {
    char *begin;
    size_t bytes;
    int number;
    const char *host; /* if it is the twin of a mapping, which may end at any time */
} range;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *tree;
static atomic_bool is_used;

/* Ranges in the tree are disjoint, so "overlaps" can serve as "equals". */
static int compare(const void *left, const void *right) {
    const range *a = left;
    const range *b = right;
    if ((uintptr_t)a->begin + a->bytes <= (uintptr_t)b->begin) {
        return -1;
    }
    return (uintptr_t)a->begin >= (uintptr_t)b->begin + b->bytes;
}

/* The lock is held. */
static range *overlapping(const range *key) {
    range *const *node = (range *const *)tfind(key, &tree, compare);
    return node != NULL ? *node : NULL;
}

static void replace(range key, bool adds) {
    range *added = adds ? malloc(sizeof *added) : NULL;
    pthread_mutex_lock(&lock);
    for (range *stale = overlapping(&key); stale != NULL; stale = overlapping(&key)) {
        tdelete(stale, &tree, compare);
        free(stale);
    }
    if (added != NULL) {
        *added = key;
        is_used = true;
        if (tsearch(added, &tree, compare) == NULL) {
            free(added);
        }
    }
    pthread_mutex_unlock(&lock);
}

void ferry_note_openmp_allocation(int number, void *pointer, size_t bytes) {
    replace((range){pointer, bytes, number, NULL}, true);
}

void ferry_note_openmp_free(void *pointer) {
    replace((range){.begin = pointer, .bytes = 1}, false);
}

static bool maps_to(int number, uintptr_t host, uintptr_t twin) {
    return (uintptr_t)ferry_real_mapped_ptr((const void *)host, number) == twin;
}

/* OpenMP does not tell a mapping's extent, so this searches for its end. `direction` is 1 or -1. */
static size_t reach_of(int number, uintptr_t host, uintptr_t twin, ptrdiff_t direction) {
    size_t reach = 0;
    bool grows = true;
    for (size_t step = 1; step > 0; step = grows ? 2 * step : step / 2) {
        uintptr_t offset = (reach + step) * (uintptr_t)direction;
        bool holds = maps_to(number, host + offset, twin + offset);
        reach += holds ? step : 0;
        grows &= holds;
    }
    return reach;
}

static bool is_current(const range *noted) {
    uintptr_t host = (uintptr_t)noted->host;
    uintptr_t twin = (uintptr_t)noted->begin;
    return noted->host == NULL ||
           (maps_to(noted->number, host, twin) &&
            maps_to(noted->number, host + noted->bytes - 1, twin + noted->bytes - 1) &&
            !maps_to(noted->number, host + noted->bytes, twin + noted->bytes));
}

static bool find(range *found, const void *pointer) {
    pthread_mutex_lock(&lock);
    const range *noted = overlapping(&(range){.begin = (char *)pointer, .bytes = 1});
    if (noted != NULL) {
        *found = *noted;
    }
    pthread_mutex_unlock(&lock);
    return noted != NULL && is_current(found);
}

void ferry_note_openmp_mapping(int number, const void *host) {
    char *twin = ferry_real_mapped_ptr(host, number);
    range noted;
    if (twin == NULL || twin == host || find(&noted, twin)) {
        return;
    }
    size_t before = reach_of(number, (uintptr_t)host, (uintptr_t)twin, -1);
    size_t after = reach_of(number, (uintptr_t)host, (uintptr_t)twin, 1);
    replace((range){twin - before, before + 1 + after, number, (const char *)host - before}, true);
}

bool ferry_find_openmp_memory(ferry_region *found, const void *pointer) {
    range noted;
    ferry_device *device =
        is_used && find(&noted, pointer) ? ferry_discovered_device(noted.number) : NULL;
    if (device == NULL || device->kind == FERRY_DEVICE_HOST || device->backend->classify != NULL) {
        return false;
    }
    *found = (ferry_region){.begin = noted.begin,
                            .bytes = noted.bytes,
                            .device = device,
                            .origin = ferry_origin_foreign};
    return true;
}
