/* OpenMP's device runtime for a team of one thread, which is what an item is. In Ferry's kernels
 * the plugin sends each call of the runtime's NAME to ferry_item_NAME.
 *
 * A function here leaves out the last parameters if it has no use for them. For tasks and dynamic
 * schedules, the plugin puts memory of the caller's frame before the first.
 */
#include <stdbool.h>
#include <stdint.h>

#if defined(__NVPTX__) || defined(__AMDGCN__)
#pragma omp begin declare target

#define ANSWER(name, value)                                                                        \
    int32_t ferry_item_##name(void) {                                                              \
        return value;                                                                              \
    }
#define NOTHING(name)                                                                              \
    void ferry_item_##name(void) {}

/* A kernel with launch bounds is a parallel region, whose every thread runs the body. */
ANSWER(__kmpc_target_init, -1)
NOTHING(__kmpc_target_deinit)

ANSWER(omp_get_thread_num, 0)
ANSWER(omp_get_num_threads, 1)
ANSWER(omp_get_max_threads, 1)
ANSWER(omp_get_thread_limit, 1)
ANSWER(omp_get_team_num, 0)
ANSWER(omp_get_num_teams, 1)
ANSWER(omp_get_active_level, 0)
ANSWER(omp_in_parallel, 0)
NOTHING(omp_set_num_threads)
NOTHING(omp_set_schedule)
NOTHING(omp_set_max_active_levels)
ANSWER(__kmpc_global_thread_num, 0)
ANSWER(__kmpc_get_hardware_thread_id_in_block, 0)
ANSWER(__kmpc_get_hardware_num_threads_in_block, 1)
NOTHING(__kmpc_push_proc_bind)

NOTHING(__kmpc_barrier)
NOTHING(__kmpc_syncwarp)
ANSWER(__kmpc_single, 1)
NOTHING(__kmpc_end_single)
NOTHING(__kmpc_copyprivate)
ANSWER(__kmpc_master, 1)
NOTHING(__kmpc_end_master)
NOTHING(__kmpc_end_masked)
NOTHING(__kmpc_ordered)
NOTHING(__kmpc_end_ordered)
NOTHING(__kmpc_doacross_init)
NOTHING(__kmpc_doacross_post)
NOTHING(__kmpc_doacross_wait)
NOTHING(__kmpc_doacross_fini)
NOTHING(__kmpc_free_shared)
/* The thread holds the whole result. */
ANSWER(__kmpc_nvptx_parallel_reduce_nowait_v2, 1)
/* Cancellation is off, as it is by default. */
ANSWER(__kmpc_cancel, 0)
ANSWER(__kmpc_cancellationpoint, 0)
ANSWER(__kmpc_cancel_barrier, 0)

uint64_t ferry_item___kmpc_warp_active_thread_mask(void) {
    return 1;
}

int32_t ferry_item___kmpc_masked(void *place, int32_t thread, int32_t filter) {
    return filter == 0;
}

/* Locks and critical sections exclude all other items, as they do on a CPU. The items of an AMD
 * wavefront cannot wait for each other, so there the plugin refuses them. LLVM 19 drops the memory
 * order of an atomic operation on this target. */
#ifdef __NVPTX__
int32_t ferry_item_omp_test_lock(void *lock) {
    uint32_t was_held;
    __asm__ volatile("atom.acquire.gpu.cas.b32 %0, [%1], 0, 1;"
                     : "=r"(was_held)
                     : "l"(lock)
                     : "memory");
    return was_held == 0;
}

void ferry_item_omp_set_lock(void *lock) {
    while (!ferry_item_omp_test_lock(lock)) {
        __asm__ volatile("nanosleep.u32 200;");
    }
}

void ferry_item_omp_unset_lock(void *lock) {
    __asm__ volatile("st.release.gpu.b32 [%0], 0;" ::"l"(lock) : "memory");
}

