#include "graph/uses.h"

#include "base/status.h"

#include <stdlib.h>

static void note(void *context, const void *pointer) {
    ferry_memory_uses *uses = context;
    ferry_region region;
    if (!ferry_registry_find(&region, pointer, 1) || region.origin == ferry_origin_view) {
        return;
    }
    for (size_t i = uses->count; i > 0; i--) {
        if (uses->regions[i - 1].serial == region.serial) {
            return;
        }
    }
    if (uses->count == uses->capacity) {
        size_t capacity = (2 * uses->capacity) + 8;
        ferry_region *grown = reallocarray(uses->regions, capacity, sizeof *grown);
        if (grown == NULL) {
            uses->incomplete = true;
            return;
        }
        uses->regions = grown;
        uses->capacity = capacity;
    }
    uses->regions[uses->count++] = region;
}

bool ferry_collect_uses(ferry_memory_uses *uses, const ferry_command *commands) {
    uses->checked_at = UINT64_MAX;
    for (const ferry_command *command = commands; command != NULL; command = command->next) {
        if (command->type->each_pointer != NULL) {
            command->type->each_pointer(command, note, uses);
        }
    }
    if (uses->incomplete) {
        ferry_forget_uses(uses);
    }
    return !uses->incomplete;
}

ferry_status ferry_check_uses(ferry_memory_uses *uses, const char *call) {
    uint64_t losses = ferry_registry_losses();
    if (losses == uses->checked_at) {
        return FERRY_OK;
    }
    for (size_t i = 0; i < uses->count; i++) {
        ferry_region now;
        const ferry_region *then = &uses->regions[i];
        if (!ferry_registry_find(&now, then->begin, 1) || now.serial != then->serial || now.freed) {
            return ferry_fail(
                FERRY_ERR_ARGUMENT, call,
                "graph uses the %zu bytes at %p, which have been freed; record it again",
                then->bytes, (void *)then->begin);
        }
    }
    uses->checked_at = losses;
    return FERRY_OK;
}

void ferry_forget_uses(ferry_memory_uses *uses) {
    free(uses->regions);
}
