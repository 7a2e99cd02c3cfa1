#include "graph/uses.h"

#include "base/status.h"
#include "memory/foreign.h"

#include <stdlib.h>

/* Memory that is not Ferry's has no serial number. */
static int compare(const void *left, const void *right) {
    const ferry_region *a = left;
    const ferry_region *b = right;
    return a->serial != b->serial ? (a->serial > b->serial) - (a->serial < b->serial)
                                  : (a->begin > b->begin) - (a->begin < b->begin);
}

void ferry_drop_repeated_uses(ferry_memory_uses *uses) {
    if (uses->count == 0) {
        return;
    }
    qsort(uses->regions, uses->count, sizeof *uses->regions, compare);
    size_t kept = 1;
    for (size_t i = 1; i < uses->count; i++) {
        if (compare(&uses->regions[i], &uses->regions[kept - 1]) != 0) {
            uses->regions[kept++] = uses->regions[i];
        }
    }
    uses->count = kept;
}

/* It leaves half of the list free, so each sort is paid for by as many new entries. */
static bool make_space(ferry_memory_uses *uses) {
    ferry_drop_repeated_uses(uses);
    size_t capacity = (2 * uses->count) + 8;
    if (capacity > uses->capacity) {
        ferry_region *grown = reallocarray(uses->regions, capacity, sizeof *grown);
        if (grown == NULL) {
            return false;
        }
        uses->regions = grown;
        uses->capacity = capacity;
    }
    return true;
}

static void note(void *context, const void *pointer) {
    ferry_memory_uses *uses = context;
    ferry_region region;
    if (uses->incomplete || !ferry_find_memory(&region, pointer)) {
        return;
    }
    uses->has_uncounted |=
        region.origin == ferry_origin_view || region.origin == ferry_origin_foreign;
    uses->incomplete = uses->count == uses->capacity && !make_space(uses);
    if (!uses->incomplete) {
        uses->regions[uses->count++] = region;
    }
}

void ferry_note_uses(ferry_memory_uses *uses, const ferry_command *commands) {
    uses->checked_at = UINT64_MAX;
    for (const ferry_command *command = commands; command != NULL; command = command->next) {
        if (command->type->each_pointer != NULL) {
            command->type->each_pointer(command, note, uses);
        }
    }
}

/* A view may have been merged into a larger one. */
static bool is_alive(const ferry_region *then) {
    ferry_region now;
    if (then->origin == ferry_origin_foreign) {
        return ferry_find_foreign(&now, then->begin) &&
               now.begin + now.bytes >= then->begin + then->bytes;
    }
    if (!ferry_registry_find(&now, then->begin, 1) || now.freed) {
        return false;
    }
    bool same_mapping = then->origin == ferry_origin_view && now.origin == ferry_origin_view &&
                        (uintptr_t)now.underlying - (uintptr_t)now.begin ==
                            (uintptr_t)then->underlying - (uintptr_t)then->begin;
    return now.serial == then->serial ||
           (same_mapping && now.begin + now.bytes >= then->begin + then->bytes);
}

ferry_status ferry_check_uses(ferry_memory_uses *uses, const char *call) {
    uint64_t losses = ferry_registry_losses();
    if (losses == uses->checked_at && !uses->has_uncounted) {
        return FERRY_OK;
    }
    for (size_t i = 0; i < uses->count; i++) {
        const ferry_region *then = &uses->regions[i];
        if (!is_alive(then)) {
            return ferry_fail(FERRY_ERR_ARGUMENT, call,
                              "graph uses the %zu bytes at %p, which have been freed or unmapped; "
                              "record it again",
                              then->bytes, (void *)then->begin);
        }
    }
    uses->checked_at = losses;
    return FERRY_OK;
}

void ferry_forget_uses(ferry_memory_uses *uses) {
    free(uses->regions);
}
