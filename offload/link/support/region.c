/* OpenMP's device runtime for a region in which every thread of a team runs all the code, and which
 * has one level of parallelism. Such a region needs no state. In its copy, the plugin sends each
 * call of the runtime's NAME to ferry_region_NAME.
 *
 * A function here leaves out the last parameters if it has no use for them.
 */
#include "core/region_facts.h"
#include "link/schedules.h"

#include <stdbool.h>
#include <stddef.h>

#ifdef __NVPTX__
#pragma omp begin declare target

#define THREAD ((uint32_t)__nvvm_read_ptx_sreg_tid_x())
#define THREADS ferry_threads_in_team()
#define LAUNCHED_THREADS ((uint32_t)__nvvm_read_ptx_sreg_ntid_x())
#define TEAM ((uint32_t)__nvvm_read_ptx_sreg_ctaid_x())
#define TEAMS ((uint32_t)__nvvm_read_ptx_sreg_nctaid_x())

enum { warp_width = 32 };

/* The plugin keeps this in a local, and loads that in place of each call. */
__attribute__((const)) uint32_t ferry_threads_in_team(void);

#define ANSWER(name, value)                                                                        \
    int32_t ferry_region_##name(void) {                                                            \
        return (int32_t)(value);                                                                   \
    }
#define NOTHING(name)                                                                              \
    void ferry_region_##name(void) {}

ANSWER(__kmpc_target_init, -1)
NOTHING(__kmpc_target_deinit)
NOTHING(__kmpc_push_proc_bind)
NOTHING(__kmpc_free_shared)

ANSWER(omp_get_thread_num, THREAD)
ANSWER(omp_get_num_threads, THREADS)
ANSWER(omp_get_thread_limit, LAUNCHED_THREADS)
ANSWER(omp_get_level, 1)
ANSWER(omp_in_parallel, THREADS > 1)
ANSWER(omp_get_team_num, TEAM)
ANSWER(omp_get_num_teams, TEAMS)
ANSWER(__kmpc_global_thread_num, THREAD)
ANSWER(__kmpc_get_hardware_thread_id_in_block, THREAD)
ANSWER(__kmpc_get_hardware_num_threads_in_block, LAUNCHED_THREADS)
ANSWER(__kmpc_get_warp_size, warp_width)

ANSWER(__kmpc_single, THREAD == 0)
NOTHING(__kmpc_end_single)
ANSWER(__kmpc_master, THREAD == 0)
NOTHING(__kmpc_end_master)
NOTHING(__kmpc_end_masked)

int32_t ferry_region___kmpc_masked(void *place, int32_t thread, int32_t filter) {
    return (int32_t)THREAD == filter;
}

/* OpenMP has all threads meet at the same barrier, so this aligned form will do. For the other, the
 * assembler takes all 16 of a team's barriers, and only four teams then fit a compute unit. */
void ferry_region___kmpc_barrier(void) {
    __asm__ volatile("bar.sync 0;" ::: "memory");
}

void ferry_region_begin_team(uint32_t *size) {
    *size = LAUNCHED_THREADS;
}

/* `threads` is -1 without the clause. */
uint32_t ferry_region_team_size(int32_t is_parallel, int32_t threads) {
    uint32_t most = is_parallel != 0 ? (uint32_t)threads : 1;
    return most != 0 && most < THREADS ? most : THREADS;
}

enum { longest_unchecked_chunk = 1024 }; /* no 64-bit loop that could end overflows with it */

/* Clang counts each loop up in steps of 1, and gives its last iteration as the upper bound. A
 * stride never takes a thread's first chunk past the end, so that short loops cannot overflow. */
static uint64_t at_most(uint64_t value, uint64_t limit) {
    return value < limit ? value : limit;
}

