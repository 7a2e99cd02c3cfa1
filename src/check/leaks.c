/* Finds the memory that the program has not given back. */
#include "check/leaks.h"

#include "base/call.h"
#include "base/process.h"
#include "memory/describe.h"

#include <ferry/debug.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

typedef struct leaks {
    size_t count, bytes;
    size_t most_to_print;
    ferry_region oldest;
} leaks;

static _Atomic pid_t watched;

static void count_leak(void *context, const ferry_region *region) {
    leaks *found = context;
    if (region->freed ||
        (region->origin != ferry_origin_alloc && region->origin != ferry_origin_buffer &&
         region->origin != ferry_origin_pinned)) {
        return;
    }
    if (found->count == 0 || region->serial < found->oldest.serial) {
        found->oldest = *region;
    }
    if (found->count < found->most_to_print) {
        (void)fprintf(stderr, "ferry: still live at exit: %s\n",
                      ferry_describe_region(region).text);
    }
    found->count++;
    found->bytes += region->bytes;
}

static ferry_status check(const char *call, size_t most_to_print) {
    leaks found = {.most_to_print = most_to_print};
    ferry_registry_visit(count_leak, &found);
    if (found.count == 0) {
        return FERRY_OK;
    }
    return ferry_fail(FERRY_ERR_LEAK, call,
                      "%zu allocation%s still live, with %zu bytes, and the oldest is %s; free, "
                      "destroy or unpin each",
                      found.count, found.count == 1 ? " is" : "s are", found.bytes,
                      ferry_describe_region(&found.oldest).text);
}

ferry_status ferry_check_leaks(void) {
    FERRY_CALL();
    ferry_status status = ferry_check_process(__func__);
    return status == FERRY_OK ? check(__func__, 0) : status;
}

void ferry_watch_for_leaks(void) {
    watched = getpid();
}

/* It runs after the program's own exit handlers and static destructors, which may free. */
__attribute__((destructor)) static void report_leaks(void) {
    enum { most_to_print = 20 };
    if (watched != 0 && watched == getpid()) {
        (void)check("exit", most_to_print);
    }
}
