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

static size_t round_up(size_t bytes, size_t step) {
    return (bytes + step - 1) & ~(step - 1);
}

size_t ferry_exact_capacity(size_t bytes) {
    return bytes > 0 ? round_up(bytes, ferry_alignment) : ferry_alignment;
}

/* Eight steps for each doubling waste at most 12.5%. Large blocks get up to 64, since a program may
 * plan to fill its device with them; a GPU's pages of 2 MiB make a finer step pointless. */
size_t ferry_rounded_capacity(size_t bytes) {
    const size_t page = (size_t)2 << 20;
    size_t exact = ferry_exact_capacity(bytes);
    size_t power = (size_t)1 << ferry_magnitude_of(exact);
    size_t fine = power / 64 > page ? power / 64 : page;
    return round_up(exact, power / 8 < fine ? power / 8 : fine);
}

static void give_back(const ferry_region *region) {
    ASAN_UNPOISON_MEMORY_REGION(region->underlying, region->underlying_bytes);
    region->device->backend->free(region->device, region->underlying, region->pinned);
}

ferry_block *ferry_block_create(ferry_device *device, size_t capacity, bool pinned, bool is_guarded,
                                const char **reason) {
    /* A GPU's driver aligns by itself. In host memory, a spare byte keeps the end of the array from
     * being the start of another. */
    size_t slack = device->kind == FERRY_DEVICE_GPU ? 0 : ferry_alignment - 1;
    size_t whole = capacity + slack + (device->kind != FERRY_DEVICE_GPU || pinned);
    ferry_block *block = malloc(sizeof *block);
    void *allocated = NULL;
    *reason = block != NULL ? device->backend->allocate(&allocated, device, whole, pinned) : NULL;
    char *memory = allocated;
    if (memory == NULL) {
        free(block);
        return NULL;
    }
    *block = (ferry_block){.region = {.begin = memory + (-(uintptr_t)memory & slack) +
                                               (is_guarded ? ferry_guard_bytes : 0),
                                      .device = device,
                                      .origin = ferry_origin_cached,
                                      .pinned = pinned,
                                      .freed = true,
                                      .is_guarded = is_guarded,
                                      .underlying = memory,
                                      .underlying_bytes = whole},
                           .capacity = capacity};
    if (!ferry_registry_insert(&block->region)) {
        give_back(&block->region);
        free(block);
        return NULL;
    }
    ferry_block_seal(block);
    return block;
}

void ferry_block_destroy(ferry_block *block) {
    ferry_registry_erase(&block->region);
    give_back(&block->region);
    free(block);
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