void ferry_item___kmpc_critical(void *place, int32_t thread, void *lock) {
    ferry_item_omp_set_lock(lock);
}

void ferry_item___kmpc_critical_with_hint(void *place, int32_t thread, void *lock) {
    ferry_item_omp_set_lock(lock);
}

void ferry_item___kmpc_end_critical(void *place, int32_t thread, void *lock) {
    ferry_item_omp_unset_lock(lock);
}
#endif

/* Under any schedule the one chunk is the whole loop. Clang counts it up in steps of 1. */
typedef struct loop {
    int64_t lower, upper;
    bool is_pending;
} loop;

#define SCHEDULES(suffix, type)                                                                    \
    void ferry_item___kmpc_for_static_init_##suffix(void *place, int32_t thread, int32_t schedule, \
                                                    int32_t *is_last, const type *lower,           \
                                                    const type *upper, type *stride) {             \
        *is_last = 1;                                                                              \
        *stride = *upper - *lower + 1;                                                             \
    }                                                                                              \
    void ferry_item___kmpc_dispatch_init_##suffix(loop *state, void *place, int32_t thread,        \
                                                  int32_t schedule, type lower, type upper) {      \
        *state = (loop){(int64_t)lower, (int64_t)upper, true};                                     \
    }                                                                                              \
    int32_t ferry_item___kmpc_dispatch_next_##suffix(loop *state, void *place, int32_t thread,     \
                                                     int32_t *is_last, type *lower, type *upper,   \
                                                     type *stride) {                               \
        if (!state->is_pending) {                                                                  \
            return 0;                                                                              \
        }                                                                                          \
        state->is_pending = false;                                                                 \
        *is_last = 1;                                                                              \
        *lower = (type)state->lower;                                                               \
        *upper = (type)state->upper;                                                               \
        *stride = 1;                                                                               \
        return 1;                                                                                  \
    }                                                                                              \
    NOTHING(__kmpc_dispatch_fini_##suffix)

SCHEDULES(4, int32_t)
SCHEDULES(4u, uint32_t)
SCHEDULES(8, int64_t)
SCHEDULES(8u, uint64_t)
NOTHING(__kmpc_for_static_fini)
NOTHING(__kmpc_dispatch_deinit)

/* A task runs as soon as it is made, so nothing is ever left to wait for. This is the start of
 * Clang's record of one. */
typedef struct task task;
typedef int32_t task_routine(int32_t thread, task *self);
struct task {
    void *shared;
    task_routine *routine;
};

task *ferry_item___kmpc_omp_task_alloc(task *made, void *shared, void *place, int32_t thread,
                                       int32_t flags, uint64_t task_bytes, uint64_t shared_bytes,
                                       task_routine *routine) {
    *made = (task){shared, routine};
    return made;
}

int32_t ferry_item___kmpc_omp_task(void *place, int32_t thread, task *made) {
    made->routine(0, made);
    return 0;
}

int32_t ferry_item___kmpc_omp_task_with_deps(void *place, int32_t thread, task *made) {
    return ferry_item___kmpc_omp_task(place, thread, made);
}

/* The bounds are members of the record. The stride follows them, and then the flag that says that
 * the task has the last iteration. */
void ferry_item___kmpc_taskloop(void *place, int32_t thread, task *made, int32_t is_deferred,
                                uint64_t *lower, uint64_t *upper) {
    *(int32_t *)(upper + 2) = 1;
    made->routine(0, made);
}

NOTHING(__kmpc_omp_task_begin_if0)
NOTHING(__kmpc_omp_task_complete_if0)
NOTHING(__kmpc_omp_wait_deps)
NOTHING(__kmpc_omp_taskwait_deps_51)
ANSWER(__kmpc_omp_taskwait, 0)
ANSWER(__kmpc_omp_taskyield, 0)
NOTHING(__kmpc_taskgroup)
NOTHING(__kmpc_end_taskgroup)

#pragma omp end declare target
#endif
