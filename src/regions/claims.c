#include "regions/claims.h"
#include "regions/libomptarget.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t released = PTHREAD_COND_INITIALIZER;
static LIST_HEAD(, ferry_claim) claims;

/* Around all that has been claimed for good, on any device. */
static uintptr_t lowest = UINTPTR_MAX, highest;

/* What a mapper will map is not known. */
static bool meet(const ferry_map_list *a, size_t i, const ferry_map_list *b, size_t j) {
    return ferry_maps_bytes(a, i) && ferry_maps_bytes(b, j) &&
           (ferry_has_mapper(a, i) || ferry_has_mapper(b, j) || ferry_entries_overlap(a, i, b, j));
}

/* Two constructs may each have a copy of what neither copies back. */
static bool must_wait(const ferry_claim *own, const ferry_claim *other) {
    for (size_t j = 0; other->number == own->number && j < other->list.count; j++) {
        for (size_t i = 0; ferry_set_has(other->sole, j) && i < own->list.count; i++) {
            if (meet(&own->list, i, &other->list, j) &&
                (!other->is_hidden ||
                 ((own->list.types[i] | other->list.types[j]) & to_host) != 0)) {
                return true;
            }
        }
    }
    return false;
}

/* The lock is held. */
static bool is_shared(int number, const ferry_map_list *list, size_t entry) {
    for (const ferry_claim *other = LIST_FIRST(&claims); other != NULL;
         other = LIST_NEXT(other, others)) {
        for (size_t j = 0; other->number == number && j < other->list.count; j++) {
            if (meet(list, entry, &other->list, j) &&
                !(other->is_hidden && ferry_set_has(other->sole, j))) {
                return true;
            }
        }
    }
    return false;
}

/* An explicit clause may not name more than is present. An implicit one may, and then means only
 * that part, so the caller offers only short ones. */
static bool is_absent(const ferry_claim *own, size_t entry) {
    const char *begin = own->list.begins[entry];
    size_t bytes = (size_t)own->list.sizes[entry];
    size_t step = (own->list.types[entry] & is_implicit) != 0 || bytes == 1 ? 1 : bytes - 1;
    step = ferry_set_has(own->whole, entry) ? bytes : step;
    bool found = false;
    for (size_t at = 0; at < bytes && !found; at += step) {
        found = ferry_look_up(begin + at, own->number) != NULL;
    }
    return !found;
}

void ferry_begin_claim(ferry_claim *claim) {
    pthread_mutex_lock(&lock);
    for (const ferry_claim *other = LIST_FIRST(&claims); other != NULL;) {
        if (must_wait(claim, other)) {
            pthread_cond_wait(&released, &lock);
            other = LIST_FIRST(&claims);
        } else {
            other = LIST_NEXT(other, others);
        }
    }
    FERRY_FOR_EACH_ENTRY(entry, claim->sole) {
        bool may_be_present =
            claim->is_leaving || (!claim->is_hidden && (claim->list.types[entry] & always) != 0);
        if (is_shared(claim->number, &claim->list, entry) ||
            !(may_be_present || is_absent(claim, entry))) {
            claim->sole &= ~((ferry_entry_set)1 << entry);
        }
    }
    LIST_INSERT_HEAD(&claims, claim, others);
    pthread_mutex_unlock(&lock);
}

void ferry_end_claim(ferry_claim *claim) {
    pthread_mutex_lock(&lock);
    LIST_REMOVE(claim, others);
    if (claim->sole != 0) {
        pthread_cond_broadcast(&released);
    }
    pthread_mutex_unlock(&lock);
}

void ferry_claim_for_good(const ferry_map_list *list) {
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < list->count; i++) {
        if (ferry_maps_bytes(list, i)) {
            bool is_known = !ferry_has_mapper(list, i);
            uintptr_t begin = is_known ? (uintptr_t)list->begins[i] : 0;
            uintptr_t end = is_known ? begin + (uintptr_t)list->sizes[i] : UINTPTR_MAX;
            lowest = begin < lowest ? begin : lowest;
            highest = end > highest ? end : highest;
        }
    }
    pthread_mutex_unlock(&lock);
}

bool ferry_is_claimed(int number, const ferry_map_list *list, size_t entry) {
    uintptr_t begin = (uintptr_t)list->begins[entry];
    pthread_mutex_lock(&lock);
    bool found = (begin < highest && begin + (uintptr_t)list->sizes[entry] > lowest) ||
                 is_shared(number, list, entry);
    pthread_mutex_unlock(&lock);
    return found;
}
