/* The allocations that a graph uses, so that it is not replayed on freed memory. */
#ifndef FERRY_GRAPH_USES_H
#define FERRY_GRAPH_USES_H

#include "memory/registry/registry.h"
#include "queue/command.h"

typedef struct ferry_memory_uses {
    ferry_region *regions;
    size_t count, capacity;
    bool incomplete;             /* host memory ran out */
    bool has_uncounted;          /* memory whose end the registry does not count */
    _Atomic uint64_t checked_at; /* ferry_registry_losses() when all were last seen alive */
} ferry_memory_uses;

/* `uses` starts as all zeros. */
void ferry_note_uses(ferry_memory_uses *uses, const ferry_command *commands);
/* For the end of a recording, so that a check looks at each allocation once. */
void ferry_drop_repeated_uses(ferry_memory_uses *uses);
ferry_status ferry_check_uses(ferry_memory_uses *uses, const char *call);
void ferry_forget_uses(ferry_memory_uses *uses);

#endif
