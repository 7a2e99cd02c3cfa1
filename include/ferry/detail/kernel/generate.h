/* Generates the target regions, the descriptor and the launch function of a kernel.
 *
 * The rules that shape this:
 * - A region must name the same variables in every compiler pass. So it is one call, and only the
 *   callee differs between passes.
 * - A captured struct costs an allocation and a copy at each launch. So a GPU region captures its
 *   argument block as separate words, in one of four sizes.
 * - Clang numbers the regions of a function, and the host pass skips those in dead branches. So
 *   each region has a function of its own.
 */
#ifndef FERRY_DETAIL_KERNEL_GENERATE_H
#define FERRY_DETAIL_KERNEL_GENERATE_H

#include <ferry/detail/kernel/gpu_args.h>
#include <ferry/detail/kernel/linking.h>
#include <ferry/detail/kernel/listing.h>
#include <ferry/detail/kernel/locate.h>
#include <ferry/detail/kernel/unit.h>
#include <ferry/detail/repeat.h>

#define FERRY_DETAIL_PRAGMA(text) _Pragma(#text)
#define FERRY_DETAIL_OF_(name, part) ferry_detail_##name##_##part
#define FERRY_DETAIL_OF(name, part) FERRY_DETAIL_OF_(name, part)

#define FERRY_DETAIL_MEMBER(k, type) __typeof_unqual__(type) ferry_argument_##k;
#define FERRY_DETAIL_PARAMETER(k, type) , __typeof__(type) ferry_argument_##k
#define FERRY_DETAIL_PACK(k, type) , ferry_argument_##k
#define FERRY_DETAIL_UNPACK(k, type) , ferry_args.ferry_argument_##k
#define FERRY_DETAIL_ADD_SIZE(k, type) sizeof(type) +
#define FERRY_DETAIL_READ_WORD(k) ferry_word_##k = ferry_launch->words[k]
#define FERRY_DETAIL_WORD(k) ferry_word_##k

/* An argument block is copied as bytes, and outlives the arguments that it was made from. */
#ifdef __cplusplus
#define FERRY_DETAIL_NEED_PLAIN(type)                                                              \
    static_assert(__is_trivially_copyable(type), "a kernel's arguments must be trivially "         \
                                                 "copyable");
#else
#define FERRY_DETAIL_NEED_PLAIN(type)
#endif

#define FERRY_DETAIL_DEFINE_ARGS(name, ...)                                                        \
    typedef struct {                                                                               \
        ferry_detail_grid grid;                                                                    \
        FERRY_DETAIL_EACH(FERRY_DETAIL_MEMBER, __VA_ARGS__)                                        \
    } FERRY_DETAIL_OF(name, args);                                                                 \
    FERRY_DETAIL_NEED_PLAIN(FERRY_DETAIL_OF(name, args))                                           \
    FERRY_DETAIL_GENERATED __attribute__((no_sanitize("undefined"), cold)) void FERRY_DETAIL_OF(   \
        name, describe)(const void *ferry_from, ferry_detail_layout *ferry_layout) {               \
        __builtin_dump_struct((const FERRY_DETAIL_OF(name, args) *)ferry_from,                     \
                              ferry_detail_note_field, ferry_layout);                              \
    }

#define FERRY_DETAIL_DEFINE_CALL(name, ...)                                                        \
    FERRY_DETAIL_INLINE FERRY_DETAIL_INLINING void FERRY_DETAIL_OF(name, call)(                    \
        struct ferry_item ferry_it, FERRY_DETAIL_OF(name, args) ferry_args) {                      \
        (void)ferry_args;                                                                          \
        name(ferry_it FERRY_DETAIL_EACH(FERRY_DETAIL_UNPACK, __VA_ARGS__));                        \
    }

/* Without optimisation a kernel on a CPU keeps its own frame, for the debugger. */
#if defined(__OPTIMIZE__) || FERRY_DETAIL_ON_GPU
#define FERRY_DETAIL_INLINING __attribute__((flatten))
#else
#define FERRY_DETAIL_INLINING
#endif

/* `mode` is independent, cooperative, or sized: cooperative, in one dimension and whole groups. */
#define FERRY_DETAIL_LOCATE_independent(grid, size)                                                \
    ferry_detail_locate_independent(grid, ferry_gpu_args.near_grid.lead)
