/* The contract between a kernel's generated code and the host runtime. */
#ifndef FERRY_DETAIL_LAUNCH_H
#define FERRY_DETAIL_LAUNCH_H

#include <ferry/queue.h>
#include <ferry/range.h>

enum {
    ferry_detail_max_argument_bytes = 1024,
    ferry_detail_max_args_words = 192,
    ferry_detail_max_args_alignment = 256,
    ferry_detail_max_group_size = 1024,
    ferry_detail_max_warps = ferry_detail_max_group_size / 32,
    ferry_detail_reciprocal_shift = 20
};

/* One dimension of one piece of a range. A piece is what a single launch covers. */
typedef struct ferry_detail_axis {
    uint64_t global_size; /* of the whole range */
    uint64_t group_count; /* of the whole range */
    uint64_t first_id;    /* the global id of the piece's first item */
    uint64_t first_group; /* the id of the piece's first group */
    uint32_t extent;      /* items in the piece: at most 2^31 */
    uint32_t local;       /* the requested group size */
    uint32_t tile;        /* the size of a hardware block; `local` in a group kernel */
    uint32_t tiles;       /* blocks in the piece */
    uint32_t tiles_magic; /* with tiles_shift, divides by `tiles` */
    uint32_t tiles_shift;
    uint32_t tile_reciprocal; /* divides a thread's number by `tile` */
    uint32_t ragged;          /* whether this or a lower dimension ends in a part of a block */
} ferry_detail_axis;

/* An argument block is this, followed by the kernel's arguments. */
typedef struct ferry_detail_grid {
    ferry_detail_axis x, y, z;
} ferry_detail_grid;

typedef struct ferry_detail_gpu_launch {
    int device;
    uint32_t blocks, threads, shared_bytes;
    const uint64_t *words; /* as detail/kernel/gpu_args.h lays them out */
} ferry_detail_gpu_launch;

typedef enum ferry_detail_sync_kind {
    ferry_detail_sync_barrier,
    ferry_detail_sync_ballot,
    ferry_detail_sync_match,
    ferry_detail_sync_shuffle
} ferry_detail_sync_kind;

/* What a thread or a fiber on a CPU is to run, and how it meets the rest of its group. */
typedef struct ferry_detail_cpu_work ferry_detail_cpu_work;
struct ferry_detail_cpu_work {
    /* Suspends the item until its group or warp has made the same call. `site` tells calls apart.
     * A barrier returns how many gave a non-zero operand. A ballot and a match return a mask. A
     * shuffle reads `value` and `bytes`, and gives it the value of lane `operand`. */
    uint64_t (*sync_point)(ferry_detail_cpu_work *work, ferry_detail_sync_kind kind,
                           const char *site, uint64_t operand);
    void *job; /* the runtime's own */
    void *value;
    size_t bytes;
    void *dynamic_shared;
    uint32_t warp_width;
    uint32_t rank;                      /* group kernels: the item's place in its group */
    uint32_t group_x, group_y, group_z; /* group kernels: the group's place in the piece */
    uint32_t local_x, local_y, local_z;
    uint64_t begin, end; /* other kernels: a span of the piece's items */
};

typedef void (*ferry_detail_cpu_body)(const void *args, ferry_detail_cpu_work *work);

/* A CPU device's image cannot link against the runtime, so it calls back through this. */
typedef struct ferry_detail_cpu_launch ferry_detail_cpu_launch;
struct ferry_detail_cpu_launch {
    void (*run)(ferry_detail_cpu_launch *launch, ferry_detail_cpu_body body);
};

typedef struct ferry_detail_layout ferry_detail_layout;

/* All that the runtime knows of a kernel. There is one for each, with static storage. */
typedef struct ferry_detail_kernel {
    size_t args_bytes;
    unsigned argument_count;
    bool cooperative;
    bool sized;              /* it takes only a 1-D range of whole groups of `max_group_size` */
    unsigned max_group_size; /* 0 if it has none of its own */
    void (*gpu_region)(const ferry_detail_gpu_launch *launch);
    void (*cpu_region)(int device, ferry_detail_cpu_launch *launch);
    ferry_detail_cpu_body host_body;
    /* Dumps an argument block through ferry_detail_note_field(), which finds the pointers in it. */
    void (*describe)(const void *args, ferry_detail_layout *layout);
    void *state;        /* the runtime's own */
    int calls_pointers; /* the runtime's own too */
    const char *anchor; /* as detail/kernel/linking.h says */
} ferry_detail_kernel;

FERRY_DETAIL_API void ferry_detail_note_field(ferry_detail_layout *layout, const char *format, ...);

/* The grid in `args` is ignored. */
FERRY_DETAIL_API ferry_status ferry_detail_launch(const char *call, ferry_queue *queue,
                                                  ferry_detail_kernel *kernel,
                                                  const ferry_range *range, const void *args);

#endif
