#include "threads.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct transfer {
    void *context;
    void *data;
} transfer;
void *make_fcontext(void *top, size_t bytes, void (*entry)(transfer));
transfer jump_fcontext(void *context, void *data);

extern char shared_begin[] __asm__("__start_simulated_shared") __attribute__((weak));
extern char shared_end[] __asm__("__stop_simulated_shared") __attribute__((weak));

enum { MAX_THREADS = 1024, STACK_BYTES = 128 << 10, RUBBISH = 0xA5 };

typedef struct thread {
    enum { READY, AT_BARRIER, IN_WARP, ENDED } state;
    uint32_t barrier, count, mask, value, source, result;
    void *context;
} thread;

struct simulated_place place;

static thread threads[MAX_THREADS];
static char stacks[MAX_THREADS][STACK_BYTES];
static void *scheduler;
static bool has_trapped;

static uint32_t pause_as(thread waiting) {
    thread *own = &threads[place.thread];
    *own = waiting;
    scheduler = jump_fcontext(scheduler, NULL).context;
    return own->result;
}

bool meet_at_barrier(uint32_t barrier, uint32_t count, bool vote) {
    return pause_as(
        (thread){.state = AT_BARRIER, .barrier = barrier, .count = count, .value = vote});
}

uint32_t meet_in_warp(uint32_t mask, uint32_t value, uint32_t source) {
    return pause_as((thread){.state = IN_WARP, .mask = mask, .value = value, .source = source});
}

void let_others_run(void) {
    pause_as((thread){.state = READY});
}

void trap(void) {
    has_trapped = true;
    pause_as((thread){.state = ENDED});
    abort();
}

/* Every parameter of an OpenMP kernel is a word, and the host's ABI lets a caller pass too many. */
#define EIGHT(at) at[0], at[1], at[2], at[3], at[4], at[5], at[6], at[7]
#define TYPES uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t

static void start(transfer from) {
    scheduler = from.context;
    const uint64_t(*words)[8] = (const void *)place.launch->words;
    void (*kernel)(TYPES, TYPES, TYPES, TYPES, TYPES, TYPES, TYPES, TYPES);
    memcpy((void *)&kernel, (const void *)&place.launch->kernel, sizeof kernel);
    kernel(EIGHT(words[0]), EIGHT(words[1]), EIGHT(words[2]), EIGHT(words[3]), EIGHT(words[4]),
           EIGHT(words[5]), EIGHT(words[6]), EIGHT(words[7]));
    pause_as((thread){.state = ENDED});
}

/* Each of these three returns whether it has let a thread go on. */
static bool release_warp(thread *lanes, uint32_t width, bool is_forced) {
    uint32_t here = 0;
    uint32_t asking = 0;
    uint32_t alive = 0;
    for (uint32_t lane = 0; lane < width; lane++) {
        *(lanes[lane].mask == 0 ? &asking : &here) |= (uint32_t)(lanes[lane].state == IN_WARP)
                                                      << lane;
        alive |= (uint32_t)(lanes[lane].state != ENDED) << lane;
    }
    bool any = false;
    for (thread *own = lanes; own < lanes + width; own++) {
        if (own->state == IN_WARP && (is_forced || (own->mask & alive & ~here) == 0)) {
            uint32_t taken = (here >> own->source & 1) != 0 ? lanes[own->source].value : 0xA5A5A5A5;
            own->result = own->mask == 0 ? asking : taken;
            own->state = READY;
            any = true;
        }
    }
    return any;
}

static bool release_warps(bool is_forced) {
    bool any = false;
    for (uint32_t first = 0; first < place.threads; first += WARP_WIDTH) {
        uint32_t left = place.threads - first;
        any |= release_warp(&threads[first], left < WARP_WIDTH ? left : WARP_WIDTH, is_forced);
    }
    return any;
}

static bool release_barriers(void) {
    enum { BARRIERS = 16 };
    uint32_t arrived[BARRIERS] = {0};
    uint32_t votes[BARRIERS] = {0};
    uint32_t alive = 0;
    for (const thread *own = threads; own < threads + place.threads; own++) {
        alive += own->state != ENDED;
        if (own->state == AT_BARRIER) {
            arrived[own->barrier]++;
            votes[own->barrier] |= own->value;
        }
    }
    bool any = false;
    for (thread *own = threads; own < threads + place.threads; own++) {
        if (own->state == AT_BARRIER &&
            (arrived[own->barrier] == alive || arrived[own->barrier] >= own->count)) {
            own->result = votes[own->barrier];
            own->state = READY;
            any = true;
        }
    }
    return any;
}

static void run_block(bool backwards) {
    if (shared_begin != NULL) {
        memset(shared_begin, RUBBISH, (size_t)(shared_end - shared_begin));
    }
    for (uint32_t i = 0; i < place.threads; i++) {
        threads[i] =
            (thread){.context = make_fcontext(stacks[i] + STACK_BYTES, STACK_BYTES, start)};
    }
    for (uint32_t alive = place.threads; alive > 0 && !has_trapped;) {
        bool has_spinners = false;
        for (uint32_t i = 0; i < place.threads; i++) {
            place.thread = backwards ? place.threads - 1 - i : i;
            thread *own = &threads[place.thread];
            if (own->state == READY) {
                own->context = jump_fcontext(own->context, NULL).context;
                alive -= own->state == ENDED;
                has_spinners |= own->state == READY;
            }
        }
        bool goes_on = release_warps(false);
        goes_on |= release_barriers();
        if (!goes_on && !has_spinners && alive > 0 && !has_trapped &&
            (place.launch->is_strict || !release_warps(true))) {
            fputs("simulator: the threads of a block wait for each other\n", stderr);
            abort();
        }
    }
}

/* Every other launch goes backwards, so that a result which depends on the order varies. LLVM's
 * reductions need a long grid to start in order. */
bool simulate(const simulated_launch *launch) {
    enum { LONG_GRID = 1024 };
    static bool backwards;
    backwards = !backwards;
    has_trapped = false;
    place = (struct simulated_place){
        .launch = launch, .threads = launch->block[0] * launch->block[1] * launch->block[2]};
    uint32_t blocks = launch->grid[0] * launch->grid[1] * launch->grid[2];
    for (uint32_t i = 0; i < blocks; i++) {
        place.block = backwards && blocks <= LONG_GRID ? blocks - 1 - i : i;
        run_block(backwards);
    }
    return !has_trapped;
}