#define FERRY_DETAIL_LOCATE_cooperative(grid, size) ferry_detail_locate_cooperative(grid)
#define FERRY_DETAIL_LOCATE_sized(grid, size) ferry_detail_locate_sized(grid, size)

/* The bodies that regions call. */
#if FERRY_DETAIL_ON_GPU
#define FERRY_DETAIL_GPU_BODY(name, mode)                                                          \
    if (ferry_detail_is_stopped(ferry_gpu_args.near_grid, ferry_gpu_args.far_grid)) {              \
        return;                                                                                    \
    }                                                                                              \
    union {                                                                                        \
        struct {                                                                                   \
            ferry_detail_grid grid;                                                                \
            FERRY_DETAIL_OF(name, words) arguments;                                                \
        } parts;                                                                                   \
        FERRY_DETAIL_OF(name, args) whole;                                                         \
    } ferry_args = {                                                                               \
        {ferry_detail_unpack_grid(ferry_gpu_args.near_grid, ferry_gpu_args.far_grid,               \
                                  FERRY_DETAIL_MODE_##mode, FERRY_DETAIL_OF(name, size)),          \
         ferry_gpu_args.arguments}};                                                               \
    ferry_detail_thread_item ferry_found =                                                         \
        FERRY_DETAIL_LOCATE_##mode(ferry_args.whole.grid, FERRY_DETAIL_OF(name, size));            \
    if (ferry_found.exists) {                                                                      \
        FERRY_DETAIL_OF(name, call)(ferry_found.item, ferry_args.whole);                           \
    }
#define FERRY_DETAIL_CPU_ENTRY(name) (void)ferry_launch;
#else
#define FERRY_DETAIL_GPU_BODY(name, mode) (void)ferry_gpu_args;
#define FERRY_DETAIL_CPU_ENTRY(name) ferry_launch->run(ferry_launch, FERRY_DETAIL_OF(name, on_cpu));
#endif

/* `omp simd` would let the lanes share a kernel's local arrays; the vectoriser checks instead. */
#define FERRY_DETAIL_CPU_BODY_independent(name)                                                    \
    size_t ferry_nx = ferry_args.grid.x.extent, ferry_ny = ferry_args.grid.y.extent;               \
    for (ferry_detail_row ferry_row =                                                              \
             ferry_detail_first_row(ferry_nx, ferry_ny, ferry_work->begin, ferry_work->end);       \
         ferry_row.left > 0; ferry_row = ferry_detail_next_row(ferry_nx, ferry_ny, ferry_row)) {   \
        for (size_t ferry_x = ferry_row.x_begin; ferry_x < ferry_row.x_end; ferry_x++) {           \
            FERRY_DETAIL_OF(name,                                                                  \
                            call)(ferry_detail_item_at(ferry_args.grid, ferry_x, ferry_row.y,      \
                                                       ferry_row.z, ferry_work),                   \
                                  ferry_args);                                                     \
        }                                                                                          \
    }
#define FERRY_DETAIL_CPU_BODY_spans(name)                                                          \
    name(ferry_args.grid.x.first_id + ferry_work->begin,                                           \
         ferry_args.grid.x.first_id + ferry_work->end, ferry_args.ferry_argument_1);
#define FERRY_DETAIL_CPU_BODY_sized(name) FERRY_DETAIL_CPU_BODY_cooperative(name)
#define FERRY_DETAIL_CPU_BODY_cooperative(name)                                                    \
    FERRY_DETAIL_OF(name, call)(ferry_detail_locate_fiber(ferry_args.grid, ferry_work), ferry_args);

/* LLVM 19 may put off making a frame until registers are in use, and -fstack-clash-protection then
 * overwrites one. A register that must be saved makes the frame come first. */
#if defined(__x86_64__) && !FERRY_DETAIL_ON_GPU
#define FERRY_DETAIL_MAKE_FRAME_FIRST() __asm__ volatile("" ::: "r15", "memory")
#else
#define FERRY_DETAIL_MAKE_FRAME_FIRST() (void)0
#endif

/* The unit's number reaches the name of a region through the mangling of its function. */
#define FERRY_DETAIL_REGION_FUNCTION FERRY_DETAIL_GENERATED __attribute__((overloadable)) void

#define FERRY_DETAIL_DEFINE_CPU_SIDE(name, mode)                                                   \
    FERRY_DETAIL_GENERATED void FERRY_DETAIL_OF(name, on_cpu)(const void *ferry_from,              \
                                                              ferry_detail_cpu_work *ferry_work) { \
        FERRY_DETAIL_MAKE_FRAME_FIRST();                                                           \
        FERRY_DETAIL_OF(name, args)                                                                \
        ferry_args = *(const FERRY_DETAIL_OF(name, args) *)ferry_from;                             \
        FERRY_DETAIL_CPU_BODY_##mode(name)                                                         \
    }                                                                                              \
    FERRY_DETAIL_INLINE void FERRY_DETAIL_OF(name,                                                 \
                                             enter_cpu)(ferry_detail_cpu_launch * ferry_launch){   \
        FERRY_DETAIL_CPU_ENTRY(name)} FERRY_DETAIL_REGION_FUNCTION FERRY_DETAIL_OF(name,           \
                                                                                   cpu)(           \
        ferry_detail_unit ferry_unit, int ferry_number, uintptr_t ferry_address) {                 \
        (void)ferry_unit;                                                                          \
        FERRY_DETAIL_PRAGMA(omp target device(ferry_number))                                       \
        FERRY_DETAIL_OF(name, enter_cpu)((ferry_detail_cpu_launch *)ferry_address);                \
    }                                                                                              \
    FERRY_DETAIL_GENERATED void FERRY_DETAIL_OF(name, cpu_region)(                                 \
        int ferry_number, ferry_detail_cpu_launch *ferry_launch) {                                 \
        FERRY_DETAIL_OF(name, cpu)(NULL, ferry_number, (uintptr_t)ferry_launch);                   \
    }

/* `shape` is bare or bounded. LLVM 19 drops launch bounds from a bare region; an SPMD region keeps
 * them, and optimises to the same code. */
#define FERRY_DETAIL_DIRECTIVE_bare(threads, ...)                                                  \
    FERRY_DETAIL_PRAGMA(omp target teams ompx_bare device(ferry_number) num_teams(ferry_blocks)    \
                            thread_limit(ferry_threads) ompx_dyn_cgroup_mem(ferry_shared))
#define FERRY_DETAIL_DIRECTIVE_bounded(threads, ...)                                               \
    FERRY_DETAIL_PRAGMA(omp target teams device(ferry_number) num_teams(ferry_blocks)              \
                            thread_limit(ferry_threads) ompx_dyn_cgroup_mem(ferry_shared)          \
                                ompx_attribute(__attribute__((launch_bounds(threads)))))           \
    FERRY_DETAIL_PRAGMA(omp parallel firstprivate(__VA_ARGS__))

#define FERRY_DETAIL_DEFINE_GPU_REGION(name, shape, threads_bound, size)                           \
    FERRY_DETAIL_REGION_FUNCTION FERRY_DETAIL_OF(name, gpu##size)(                                 \
        ferry_detail_unit ferry_unit, const ferry_detail_gpu_launch *ferry_launch) {               \
        (void)ferry_unit;                                                                          \
        int ferry_number = ferry_launch->device, ferry_blocks = (int)ferry_launch->blocks,         \
            ferry_threads = (int)ferry_launch->threads,                                            \
            ferry_shared = (int)ferry_launch->shared_bytes;                                        \
        uint64_t FERRY_DETAIL_WORDS_##size(FERRY_DETAIL_READ_WORD);                                \
        FERRY_DETAIL_DIRECTIVE(shape, threads_bound,                                               \
                               FERRY_DETAIL_WORDS_##size(FERRY_DETAIL_WORD)) {                     \
            union {                                                                                \
                uint64_t words[size];                                                              \
                FERRY_DETAIL_OF(name, parameters) gpu_args;                                        \
            } ferry_both = {{FERRY_DETAIL_WORDS_##size(FERRY_DETAIL_WORD)}};                       \
            FERRY_DETAIL_OF(name, on_gpu)(ferry_both.gpu_args);                                    \
        }                                                                                          \
    }
#define FERRY_DETAIL_DIRECTIVE(shape, ...) FERRY_DETAIL_DIRECTIVE_##shape(__VA_ARGS__)

#define FERRY_DETAIL_DEFINE_GPU_BODY(name, mode)                                                   \
    typedef struct {                                                                               \
        uint64_t words[FERRY_DETAIL_ARGUMENT_WORDS(sizeof(FERRY_DETAIL_OF(name, args)))];          \
    } FERRY_DETAIL_OF(name, words);                                                                \
    typedef struct {                                                                               \
        ferry_detail_near_grid near_grid;                                                          \
        FERRY_DETAIL_OF(name, words) arguments;                                                    \
        ferry_detail_far_grid far_grid;                                                            \
    } FERRY_DETAIL_OF(name, parameters);                                                           \
    FERRY_DETAIL_INLINE void FERRY_DETAIL_OF(name, on_gpu)(FERRY_DETAIL_OF(name, parameters)       \
                                                               ferry_gpu_args) {                   \
        FERRY_DETAIL_GPU_BODY(name, mode)                                                          \
    }

#define FERRY_DETAIL_IF_FITS(name, size, otherwise)                                                \
    __builtin_choose_expr(sizeof(FERRY_DETAIL_OF(name, parameters)) <= (size) * sizeof(uint64_t),  \
                          FERRY_DETAIL_OF(name, gpu##size)(NULL, ferry_launch), otherwise)

/* An SPMD region faults if it has more than 64 words, so the largest goes without bounds. */
#define FERRY_DETAIL_DEFINE_GPU_SIDE(name, mode, shape, threads_bound)                             \
    FERRY_DETAIL_DEFINE_GPU_BODY(name, mode)                                                       \
    FERRY_DETAIL_DEFINE_GPU_REGION(name, shape, threads_bound, 24)                                 \
    FERRY_DETAIL_DEFINE_GPU_REGION(name, shape, threads_bound, 32)                                 \
    FERRY_DETAIL_DEFINE_GPU_REGION(name, shape, threads_bound, 64)                                 \
    FERRY_DETAIL_DEFINE_GPU_REGION(name, bare, 0, 192)                                             \
    FERRY_DETAIL_GENERATED void FERRY_DETAIL_OF(name, gpu_region)(                                 \
        const ferry_detail_gpu_launch *ferry_launch) {                                             \
        FERRY_DETAIL_IF_FITS(                                                                      \
            name, 24,                                                                              \
            FERRY_DETAIL_IF_FITS(                                                                  \
                name, 32,                                                                          \
                FERRY_DETAIL_IF_FITS(name, 64,                                                     \
                                     FERRY_DETAIL_OF(name, gpu192)(NULL, ferry_launch))));         \
    }

#define FERRY_DETAIL_MODE_independent false, false
#define FERRY_DETAIL_MODE_cooperative true, false
#define FERRY_DETAIL_MODE_sized true, true

/* Should two units still have one number, the symbol here makes that a link error that says what
 * to do, and not a wrong kernel. */
#define FERRY_DETAIL_CLAIM_(name, line)                                                            \
    __attribute__((overloadable, visibility("hidden"))) void                                       \
        ferry_give_each_compilation_its_own_FERRY_UNIT_##name##_##line(ferry_detail_unit);         \
    __attribute__((overloadable)) void                                                             \
        ferry_give_each_compilation_its_own_FERRY_UNIT_##name##_##line(                            \
            ferry_detail_unit ferry_unit) {                                                        \
        (void)ferry_unit;                                                                          \
    }
#define FERRY_DETAIL_CLAIM(name, line) FERRY_DETAIL_CLAIM_(name, line)

#define FERRY_DETAIL_DEFINE_DESCRIPTOR(name, mode, max_size, gpu_region, count)                    \
    FERRY_DETAIL_CLAIM(name, __LINE__)                                                             \
    FERRY_DETAIL_GENERATED ferry_detail_kernel *FERRY_DETAIL_OF(name, kernel)(void) {              \
        static ferry_detail_kernel ferry_kernel = {sizeof(FERRY_DETAIL_OF(name, args)),            \
                                                   count,                                          \
                                                   FERRY_DETAIL_MODE_##mode,                       \
                                                   max_size,                                       \
                                                   gpu_region,                                     \
                                                   FERRY_DETAIL_OF(name, cpu_region),              \
                                                   FERRY_DETAIL_OF(name, on_cpu),                  \
                                                   FERRY_DETAIL_OF(name, describe),                \
                                                   NULL,                                           \
                                                   0,                                              \
                                                   FERRY_DETAIL_ANCHOR};                           \
        return &ferry_kernel;                                                                      \
    }                                                                                              \
    FERRY_DETAIL_ASSERT(sizeof(FERRY_DETAIL_OF(name, args)) <=                                     \
                            ferry_detail_max_args_words * sizeof(uint64_t),                        \
                        "a kernel's arguments may take up 1 KiB in all")

/* A kernel without a launch function, as algorithms use them. The rest is (name, types...). */
#define FERRY_DETAIL_DEFINE_KERNEL(mode, shape, max_size, threads_bound, name, ...)                \
    enum { FERRY_DETAIL_OF(name, size) = (max_size) };                                             \
    FERRY_DETAIL_DEFINE_ARGS(name, __VA_ARGS__)                                                    \
    FERRY_DETAIL_DEFINE_CALL(name, __VA_ARGS__)                                                    \
    FERRY_DETAIL_DEFINE_CPU_SIDE(name, mode)                                                       \
    FERRY_DETAIL_DEFINE_GPU_SIDE(name, mode, shape, threads_bound)                                 \
    FERRY_DETAIL_DEFINE_DESCRIPTOR(name, mode, max_size, FERRY_DETAIL_OF(name, gpu_region),        \
                                   FERRY_DETAIL_COUNT(__VA_ARGS__))

/* The GPU path of an algorithm: `name(it, argument)` in groups of `threads`. */
#define FERRY_DETAIL_GROUP_KERNEL(threads, name, type)                                             \
    FERRY_DETAIL_DEFINE_KERNEL(sized, bare, threads, 0, name, name, type)

/* LLVM 19 ignores the second launch bound, but a larger first one limits the registers as well. */
#define FERRY_DETAIL_THREADS_BOUND(threads, min_groups)                                            \
    ((threads) * (min_groups) < 1024 ? (threads) * (min_groups) : 1024)

/* The CPU path of an algorithm: `name(begin, end, argument)` runs a span of a 1-D range. */
#define FERRY_DETAIL_CPU_KERNEL(name, type)                                                        \
    FERRY_DETAIL_DEFINE_ARGS(name, name, type)                                                     \
    FERRY_DETAIL_DEFINE_CPU_SIDE(name, spans)                                                      \
    FERRY_DETAIL_DEFINE_DESCRIPTOR(name, independent, 0, NULL, 1)

#define FERRY_DETAIL_DEFINE_LAUNCH(name, ...)                                                      \
    FERRY_DETAIL_GENERATED ferry_status FERRY_DETAIL_JOIN(name, _launch)(                          \
        ferry_queue * ferry_on,                                                                    \
        ferry_range ferry_over FERRY_DETAIL_EACH(FERRY_DETAIL_PARAMETER, __VA_ARGS__)) {           \
        FERRY_DETAIL_OF(name, args)                                                                \
        ferry_args = {ferry_detail_no_grid() FERRY_DETAIL_EACH(FERRY_DETAIL_PACK, __VA_ARGS__)};   \
        return ferry_detail_launch(FERRY_DETAIL_STRING(name) "_launch", ferry_on,                  \
                                   FERRY_DETAIL_OF(name, kernel)(), &ferry_over, &ferry_args);     \
    }                                                                                              \
    FERRY_DETAIL_ASSERT(FERRY_DETAIL_EACH(FERRY_DETAIL_ADD_SIZE, __VA_ARGS__) 0 <=                 \
                            ferry_detail_max_argument_bytes,                                       \
                        "a kernel's arguments may take up 1 KiB in all")

#define FERRY_DETAIL_KERNEL(mode, shape, max_size, threads_bound, ...)                             \
    FERRY_DETAIL_CHECK_LISTING(__VA_ARGS__)                                                        \
    FERRY_DETAIL_DEFINE_KERNEL(mode, shape, max_size, threads_bound,                               \
                               FERRY_DETAIL_FIRST(__VA_ARGS__), __VA_ARGS__);                      \
    FERRY_DETAIL_DEFINE_LAUNCH(FERRY_DETAIL_FIRST(__VA_ARGS__), __VA_ARGS__)

FERRY_DETAIL_INLINE ferry_detail_grid ferry_detail_no_grid(void) {
    ferry_detail_grid grid;
    __builtin_memset(&grid, 0, sizeof grid);
    return grid;
}

#endif