#define SCHEDULE(construct, suffix, type, count_type)                                              \
    void ferry_region___kmpc_##construct##_static_init_##suffix(                                   \
        void *place, int32_t thread, int32_t schedule, int32_t *is_last, type *lower, type *upper, \
        type *stride, type step, type asked_chunk) {                                               \
        schedule &= schedule_mask;                                                                 \
        count_type own = schedule >= teams_chunked ? TEAM : THREAD;                                \
        count_type all = schedule >= teams_chunked ? TEAMS : THREADS;                              \
        if (schedule == over_the_grid) {                                                           \
            own = (count_type)at_most((uint64_t)TEAM * THREADS + THREAD, (count_type) - 1);        \
            all = (count_type)at_most((uint64_t)TEAMS * THREADS, (count_type) - 1);                \
        }                                                                                          \
        count_type count = (count_type) * upper - (count_type) * lower + 1;                        \
        count_type chunk = asked_chunk > 0 ? (count_type)asked_chunk : 1;                          \
        count_type begin = own;                                                                    \
        count_type round = all;                                                                    \
        if (schedule == unchunked || schedule == teams_unchunked) {                                \
            count_type longer = count % all;                                                       \
            begin = own * (count / all) + (own < longer ? own : longer);                           \
            chunk = count / all + (own < longer);                                                  \
            round = count - begin;                                                                 \
            *is_last = chunk > 0 && chunk == round;                                                \
        } else {                                                                                   \
            *is_last = (count - 1) / chunk % all == own;                                           \
            if (sizeof(type) == sizeof(uint64_t) && chunk <= longest_unchecked_chunk) {            \
                begin = own * chunk;                                                               \
                round = all * chunk;                                                               \
            } else if (chunk > 1 || schedule >= teams_chunked) {                                   \
                begin =                                                                            \
                    __builtin_mul_overflow(own, chunk, &begin) || begin > count ? count : begin;   \
                round = __builtin_mul_overflow(all, chunk, &round) || round > count - begin        \
                            ? count - begin                                                        \
                            : round;                                                               \
                chunk = chunk < count ? chunk : count;                                             \
            }                                                                                      \
        }                                                                                          \
        *lower = (type)((count_type) * lower + begin);                                             \
        *upper = (type)((count_type) * lower + chunk - 1);                                         \
        *stride = (type)round;                                                                     \
    }

#define SCHEDULES(construct)                                                                       \
    SCHEDULE(construct, 4, int32_t, uint32_t)                                                      \
    SCHEDULE(construct, 4u, uint32_t, uint32_t)                                                    \
    SCHEDULE(construct, 8, int64_t, uint64_t)                                                      \
    SCHEDULE(construct, 8u, uint64_t, uint64_t)                                                    \
    NOTHING(__kmpc_##construct##_static_fini)

SCHEDULES(for)
SCHEDULES(distribute)

/* The other schedules let any thread take any chunk. So they too go round the threads in turn,
 * which keeps a reduction's bits the same. The plugin passes a thread's state in place of the
 * location. */
typedef struct turns {
    uint64_t next, left, chunk, is_guided;
} turns;
_Static_assert(sizeof(turns) == turns_bytes, "the plugin makes room for it");

/* Returns the length of the thread's next chunk, which is 0 at the end. */
__attribute__((always_inline)) static uint64_t take_turn(turns *own, uint64_t *first,
                                                         int32_t *is_last) {
    uint64_t size = own->is_guided != 0 ? own->left >> (32 - __builtin_clz(THREADS)) : 0;
    size = at_most(size > own->chunk ? size : own->chunk, own->left);
    uint64_t begin = at_most(THREAD * size, own->left);
    uint64_t length = at_most(size, own->left - begin);
    uint64_t round = at_most(THREADS * size, own->left);
    *first = own->next + begin;
    if (length > 0) {
        *is_last = begin + length == own->left;
    }
    own->next += round;
    own->left -= round;
    return length;
}

#define DISPATCH(suffix, type)                                                                     \
    void ferry_region___kmpc_dispatch_init_##suffix(turns *own, int32_t thread, int32_t schedule,  \
                                                    type lower, type upper, type step,             \
                                                    type chunk) {                                  \
        *own =                                                                                     \
            (turns){(uint64_t)lower, upper >= lower ? (uint64_t)upper - (uint64_t)lower + 1 : 0,   \
                    chunk > 0 ? (uint64_t)chunk : 1, (schedule & schedule_mask) == guided};        \
    }                                                                                              \
    int32_t ferry_region___kmpc_dispatch_next_##suffix(                                            \
        turns *own, int32_t thread, int32_t *is_last, type *lower, type *upper, type *stride) {    \
        uint64_t first = 0;                                                                        \
        uint64_t length = take_turn(own, &first, is_last);                                         \
        *lower = (type)first;                                                                      \
        *upper = (type)(first + length - 1);                                                       \
        *stride = 1;                                                                               \
        return length > 0;                                                                         \
    }

