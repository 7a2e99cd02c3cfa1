/* The table through which every layer reaches the checking mode. src/check/ defines it.
 *
 * With the mode off, queues have no order, and clocks and lists of accesses stay empty. */
#ifndef FERRY_QUEUE_CHECKER_H
#define FERRY_QUEUE_CHECKER_H

#include "base/box.h"
#include "base/settings.h"
#include "queue/command.h"

/* What the checker keeps of a queue. */
typedef struct ferry_queue_order ferry_queue_order;

/* What is known to come before something. All zeros is an empty one. */
typedef struct ferry_vector_clock {
    struct ferry_timestamp *timestamps;
    size_t count, capacity;
} ferry_vector_clock;

/* What one call reads and writes. It starts as NULL. */
typedef struct ferry_accesses ferry_accesses;

struct ferry_region;

enum { ferry_queue_name_bytes = 112, ferry_guard_bytes = 1024 };

extern const struct ferry_checker {
    /* The first returns NULL if memory has run out. */
    ferry_queue_order *(*open_queue)(void);
    void (*name_queue)(ferry_queue_order *order, const char *name);
    void (*close_queue)(ferry_queue_order *order);
    /* Calls the `check` of each command and then, unless one has failed, the `record` of each. */
    ferry_status (*record_commands)(ferry_queue *queue, ferry_command *first);

    /* For a command's `record`: adds the queue's work so far to a clock, or puts its later work
     * after one. */
    void (*read_clock)(ferry_vector_clock *clock, ferry_queue_order *order);
    void (*follow_clock)(ferry_queue_order *order, const ferry_vector_clock *clock);
    /* The first of those, for any other time. */
    void (*read_clock_now)(ferry_vector_clock *clock, ferry_queue_order *order);
    /* Notes that the host has seen all of it finish. */
    void (*finish_clock)(const ferry_vector_clock *clock);
    void (*clear_clock)(ferry_vector_clock *clock);

    /* An empty box says only that a pointer into its allocation needs no noting. */
    void (*note_range)(ferry_accesses **list, ferry_byte_box box, bool writes);
    /* Says that indices choose which bytes are used, of the range noted from `pointer` on. */
    void (*note_indexed)(ferry_accesses *list, const void *pointer, bool writes);
    /* All of the pointer's allocation, unless a range in it has been noted. */
    void (*note_pointer)(ferry_accesses **list, const void *pointer, bool writes);
    /* The free of an allocation. */
    void (*note_end)(ferry_accesses **list, const void *pointer);
    void (*forget_accesses)(ferry_accesses *list);
    /* ferry_queue_submit_holding(), which also uses up the list. */
    ferry_status (*submit)(ferry_queue *queue, ferry_command *first, ferry_command *holders,
                           ferry_accesses *list);

    /* Without the checking mode, a new allocation might be a block that the queue has freed and
     * still uses. So other queues must come after its latest free. */
    void (*note_free)(ferry_queue *queue);
    void (*note_allocation)(const char *call, ferry_queue *queue, const void *pointer);
    /* In place of ferry_free(), which becomes a command that may be refused. */
    ferry_status (*free)(const char *call, ferry_queue *queue, void *pointer);
    /* For a call that waits for the queue and then ends the memory at `pointer`. Fails with
     * FERRY_ERR_RACE if another queue may still use it. */
    ferry_status (*check_end)(const char *call, const ferry_queue *queue, const void *pointer);

    /* For a region that has `ferry_guard_bytes` on either side. Both block. */
    void (*write_guards)(const struct ferry_region *region);
    void (*poison)(const struct ferry_region *region);
    /* Has this process list its leaks when it ends. */
    void (*watch_for_leaks)(void);
} ferry_checker;

static inline void ferry_clock_finish(const ferry_vector_clock *clock) {
    if (clock->count > 0) {
        ferry_checker.finish_clock(clock);
    }
}

static inline void ferry_clock_clear(ferry_vector_clock *clock) {
    if (clock->timestamps != NULL) {
        ferry_checker.clear_clock(clock);
    }
}

static inline void ferry_note_range(ferry_accesses **list, ferry_byte_box box, bool writes) {
    if (ferry_settings_get()->checks) {
        ferry_checker.note_range(list, box, writes);
    }
}

static inline ferry_status ferry_submit_with_accesses(ferry_queue *queue, ferry_command *first,
                                                      ferry_command *holders,
                                                      ferry_accesses *list) {
    return list != NULL ? ferry_checker.submit(queue, first, holders, list)
                        : ferry_queue_submit_holding(queue, first, holders);
}

#endif
