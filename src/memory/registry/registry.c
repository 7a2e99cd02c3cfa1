#include "memory/registry/registry.h"

#include "backend/run.h"
#include "base/status.h"
#include "device/device.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
static void *tree;
/* Most pointers are the start of a block, which this finds faster than a large tree does. */
enum { bucket_bits = 16 };
static ferry_region *buckets[1 << bucket_bits];
static uint64_t serials;
static _Atomic uint64_t losses;

uint64_t ferry_registry_losses(void) {
    return losses;
}

static uintptr_t begin_of(const ferry_region *region) {
    return (uintptr_t)(region->underlying_bytes > 0 ? region->underlying : region->begin);
}

static uintptr_t last_of(const ferry_region *region) {
    size_t bytes = region->underlying_bytes > 0 ? region->underlying_bytes : region->bytes;
    return begin_of(region) + (bytes > 0 ? bytes - 1 : 0);
}

/* Regions in the tree are disjoint, so "overlaps" can serve as "equals". */
static int compare(const void *left, const void *right) {
    if (last_of(left) < begin_of(right)) {
        return -1;
    }
    return begin_of(left) > last_of(right);
}

static void drop(ferry_region *region) {
    tdelete(region, &tree, compare);
    free(region);
}

static bool has_ended(const ferry_region *region) {
    if (region->origin != ferry_origin_view) {
        return false;
    }
    const char *host = region->underlying;
    size_t last = region->bytes - 1;
    return ferry_mapped_on(region->device, host) != region->begin ||
           ferry_mapped_on(region->device, host + last) != region->begin + last;
}

/* The link to the block that begins at `pointer`, or to NULL. The lock is held. */
static ferry_region **link_to_block(const void *pointer) {
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    ferry_region **link = &buckets[((uintptr_t)pointer >> 8) * golden_ratio >> (64 - bucket_bits)];
    while (*link != NULL && (*link)->begin != pointer) {
        link = &(*link)->next_in_bucket;
    }
    return link;
}

/* Views whose mappings have ended are forgotten on the way. The lock is held. */
static ferry_region *overlapping(const void *pointer, size_t bytes) {
    ferry_region *block = *link_to_block(pointer);
    if (block != NULL) {
        return block;
    }
    const ferry_region key = {.begin = (char *)pointer, .bytes = bytes};
    for (;;) {
        ferry_region *const *node = (ferry_region *const *)tfind(&key, &tree, compare);
        if (node == NULL || !has_ended(*node)) {
            return node != NULL ? *node : NULL;
        }
        drop(*node);
    }
}

bool ferry_registry_find(ferry_region *found, const void *pointer, size_t bytes) {
    pthread_mutex_lock(&lock);
    const ferry_region *region = overlapping(pointer, bytes);
    if (region != NULL) {
        *found = *region;
    }
    pthread_mutex_unlock(&lock);
    return region != NULL;
}

static bool is_view(const ferry_region *region) {
    return region != NULL && region->origin == ferry_origin_view;
}

static void cover(ferry_region *view, const ferry_region *other) {
    uintptr_t last = last_of(view) > last_of(other) ? last_of(view) : last_of(other);
    if (begin_of(other) < begin_of(view)) {
        view->begin = other->begin;
        view->underlying = other->underlying;
    }
    view->is_shared |= other->is_shared;
    view->label = view->label.text[0] != '\0' ? view->label : other->label;
    view->bytes = last - begin_of(view) + 1;
}

/* A region that overlaps the part of `wanted` outside `kept`, or NULL. */
static ferry_region *in_the_way(const ferry_region *kept, const ferry_region *wanted) {
    ferry_region *other = begin_of(wanted) < begin_of(kept)
                              ? overlapping(wanted->begin, begin_of(kept) - begin_of(wanted))
                              : NULL;
    return other == NULL && last_of(kept) < last_of(wanted)
               ? overlapping(kept->begin + kept->bytes, last_of(wanted) - last_of(kept))
               : other;
}

/* It grows in place, so that no failure can lose a view whose address the program holds. Returns a
 * region of another kind that prevents it, or NULL. */
static ferry_region *widen(ferry_region *kept, ferry_region wanted) {
    ferry_region *other = in_the_way(kept, &wanted);
    for (; is_view(other); other = in_the_way(kept, &wanted)) {
        cover(&wanted, other);
        drop(other);
    }
    if (other == NULL) {
        cover(kept, &wanted);
    }
    return other;
}

static bool holds(const ferry_region *outer, const ferry_region *inner) {
    return begin_of(outer) <= begin_of(inner) && last_of(inner) <= last_of(outer);
}

static ferry_status add_locked(const char *call, ferry_region region) {
    ferry_region *other = overlapping(region.begin, region.bytes);
    if (is_view(&region) && is_view(other)) {
        other = widen(other, region);
        if (other == NULL) {
            return FERRY_OK;
        }
    }
    if (other != NULL) {
        if (is_view(&region) && holds(other, &region)) {
            return FERRY_OK;
        }
        return ferry_fail(
            FERRY_ERR_OVERLAP, call,
            "pointer %p with %zu bytes overlaps the %zu bytes at %p that Ferry knows on "
            "%s; register memory once, and unregister it before it is freed",
            (void *)region.begin, region.bytes, other->bytes, (void *)other->begin,
            other->device->name);
    }
    ferry_region *added = malloc(sizeof *added);
    if (added != NULL) {
        *added = region;
        added->serial = ++serials;
    }
    if (added == NULL || tsearch(added, &tree, compare) == NULL) {
        free(added);
        return ferry_fail_host_memory(call);
    }
    return FERRY_OK;
}

