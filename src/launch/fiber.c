#include "launch/fiber.h"

#include <sys/mman.h>
#include <unistd.h>

/* Boost.Context's switch has C linkage, but only a C++ header. */
typedef struct transfer {
    void *context;
    void *data;
} transfer;
void *make_fcontext(void *top, size_t bytes, void (*entry)(transfer));
transfer jump_fcontext(void *context, void *data);
transfer ontop_fcontext(void *context, void *data, transfer (*first)(transfer));

/* Weak, so that a program may use a sanitizer with a Ferry that was built without it. */
#define SANITIZER(name) __asm__(#name) __attribute__((weak))
void ferry_start_switch(void **fake_stack, const void *bottom, size_t bytes)
    SANITIZER(__sanitizer_start_switch_fiber);
void ferry_finish_switch(void *fake_stack, const void **bottom, size_t *bytes)
    SANITIZER(__sanitizer_finish_switch_fiber);
void ferry_forget_frames(void) SANITIZER(__asan_handle_no_return);
void *ferry_current_shadow(void) SANITIZER(__tsan_get_current_fiber);
void *ferry_create_shadow(unsigned flags) SANITIZER(__tsan_create_fiber);
void ferry_destroy_shadow(void *shadow) SANITIZER(__tsan_destroy_fiber);
void ferry_switch_shadow(void *shadow, unsigned flags) SANITIZER(__tsan_switch_to_fiber);

/* No frame that fits a GPU's thread can step over a guard this wide. It costs only addresses. The
 * compiler's own stack probes would do better, but LLVM 19 miscompiles them. */
enum { guard_bytes = 512 << 10, stagger_bytes = 4096 };

static struct {
    char *memory;
    size_t count, asked_bytes, stride;
} stacks;

/* AddressSanitizer maps a second stack for each fiber, which is slow. So each is handed on to the
 * next fiber that uses the same real stack. */
static void *fake_stacks[ferry_max_stacks];

bool ferry_sanitizer_is_present(void) {
    return ferry_start_switch != NULL;
}

bool ferry_reserve_stacks(size_t count, size_t bytes) {
    if (count == 0 || (count <= stacks.count && bytes == stacks.asked_bytes)) {
        return true;
    }
    if (stacks.count > 0) {
        munmap(stacks.memory, stacks.count * stacks.stride);
        stacks.count = 0;
    }
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t usable = (bytes + stagger_bytes + page - 1) / page * page;
    /* An odd number of pages spreads the stacks over the sets of the TLB. */
    size_t stride = ((guard_bytes + usable) / page | 1) * page;
    char *memory = mmap(NULL, count * stride, PROT_NONE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (memory == MAP_FAILED) {
        return false;
    }
    for (size_t stack = 1; stack <= count; stack++) {
        if (mprotect(memory + (stack * stride) - usable, usable, PROT_READ | PROT_WRITE) != 0) {
            munmap(memory, count * stride);
            return false;
        }
    }
    stacks.memory = memory;
    stacks.count = count;
    stacks.asked_bytes = bytes;
    stacks.stride = stride;
    return true;
}

static transfer arrive(transfer from) {
    ferry_fiber *fiber = from.data;
    ferry_fiber *previous = fiber->resumed_by;
    previous->context = from.context;
    if (ferry_finish_switch != NULL) {
        ferry_finish_switch(*fiber->fake_stack, &previous->stack_bottom, &previous->stack_bytes);
    }
    return from;
}

static void begin(transfer from) {
    ferry_fiber *fiber = arrive(from).data;
    fiber->started = true;
    fiber->entry(fiber);
}

void ferry_fiber_init(ferry_fiber *fiber, size_t stack, void (*entry)(ferry_fiber *fiber)) {
    /* Tops that differ by whole pages would all fall in the same few sets of the cache. */
    enum { five_cache_lines = 320 };
    char *end = stacks.memory + ((stack + 1) * stacks.stride);
    size_t stagger = stack * five_cache_lines % stagger_bytes;
    *fiber = (ferry_fiber){.entry = entry,
                           .fake_stack = &fake_stacks[stack],
                           .stack_bytes = stacks.asked_bytes + stagger_bytes};
    fiber->stack_bottom = end - fiber->stack_bytes;
    fiber->context = make_fcontext(end - stagger, stacks.asked_bytes, begin);
    if (ferry_create_shadow != NULL) {
        fiber->shadow = ferry_create_shadow(0);
    }
}

void ferry_fiber_destroy(ferry_fiber *fiber) {
    if (ferry_destroy_shadow != NULL) {
        ferry_destroy_shadow(fiber->shadow);
    }
}

void ferry_fiber_adopt_thread(ferry_fiber *fiber) {
    static _Thread_local void *fake_stack;
    *fiber = (ferry_fiber){.started = true, .fake_stack = &fake_stack};
    if (ferry_current_shadow != NULL) {
        fiber->shadow = ferry_current_shadow();
    }
}

void ferry_fiber_switch(ferry_fiber *from, ferry_fiber *to) {
    to->resumed_by = from;
    if (ferry_start_switch != NULL) {
        ferry_start_switch(from->fake_stack, to->stack_bottom, to->stack_bytes);
    }
    if (ferry_switch_shadow != NULL) {
        ferry_switch_shadow(to->shadow, 0);
    }
    /* A plain jump leaves its call without a return, so the CPU mispredicts those that follow. */
    if (to->started) {
        ontop_fcontext(to->context, to, arrive);
    } else {
        jump_fcontext(to->context, to);
    }
}

void ferry_fiber_leave(ferry_fiber *from, ferry_fiber *to) {
    if (ferry_forget_frames != NULL) {
        ferry_forget_frames();
    }
    ferry_fiber_switch(from, to);
    __builtin_unreachable();
}
