/* The contract between an instance of an algorithm and the host runtime, which checks and plans. */
#ifndef FERRY_DETAIL_ALGO_RUNTIME_H
#define FERRY_DETAIL_ALGO_RUNTIME_H

#include <ferry/detail/launch.h>

/* An argument that points to elements. The name is NULL if the instance has no such argument. */
typedef struct ferry_detail_array {
    const char *name;
    const void *pointer;
    size_t elem_size, alignment;
} ferry_detail_array;

#define FERRY_DETAIL_ARRAY(argument)                                                               \
    {#argument, argument, sizeof *(argument), __alignof__(*(argument))}

/* One call of an instance. Its two kernels take the same packet. */
typedef struct ferry_detail_algorithm {
    const char *call;
    ferry_detail_kernel *on_groups, *on_cores;
    const void *packet;
    uint32_t group_size;
    size_t tile; /* elements that a group takes at a time */
    ferry_detail_array in;
    size_t n;
} ferry_detail_algorithm;

FERRY_DETAIL_API ferry_status ferry_detail_transform(ferry_queue *queue,
                                                     const ferry_detail_algorithm *algorithm,
                                                     ferry_detail_array out);

typedef struct ferry_detail_box_axis {
    uint64_t size, offset, magic; /* magic and shift divide by `size` */
    uint32_t shift, local;
} ferry_detail_box_axis;

/* A range, as a reduction walks it. */
typedef struct ferry_detail_box {
    ferry_detail_box_axis x, y, z;
} ferry_detail_box;

/* Addresses are integers here, so that a launch does not check them as the user's pointers. */
typedef struct ferry_detail_reduce_plan {
    size_t n;
    /* On cores, and on groups in order: the elements of a part. On groups in any order: those that
     * are taken as whole tiles. */
    size_t span;
    uint32_t parts;
    uintptr_t ticket; /* counts finished parts, and is 0 between launches */
    uintptr_t partials;
    uintptr_t out[2];
} ferry_detail_reduce_plan;

typedef struct ferry_detail_reduction {
    ferry_detail_algorithm algorithm;
    ferry_detail_reduce_plan *plan; /* in the packet */
    ferry_detail_box *box;          /* in the packet, if there is a range */
    const ferry_range *range;
    bool commutative;
    uint32_t groups_per_unit;
    size_t partial_size;
    ferry_detail_array out[2];
    const void *if_empty[2]; /* what each output gets from no elements */
} ferry_detail_reduction;

FERRY_DETAIL_API ferry_status ferry_detail_reduce(ferry_queue *queue,
                                                  const ferry_detail_reduction *reduction);

#endif
