/* How an algorithm turns one call into commands: it checks its arguments, takes scratch and adds
 * steps, and then all are enqueued together or none is.
 *
 * The first failure sticks: later calls do nothing, and ferry_detail_builder_submit() returns it.
 * So a caller tests `status` only before it relies on a check, and must always submit. */
#ifndef FERRY_DETAIL_ALGO_COMMON_BUILDER_H
#define FERRY_DETAIL_ALGO_COMMON_BUILDER_H

#include <ferry/detail/launch.h>

/* An argument that points to elements. The name is NULL if the instance has no such argument. */
typedef struct ferry_detail_array {
    const char *name;
    const void *pointer;
    size_t elem_size, alignment;
} ferry_detail_array;

#define FERRY_DETAIL_ARRAY(argument)                                                               \
    {#argument, argument, sizeof *(argument), __alignof__(*(argument))}

enum { ferry_detail_max_results = 2, ferry_detail_workspace_bytes = 128 << 10 };
enum { ferry_detail_tile_status_bytes = 256 << 10, ferry_detail_totals_bytes = 18 << 10 };

typedef struct ferry_detail_builder {
    ferry_status status;
    const char *name; /* of the public function */
    ferry_queue *queue;
    bool on_groups;         /* the device runs the GPU path: a GPU, or a CPU under test */
    uint32_t compute_units; /* 1 for a CPU under test, so that short inputs reach every path */
    uint32_t warp_width;
    uint32_t architecture;   /* for the tuning tables */
    size_t max_shared_bytes; /* for a kernel that uses no device variable */
    size_t threads;          /* of a CPU; it must not change the bits of a result */

    /* The runtime's own. */
    struct ferry_command *steps, *last_step, *deliveries, *scratch;
    unsigned result_count;
    uint32_t number; /* 0 unless its kernels can raise a kernel error */
    struct ferry_accesses *accesses;
    struct ferry_detail_builder *outer; /* of a nested call */
    char *arena;                        /* where that takes its scratch first */
    size_t arena_bytes;
} ferry_detail_builder;

FERRY_DETAIL_API void ferry_detail_builder_begin(ferry_detail_builder *builder, const char *call,
                                                 ferry_queue *queue);
FERRY_DETAIL_API ferry_status ferry_detail_builder_submit(ferry_detail_builder *builder);

/* The message names the argument, its value and the remedy. */
FERRY_DETAIL_API __attribute__((format(printf, 3, 4))) void
ferry_detail_builder_fail(ferry_detail_builder *builder, ferry_status status, const char *format,
                          ...);

/* Check an array that kernels will read, or write. Anything passes if `n` is 0 or the array has no
 * name. */
FERRY_DETAIL_API void ferry_detail_builder_check(ferry_detail_builder *builder,
                                                 ferry_detail_array array, size_t n);
FERRY_DETAIL_API void ferry_detail_builder_check_output(ferry_detail_builder *builder,
                                                        ferry_detail_array array, size_t n);

/* For input that only a kernel can find to be bad. A kernel raises the error with
 * ferry_detail_raise(), and the queue then fails with `status` and `message`, which must be a
 * literal. */
typedef struct ferry_detail_kernel_error {
    uintptr_t address; /* of two pinned words: the error, and where the stop flag is, or 0 */
    uint64_t word;
    uint32_t call; /* for the stop flag */
} ferry_detail_kernel_error;

FERRY_DETAIL_API ferry_detail_kernel_error ferry_detail_builder_kernel_error(
    ferry_detail_builder *builder, ferry_status status, const char *message);

typedef enum ferry_detail_sharing {
    ferry_detail_share_nothing,
    ferry_detail_share_in_place, /* the same start, with elements of the same size */
    ferry_detail_share_start     /* the same start */
} ferry_detail_sharing;

/* Refuses any other overlap of two checked arrays than `allowed`. */
FERRY_DETAIL_API void ferry_detail_builder_check_apart(ferry_detail_builder *builder,
                                                       ferry_detail_array a, size_t a_count,
                                                       ferry_detail_array b, size_t b_count,
                                                       ferry_detail_sharing allowed);

/* Checks a scalar output, which may be anywhere, and returns where a kernel is to write it. It gets
 * to its place after the last step. */
FERRY_DETAIL_API uintptr_t ferry_detail_builder_result(ferry_detail_builder *builder,
                                                       ferry_detail_array out);

/* Checks a scalar output, and adds a step that gives it a value which the host knows. */
FERRY_DETAIL_API void ferry_detail_builder_store(ferry_detail_builder *builder,
                                                 ferry_detail_array out, const void *value);

/* Uninitialised device memory from the pool, aligned to 256 bytes, for this call's steps. */
FERRY_DETAIL_API void *ferry_detail_builder_scratch(ferry_detail_builder *builder, size_t count,
                                                    size_t elem_size);

/* What the queue keeps on its device for all its algorithms, which run one at a time. */
typedef struct ferry_detail_workspace {
    uint32_t *tickets; /* 64 counters, which are 0 between calls: each user must leave them so */
    void *memory;      /* ferry_detail_workspace_bytes of anything */
    void *tile_status; /* ferry_detail_tile_status_bytes that start as 0, for tile_status.h alone */
    uint64_t *totals;  /* ferry_detail_totals_bytes for group kernels, kept at 0 like the tickets */
} ferry_detail_workspace;

FERRY_DETAIL_API ferry_detail_workspace
ferry_detail_builder_workspace(ferry_detail_builder *builder);

/* Steps. `args` is copied. A group kernel gets `groups` groups, and a CPU kernel `count` items,
 * which one thread takes alone if the work `is_light`. */
FERRY_DETAIL_API void ferry_detail_builder_gpu_step(ferry_detail_builder *builder,
                                                    ferry_detail_kernel *kernel, const void *args,
                                                    size_t groups, size_t shared_bytes);
FERRY_DETAIL_API void ferry_detail_builder_cpu_step(ferry_detail_builder *builder,
                                                    ferry_detail_kernel *kernel, const void *args,
                                                    size_t count, bool is_light);
FERRY_DETAIL_API void ferry_detail_builder_zero(ferry_detail_builder *builder, void *memory,
                                                size_t bytes);
FERRY_DETAIL_API void ferry_detail_builder_copy(ferry_detail_builder *builder, void *dst,
                                                const void *src, size_t bytes);

/* The same, for a kernel from FERRY_DETAIL_GROUP_KERNEL or FERRY_DETAIL_CPU_KERNEL and its
 * argument. */
#define FERRY_DETAIL_ADD_STEP(how, builder, name, argument, ...)                                   \
    do {                                                                                           \
        FERRY_DETAIL_OF(name, args) ferry_args = {ferry_detail_no_grid(), argument};               \
        ferry_detail_builder_##how##_step(builder, FERRY_DETAIL_OF(name, kernel)(), &ferry_args,   \
                                          __VA_ARGS__);                                            \
    } while (0)
#define FERRY_DETAIL_ADD_GPU_STEP(builder, name, argument, count, shared_bytes)                    \
    FERRY_DETAIL_ADD_STEP(gpu, builder, name, argument, count, shared_bytes)
#define FERRY_DETAIL_ADD_CPU_STEP(builder, name, argument, count, is_light)                        \
    FERRY_DETAIL_ADD_STEP(cpu, builder, name, argument, count, is_light)

#endif