ferry_status ferry_registry_add(const char *call, ferry_region region) {
    pthread_mutex_lock(&lock);
    ferry_status status = add_locked(call, region);
    pthread_mutex_unlock(&lock);
    return status;
}

/* The lock is held. */
static ferry_region *beginning_at(const void *pointer, ferry_origin origin) {
    ferry_region *region = overlapping(pointer, 1);
    return region != NULL && region->begin == pointer && region->origin == origin ? region : NULL;
}

bool ferry_registry_remove(ferry_region *removed, const void *pointer, ferry_origin origin) {
    pthread_mutex_lock(&lock);
    ferry_region *region = beginning_at(pointer, origin);
    bool found = region != NULL;
    if (found) {
        *removed = *region;
        losses++;
        drop(region);
    }
    pthread_mutex_unlock(&lock);
    return found;
}

bool ferry_registry_insert(ferry_region *region) {
    pthread_mutex_lock(&lock);
    /* The system has just handed out this memory, so the program has freed what was there. */
    for (ferry_region *stale = overlapping(region->underlying, region->underlying_bytes);
         stale != NULL && stale->underlying_bytes == 0;
         stale = overlapping(region->underlying, region->underlying_bytes)) {
        losses++;
        drop(stale);
    }
    ferry_region *const *node = (ferry_region *const *)tsearch(region, &tree, compare);
    bool inserted = node != NULL && *node == region;
    if (inserted) {
        *link_to_block(region->begin) = region;
    }
    pthread_mutex_unlock(&lock);
    return inserted;
}

void ferry_registry_erase(ferry_region *region) {
    pthread_mutex_lock(&lock);
    *link_to_block(region->begin) = region->next_in_bucket;
    tdelete(region, &tree, compare);
    pthread_mutex_unlock(&lock);
}

bool ferry_registry_split(ferry_region *region, ferry_region *rest) {
    pthread_mutex_lock(&lock);
    rest->underlying = rest->begin;
    rest->underlying_bytes = last_of(region) + 1 - (uintptr_t)rest->begin;
    region->underlying_bytes -= rest->underlying_bytes;
    bool inserted = tsearch(rest, &tree, compare) != NULL;
    if (inserted) {
        *link_to_block(rest->begin) = rest;
    } else {
        region->underlying_bytes += rest->underlying_bytes;
    }
    pthread_mutex_unlock(&lock);
    return inserted;
}

void ferry_registry_join(ferry_region *kept, ferry_region *neighbour, size_t bytes) {
    pthread_mutex_lock(&lock);
    *link_to_block(neighbour->begin) = neighbour->next_in_bucket;
    tdelete(neighbour, &tree, compare);
    if (neighbour->begin < kept->begin) {
        *link_to_block(kept->begin) = kept->next_in_bucket;
        kept->begin = neighbour->begin;
        kept->underlying = neighbour->underlying;
        kept->next_in_bucket = NULL;
        *link_to_block(kept->begin) = kept;
    }
    kept->underlying_bytes += neighbour->underlying_bytes;
    kept->bytes = bytes;
    kept->label.text[0] = '\0';
    pthread_mutex_unlock(&lock);
}

void ferry_registry_open(ferry_region *region, size_t bytes, ferry_origin origin) {
    pthread_mutex_lock(&lock);
    region->bytes = bytes;
    region->origin = origin;
    region->serial = ++serials;
    region->freed = region->is_shared = false;
    region->label.text[0] = '\0';
    pthread_mutex_unlock(&lock);
}

ferry_region *ferry_registry_close(const void *pointer, ferry_origin origin) {
    pthread_mutex_lock(&lock);
    ferry_region *region = beginning_at(pointer, origin);
    if (region != NULL) {
        region->origin = ferry_origin_cached;
        region->freed = true;
        losses++;
    }
    pthread_mutex_unlock(&lock);
    return region;
}

void ferry_registry_set_freed(const void *pointer, bool freed) {
    pthread_mutex_lock(&lock);
    ferry_region *region = beginning_at(pointer, ferry_origin_buffer);
    if (region != NULL) {
        region->freed = freed;
        losses += freed;
    }
    pthread_mutex_unlock(&lock);
}

void ferry_registry_set_label(const void *pointer, ferry_label label) {
    pthread_mutex_lock(&lock);
    ferry_region *region = overlapping(pointer, 1);
    if (region != NULL) {
        region->label = label;
    }
    pthread_mutex_unlock(&lock);
}

void ferry_registry_set_shared(const void *pointer) {
    pthread_mutex_lock(&lock);
    ferry_region *region = overlapping(pointer, 1);
    if (region != NULL) {
        region->is_shared = true;
    }
    pthread_mutex_unlock(&lock);
}

typedef struct visitor {
    ferry_region_visitor *visit;
    void *context;
} visitor;

static void visit_node(const void *node, VISIT when, void *argument) {
    const visitor *own = argument;
    if (when == postorder || when == leaf) {
        own->visit(own->context, *(const ferry_region *const *)node);
    }
}

void ferry_registry_visit(ferry_region_visitor *visit, void *context) {
    pthread_mutex_lock(&lock);
    twalk_r(tree, visit_node, &(visitor){visit, context});
    pthread_mutex_unlock(&lock);
}