DISPATCH(4, int32_t)
DISPATCH(4u, uint32_t)
DISPATCH(8, int64_t)
DISPATCH(8u, uint64_t)
NOTHING(__kmpc_dispatch_deinit)

/* Each turn finds 19 more bits of the quotient, and never too much. A divisor of 0 gives 0. */
__attribute__((always_inline)) static uint64_t divide_long(uint64_t rest, uint64_t divisor) {
    uint64_t quotient = 0;
    while (rest > divisor - 1) {
        float scale = __nvvm_rcp_approx_ftz_f((float)divisor) * (1 - 0x1p-20F);
        uint64_t more = (uint64_t)__builtin_fmaxf((float)rest * scale, 1);
        quotient += more;
        rest -= more * divisor;
    }
    return quotient;
}

/* The optimiser takes the inverse out of the caller's loop. Its estimate is at most 1 too small. */
uint64_t ferry_region_divide(uint64_t dividend, uint64_t divisor, int32_t is_signed) {
    uint32_t inverse = UINT32_MAX / __builtin_elementwise_max((uint32_t)divisor, 1U);
    if (__builtin_expect((dividend | divisor) >> 32 == 0, 1)) {
        uint32_t estimate = __nvvm_mulhi_ui((uint32_t)dividend, inverse);
        return estimate + ((uint32_t)dividend - estimate * (uint32_t)divisor >= (uint32_t)divisor);
    }
    /* This keeps what only the rare case needs inside the loop, where it holds no register. */
    __asm__ volatile("// opaque" : "+l"(divisor));
    uint64_t above = is_signed != 0 && (int64_t)dividend < 0 ? UINT64_MAX : 0;
    uint64_t below = is_signed != 0 && (int64_t)divisor < 0 ? UINT64_MAX : 0;
    uint64_t size = divide_long((dividend ^ above) - above, (divisor ^ below) - below);
    return (size ^ above ^ below) - (above ^ below);
}

int32_t ferry_region___kmpc_shuffle_int32(int32_t value, int16_t distance) {
    return __nvvm_shfl_sync_down_i32(~0U, value, distance, warp_width - 1);
}

int64_t ferry_region___kmpc_shuffle_int64(int64_t value, int16_t distance) {
    uint64_t low = (uint32_t)ferry_region___kmpc_shuffle_int32((int32_t)value, distance);
    uint64_t high = (uint32_t)ferry_region___kmpc_shuffle_int32((int32_t)(value >> 32), distance);
    return (int64_t)(high << 32 | low);
}

/* Clang makes these for each reduction. `list` points to a thread's copy of each variable.
 *
 * A fold takes the values of the lane that is `distance` higher. In a whole warp every lane
 * combines them with its own; otherwise those below `distance` do, and the others just take them. A
 * gather gives the first threads of the team the values of each warp's first, and has barriers. */
typedef void fold_function(void *list, int16_t lane, int16_t distance, int16_t is_partial);
typedef void gather_function(void *list, int32_t warps);
typedef void record_function(void *records, int32_t index, void *list);

/* Leaves the result of the first `count` lanes in the first. */
__attribute__((always_inline)) static void reduce_in_warp(void *list, fold_function *fold,
                                                          uint32_t count) {
    while (count > 1) {
        fold(list, (int16_t)(THREAD % warp_width), (int16_t)(count / 2), 1);
        count -= count / 2;
    }
}

/* The same for the first `count` threads. All of the team call it. */
__attribute__((always_inline)) static void reduce_in_team(void *list, fold_function *fold,
                                                          gather_function *gather, uint32_t count) {
    uint32_t first = THREAD / warp_width * warp_width;
    if (first + warp_width <= count) {
        for (int16_t distance = warp_width / 2; distance > 0; distance /= 2) {
            fold(list, 0, distance, 0);
        }
    } else if (first < count) {
        reduce_in_warp(list, fold, count - first);
    }
    uint32_t warps = (count + warp_width - 1) / warp_width;
    if (warps > 1) {
        gather(list, (int32_t)warps);
        reduce_in_warp(list, fold, first == 0 ? warps : 0);
    }
}

/* Both return 1 to the thread that is to add its list to the original variables. */
int32_t ferry_region___kmpc_nvptx_parallel_reduce_nowait_v2(void *place, uint64_t bytes, void *list,
                                                            fold_function *fold,
                                                            gather_function *gather) {
    reduce_in_team(list, fold, gather, THREADS);
    return THREAD == 0;
}

