/* Fibers and their stacks, on Boost.Context. */
#ifndef FERRY_LAUNCH_FIBER_H
#define FERRY_LAUNCH_FIBER_H

#include <stdbool.h>
#include <stddef.h>

/* A stack and its guard are two of the 65,530 mappings that Linux allows a process. */
enum { ferry_max_stacks = 16384 };

typedef struct ferry_fiber ferry_fiber;
struct ferry_fiber {
    void *context; /* while it is suspended */
    ferry_fiber *resumed_by;
    bool started;
    void (*entry)(ferry_fiber *fiber);
    const void *stack_bottom; /* these are for AddressSanitizer */
    size_t stack_bytes;
    void **fake_stack;
    void *shadow; /* ThreadSanitizer's own fiber */
};

/* Whether the program runs under AddressSanitizer. */
bool ferry_sanitizer_is_present(void);

/* Makes stacks 0 to `count` - 1 ready. No fiber may be alive. */
bool ferry_reserve_stacks(size_t count, size_t bytes);

/* `entry` must end with ferry_fiber_leave(). */
void ferry_fiber_init(ferry_fiber *fiber, size_t stack, void (*entry)(ferry_fiber *fiber));

/* Makes `fiber` stand for the calling thread, so that it can be switched from and back to. */
void ferry_fiber_adopt_thread(ferry_fiber *fiber);

void ferry_fiber_switch(ferry_fiber *from, ferry_fiber *to);
_Noreturn void ferry_fiber_leave(ferry_fiber *from, ferry_fiber *to);

/* For a fiber that has left. */
void ferry_fiber_destroy(ferry_fiber *fiber);

#endif
