/* The table of the memory that Ferry knows, by address. */
#ifndef FERRY_MEMORY_REGISTRY_REGISTRY_H
#define FERRY_MEMORY_REGISTRY_REGISTRY_H

#include "base/label.h"

#include <ferry/device.h>

typedef enum ferry_origin {
    ferry_origin_alloc,      /* the user frees it */
    ferry_origin_buffer,     /* a buffer's own */
    ferry_origin_internal,   /* a queue's, or scratch */
    ferry_origin_cached,     /* any of those, back in its pool */
    ferry_origin_pinned,     /* from ferry_pin() */
    ferry_origin_registered, /* from ferry_register() */
    ferry_origin_foreign,    /* not in the table: the driver or OpenMP has told of it */
    ferry_origin_view        /* part of one of the user's mappings, which may end at any time */
} ferry_origin;

typedef struct ferry_region {
    char *begin;
    size_t bytes;
    ferry_device *device; /* for pinned memory, the one that allocated it */
    ferry_origin origin;
    uint64_t serial; /* the registry sets it, and never uses it again */
    bool pinned;
    bool freed;                 /* its free is enqueued */
    bool is_guarded, is_shared; /* for the checking mode */
    ferry_label label;
    /* Of a pool's block: all that belongs to the region, with its padding. Others have 0 bytes
     * here, and of a view this is the host address of `begin`. */
    void *underlying;
    size_t underlying_bytes;
    struct ferry_region *next_in_bucket; /* the registry's own */
} ferry_region;

/* Finds a region that shares a byte with [pointer, pointer + bytes), which must not wrap. An empty
 * range or region counts as one byte. */
bool ferry_registry_find(ferry_region *found, const void *pointer, size_t bytes);

/* Fails with FERRY_ERR_OVERLAP or FERRY_ERR_NO_MEMORY. A view absorbs the views that it overlaps,
 * and is not needed inside another kind of region. */
ferry_status ferry_registry_add(const char *call, ferry_region region);

/* Acts only on a region that begins at `pointer`, and returns whether it did. */
bool ferry_registry_remove(ferry_region *removed, const void *pointer, ferry_origin origin);

/* A pool's regions are its own, and stay in the table while they are cached. */
bool ferry_registry_insert(ferry_region *region);
void ferry_registry_erase(ferry_region *region);
/* Gives `rest` all of a cached region from `rest->begin` on, unless the host has no memory. */
bool ferry_registry_split(ferry_region *region, ferry_region *rest);
/* Erases a cached region, and extends the one beside it over both, which then has `bytes`. */
void ferry_registry_join(ferry_region *kept, ferry_region *neighbour, size_t bytes);
void ferry_registry_open(ferry_region *region, size_t bytes, ferry_origin origin);
/* Returns NULL unless a region of that origin begins at `pointer`. */
ferry_region *ferry_registry_close(const void *pointer, ferry_origin origin);

/* Each acts on the region that holds `pointer`, if there is one. */
void ferry_registry_set_label(const void *pointer, ferry_label label);
void ferry_registry_set_shared(const void *pointer);

/* `visit` must not use the registry. */
typedef void ferry_region_visitor(void *context, const ferry_region *region);
void ferry_registry_visit(ferry_region_visitor *visit, void *context);

/* For a buffer's memory, whose free can be called off. Accepts NULL. */
void ferry_registry_set_freed(const void *pointer, bool freed);

/* How many regions have been freed or removed. */
uint64_t ferry_registry_losses(void);

#endif