/* Thread 0 calls it after a barrier. The last team to do so sees all that the others have written.
 */
__attribute__((always_inline)) static bool is_last_team(uint32_t *counter) {
    __asm__ volatile("fence.acq_rel.gpu;" ::: "memory");
    bool is_last = __nvvm_atom_inc_gen_ui(counter, TEAMS - 1) == TEAMS - 1;
    if (is_last) {
        __asm__ volatile("fence.acq_rel.gpu;" ::: "memory");
    }
    return is_last;
}

/* The last team to end combines all the records, in an order that depends only on the grid. */
__attribute__((always_inline)) int32_t ferry_region___kmpc_gpu_xteam_reduce_nowait(
    ferry_region_scratch *scratch, void *place, void *list, fold_function *fold,
    gather_function *gather, record_function *store, record_function *load,
    record_function *add_to_list) {
    ferry_region___kmpc_barrier();
    if (TEAMS == 1) {
        return THREAD == 0;
    }
    void *records = (char *)scratch + ferry_region_records_offset;
    bool is_last = false;
    if (THREAD == 0) {
        store(records, (int32_t)TEAM, list);
        is_last = is_last_team(&scratch->reduced);
    }
    if (!__nvvm_bar0_or(is_last)) {
        return 0;
    }
    if (THREAD < TEAMS) {
        load(records, (int32_t)THREAD, list);
    }
    /* The assembler issues the loads of one turn together. */
    enum { records_in_a_turn = 4 };
#pragma nounroll
    for (uint32_t first = THREAD + THREADS; first < TEAMS; first += records_in_a_turn * THREADS) {
#pragma unroll
        for (uint32_t k = 0; k < records_in_a_turn; k++) {
            if (first + k * THREADS < TEAMS) {
                add_to_list(records, (int32_t)(first + k * THREADS), list);
            }
        }
    }
    reduce_in_team(list, fold, gather, TEAMS < THREADS ? TEAMS : THREADS);
    return THREAD == 0;
}

/* Its name before LLVM 23. */
int32_t ferry_region___kmpc_nvptx_teams_reduce_nowait_v2(
    void *place, ferry_region_scratch *scratch, uint32_t slots, uint64_t bytes, void *list,
    fold_function *fold, gather_function *gather, record_function *store,
    record_function *add_to_record, record_function *load, record_function *add_to_list) {
    return ferry_region___kmpc_gpu_xteam_reduce_nowait(scratch, place, list, fold, gather, store,
                                                       load, add_to_list);
}

/* For a result of 1, 2, 4 or 8 bytes, whose `argument` is its first value if the scratch says so.
 */
uint64_t ferry_region_read_result(const ferry_region_scratch *scratch, const void *argument,
                                  uint32_t bytes) {
    uint64_t value = scratch->results != NULL ? (uintptr_t)argument : 0;
    if (scratch->results == NULL) {
        __builtin_memcpy(&value, argument, bytes);
    }
    return value;
}

void *ferry_region_place_of_result(const ferry_region_scratch *scratch, void *argument,
                                   uint32_t number) {
    return scratch->results != NULL ? &scratch->results[number] : argument;
}

/* For a team whose threads have each kept their own results. */
void ferry_region_reduce_in_team(void *list, fold_function *fold, gather_function *gather) {
    reduce_in_team(list, fold, gather, THREADS);
}

/* A host that watches for this learns of the region's end sooner than the driver would tell it. */
__attribute__((always_inline)) static void send(volatile uint64_t *signal) {
    __asm__ volatile("fence.acq_rel.sys;" ::: "memory");
    *signal = 1;
}

void ferry_region_end(ferry_region_scratch *scratch) {
    if (scratch != NULL) {
        ferry_region___kmpc_barrier();
        uint64_t *signal = THREAD == 0 ? scratch->signal : NULL;
        if (THREAD == 0 && (TEAMS == 1 || is_last_team(&scratch->ended)) && signal != NULL) {
            send(signal);
        }
    }
}

/* For a region that ends with its reduction, whose last step was this thread's if it `has_won`. */
void ferry_region_end_reduction(ferry_region_scratch *scratch, int32_t has_won) {
    if (has_won != 0 && scratch->signal != NULL) {
        send(scratch->signal);
    }
}

#pragma omp end declare target
#endif
