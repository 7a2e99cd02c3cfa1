#include "memory/pool/block.h"

#include "backend/run.h"
#include "device/device.h"
#include "queue/checker.h"

#include <stdlib.h>

#if __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(begin, bytes) ((void)(begin), (void)(bytes))
#define ASAN_UNPOISON_MEMORY_REGION(begin, bytes) ((void)(begin), (void)(bytes))
#endif

static void give_back(const ferry_reservation *reservation, const ferry_region *region) {
    ASAN_UNPOISON_MEMORY_REGION(reservation->memory, reservation->memory_bytes);
    region->device->backend->free(region->device, reservation->memory, region->pinned);
}

ferry_block *ferry_reservation_create(ferry_device *device, size_t capacity, bool pinned,
                                      bool is_guarded, const char **reason) {
    /* A GPU's driver aligns by itself. In host memory, a spare byte keeps the end of the array from
     * being the start of another. */
    size_t slack = device->kind == FERRY_DEVICE_GPU ? 0 : ferry_alignment - 1;
    size_t whole = capacity + slack + (device->kind != FERRY_DEVICE_GPU || pinned);
    ferry_reservation *reservation = malloc(sizeof *reservation);
    ferry_block *block = reservation != NULL ? malloc(sizeof *block) : NULL;
    void *memory = NULL;
    *reason = block != NULL ? device->backend->allocate(&memory, device, whole, pinned) : NULL;
    if (memory != NULL) {
        char *begin = (char *)memory + (-(uintptr_t)memory & slack);
        *reservation = (ferry_reservation){.memory = memory,
                                           .memory_bytes = whole,
                                           .end = begin + capacity,
                                           .capacity = capacity,
                                           .first = block,
                                           .busy_blocks = 1};
        *block = (ferry_block){.region = {.begin = begin + (is_guarded ? ferry_guard_bytes : 0),
                                          .device = device,
                                          .origin = ferry_origin_cached,
                                          .pinned = pinned,
                                          .freed = true,
                                          .is_guarded = is_guarded,
                                          .underlying = memory,
                                          .underlying_bytes = whole},
                               .reservation = reservation,
                               .capacity = capacity};
        if (ferry_registry_insert(&block->region)) {
            ferry_block_seal(block);
            return block;
        }
        give_back(reservation, &block->region);
    }
    free(block);
    free(reservation);
    return NULL;
}

void ferry_reservation_destroy(ferry_reservation *reservation) {
    ferry_block *first = reservation->first;
    for (ferry_block *block = first->after, *next = NULL; block != NULL; block = next) {
        next = block->after;
        ferry_registry_erase(&block->region);
        free(block);
    }
    ferry_registry_erase(&first->region);
    give_back(reservation, &first->region);
    free(first);
    free(reservation);
}

ferry_block *ferry_block_split(ferry_block *block, size_t span) {
    ferry_block *rest = malloc(sizeof *rest);
    if (rest == NULL) {
        return NULL;
    }
    size_t capacity = ferry_block_span(block) - span - ferry_block_gap;
    *rest = (ferry_block){.region = {.begin = block->region.begin + span + ferry_block_gap,
                                     .bytes = capacity,
                                     .device = block->region.device,
                                     .origin = ferry_origin_cached,
                                     .pinned = block->region.pinned,
                                     .freed = true},
                          .pool = block->pool,
                          .reservation = block->reservation,
                          .before = block,
                          .after = block->after,
                          .capacity = capacity};
    if (!ferry_registry_split(&block->region, &rest->region)) {
        free(rest);
        return NULL;
    }
    if (block->after != NULL) {
        block->after->before = rest;
    }
    block->after = rest;
    return rest;
}

void ferry_block_join(ferry_block *kept, ferry_block *neighbour) {
    const ferry_block *first = kept->after == neighbour ? kept : neighbour;
    const ferry_block *second = first->after;
    size_t span = (size_t)(second->region.begin - first->region.begin) + ferry_block_span(second);
    kept->before = first->before;
    kept->after = second->after;
    *(kept->before != NULL ? &kept->before->after : &kept->reservation->first) = kept;
    if (kept->after != NULL) {
        kept->after->before = kept;
    }
    ferry_registry_join(&kept->region, &neighbour->region, span);
    ferry_block_resize(kept, span);
    free(neighbour);
}

void ferry_block_open(ferry_block *block, size_t bytes, ferry_origin origin) {
    ASAN_UNPOISON_MEMORY_REGION(block->region.begin, bytes);
    ferry_registry_open(&block->region, bytes, origin);
    if (block->region.is_guarded) {
        ASAN_UNPOISON_MEMORY_REGION(block->region.underlying, block->region.underlying_bytes);
        ferry_checker.write_guards(&block->region);
        ferry_checker.poison(&block->region);
    }
}

void ferry_block_seal(const ferry_block *block) {
    ASAN_POISON_MEMORY_REGION(block->region.underlying, block->region.underlying_bytes);
}
