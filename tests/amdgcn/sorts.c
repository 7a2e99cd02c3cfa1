/* Instantiates the templates that sort and merge, so that compiling it for a GPU compiles them. It
 * is never run. */
#include <ferry/ferry.h>

typedef struct point {
    float x, y, z;
} point;

#define NEARER(a, b, from) ((a).z - (from) < (b).z - (from))

#define FERRY_NAME merge_points
#define FERRY_KEY_TYPE point
#define FERRY_CONTEXT float
#define FERRY_LESS NEARER
#include <ferry/algo/merge.h>

#define FERRY_NAME sort_depths
#define FERRY_KEY_TYPE double
#include <ferry/algo/merge_sort.h>

#define FERRY_NAME sort_rows
#define FERRY_KEY_TYPE int
#define FERRY_VALUE_TYPE point
#include <ferry/algo/segmented_sort.h>

#define FERRY_NAME sort_points
#define FERRY_TYPE point
#define FERRY_KEY_FUNCTION(p) (p).z
#include <ferry/algo/radix_sort.h>

/* That template leaves the sorting to the library's instances of this one. */
#define FERRY_NAME sort_pairs
#define FERRY_KEY_TYPE uint64_t
#define FERRY_VALUE_TYPE uint32_t
#include <ferry/detail/algo/sort/instance.h>

ferry_status use_sorts(ferry_queue *queue, point *points, double *depths, int *columns,
                       const size_t *offsets, size_t n);

ferry_status use_sorts(ferry_queue *queue, point *points, double *depths, int *columns,
                       const size_t *offsets, size_t n) {
    (void)merge_points(queue, points, points + n, points + 2 * n, 1.0F, n / 2, n / 2);
    (void)sort_depths(queue, depths, depths, n);
    (void)sort_rows(queue, columns, points, columns, points, offsets, n, 1);
    (void)sort_points(queue, points, points, n);
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, "sort_pairs", queue);
    sort_pairs(&builder,
               (ferry_detail_radix_job){.keys_in = depths, .values_out = columns, .n = n});
    return ferry_detail_builder_submit(&builder);
}
