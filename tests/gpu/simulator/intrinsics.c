/* What translate.py makes of the GPU's intrinsics and assembly. Only one thread runs at a time. */
#include "threads.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#pragma clang diagnostic ignored "-Wmissing-prototypes" /* only translated code calls them */
/* NOLINTBEGIN(misc-use-internal-linkage) */

extern char shared_begin[] __asm__("__start_simulated_shared") __attribute__((weak));
extern char shared_end[] __asm__("__stop_simulated_shared") __attribute__((weak));

#define ANSWER(name, value)                                                                        \
    uint32_t simulated_##name(void) {                                                              \
        return value;                                                                              \
    }

static uint32_t coordinate(uint32_t index, const uint32_t extents[3], int dimension) {
    for (int inner = 0; inner < dimension; inner++) {
        index /= extents[inner];
    }
    return index % extents[dimension];
}

#define DIMENSION(name, index)                                                                     \
    ANSWER(read_ptx_sreg_tid_##name, coordinate(place.thread, place.launch->block, index))         \
    ANSWER(read_ptx_sreg_ctaid_##name, coordinate(place.block, place.launch->grid, index))         \
    ANSWER(read_ptx_sreg_ntid_##name, place.launch->block[index])                                  \
    ANSWER(read_ptx_sreg_nctaid_##name, place.launch->grid[index])

DIMENSION(x, 0)
DIMENSION(y, 1)
DIMENSION(z, 2)
ANSWER(read_ptx_sreg_lanemask_lt, (1U << place.thread % WARP_WIDTH) - 1)
ANSWER(read_ptx_sreg_lanemask_gt, ~1U << place.thread % WARP_WIDTH)
ANSWER(read_ptx_sreg_laneid, place.thread % WARP_WIDTH)
ANSWER(activemask, meet_in_warp(0, 0, 0))
ANSWER(barrier0, meet_at_barrier(0, UINT32_MAX, false))
ANSWER(membar_cta, 0)
ANSWER(membar_gl, 0)
ANSWER(membar_sys, 0)

double simulated_mov_b64(double value) {
    return value;
}

float simulated_mov_b32(float value) {
    return value;
}

void simulated_fence_acq_rel_gpu(void) {}

void simulated_fence_acq_rel_sys(void) {
    __atomic_thread_fence(__ATOMIC_ACQ_REL);
}

uint32_t simulated_read_ptx_sreg_clock(void) {
    static uint32_t ticks;
    let_others_run();
    return ticks += 1U << 16;
}

void simulated_barrier_sync(uint32_t barrier) {
    meet_at_barrier(barrier, UINT32_MAX, false);
}

void simulated_bar_sync_0(void) {
    simulated_barrier_sync(0);
}

uint32_t simulated_barrier0_or(uint32_t vote) {
    return meet_at_barrier(0, UINT32_MAX, vote != 0);
}

/* Their names from LLVM 21 on. */
void simulated_barrier_cta_sync_all(uint32_t barrier)
    __attribute__((alias("simulated_barrier_sync")));
void simulated_barrier_cta_sync_aligned_all(uint32_t barrier)
    __attribute__((alias("simulated_barrier_sync")));

void simulated_barrier_cta_sync_count(uint32_t barrier, uint32_t count) {
    meet_at_barrier(barrier, count, false);
}

bool simulated_barrier_cta_red_or_aligned_all(uint32_t barrier, uint32_t vote) {
    return meet_at_barrier(barrier, UINT32_MAX, (vote & 1) != 0);
}

uint32_t simulated_reflect(const char *question) {
    return strcmp(question, "__CUDA_ARCH") == 0 ? 900 : 0;
}

void simulated_bar_warp_sync(uint32_t mask) {
    meet_in_warp(mask, 0, 0);
}

uint32_t simulated_shfl_sync_idx_i32(uint32_t mask, uint32_t value, uint32_t source) {
    return meet_in_warp(mask, value, source % WARP_WIDTH);
}

uint32_t simulated_shfl_sync_down_i32(uint32_t mask, uint32_t value, uint32_t distance) {
    uint32_t lane = place.thread % WARP_WIDTH;
    return meet_in_warp(mask, value, lane + distance < WARP_WIDTH ? lane + distance : lane);
}

uint32_t simulated_atomic_load_inc_32_p0(uint32_t *counter, uint32_t limit) {
    uint32_t old = *counter;
    *counter = old >= limit ? 0 : old + 1;
    return old;
}

void simulated_griddepcontrol_wait(void) {}

void simulated_griddepcontrol_launch_dependents(void) {}

void simulated_prefetch_L2(const void *address) {
    (void)address;
}

uint32_t simulated_flags(uint32_t value) {
    return value;
}

uint64_t simulated_opaque(uint64_t value) {
    return value;
}

/* As high as the instruction's error allows. */
float simulated_rcp_approx_ftz_f(float value) {
    return __builtin_nextafterf(1 / value, __builtin_inff());
}

uint32_t simulated_mulhi_ui(uint32_t a, uint32_t b) {
    return (uint32_t)((uint64_t)a * b >> 32);
}

uint64_t simulated_ld_relaxed_gpu_global_b64(const uint64_t *word) {
    return *word;
}

void simulated_st_relaxed_gpu_global_b64(uint64_t *word, uint64_t value) {
    *word = value;
}

bool simulated_isspacep_shared(const char *pointer) {
    return pointer >= shared_begin && pointer < shared_end;
}

/* LLVM's dynamic schedules count on these two being slow. */
void *simulated_malloc(size_t bytes) {
    let_others_run();
    return malloc(bytes);
}

void simulated_free(void *memory) {
    let_others_run();
    free(memory);
}

void simulated_trap(void) {
    trap();
}

/* The arguments lie in a struct. Each is an int, a long, a double or a pointer. */
int simulated_vprintf(const char *format, const char *arguments) {
    for (size_t at = 0; *format != '\0';) {
        size_t text = strcspn(format, "%");
        fwrite(format, 1, text, stdout);
        format += text;
        if (*format == '\0') {
            break;
        }
        char field[32];
        size_t length = strcspn(format, "dfgsux") + 1;
        snprintf(field, sizeof field, "%.*s", (int)length, format);
        format += length;
        union {
            long integer;
            double real;
        } value = {0};
        size_t bytes = strpbrk(field, "fgsl") ? sizeof value : sizeof(int);
        at = __builtin_align_up(at, bytes);
        memcpy(&value, arguments + at, bytes);
        at += bytes;
#pragma clang diagnostic ignored "-Wformat-nonliteral"
        if (strpbrk(field, "fg")) {
            printf(field, value.real);
        } else {
            printf(field, value.integer);
        }
    }
    return fflush(stdout);
}

/* NOLINTEND(misc-use-internal-linkage) */
