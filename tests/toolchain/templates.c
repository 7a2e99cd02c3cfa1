/* An instance of each template, for compilers to check. WITH_<header> picks one, and ALL all. Its
 * header is then the first of Ferry's, so it must stand by itself. */
#include <stddef.h>

typedef struct pair {
    double a, b;
} pair;

#define ADD(x, y) ((x) + (y))
#define SCALED(x, scale) ((x) * (scale))
#define PAIR_LESS(x, y, scale) ((x).a * (scale) < (y).a * (scale))

#if ALL || WITH_adjacent
#define FERRY_NAME my_adjacent
#define FERRY_TYPE double
#define FERRY_OPERATOR ADD
#include <ferry/algo/adjacent.h>
#endif

#if ALL || WITH_by_key
#define FERRY_NAME my_by_key
#define FERRY_KEY_TYPE int
#define FERRY_TYPE double
#define FERRY_OPERATOR ADD
#define FERRY_IDENTITY 0.0
#include <ferry/algo/by_key.h>
#endif

#if ALL || WITH_collectives
#define FERRY_NAME my_collectives
#define FERRY_TYPE double
#define FERRY_OPERATOR ADD
#include <ferry/algo/collectives.h>
#endif

#if ALL || WITH_find
#define FERRY_NAME my_find
#define FERRY_TYPE pair
#define FERRY_CONTEXT double
#define FERRY_PREDICATE(x, least) ((x).a > (least))
#include <ferry/algo/find.h>
#endif

#if ALL || WITH_group_sort
#define FERRY_NAME my_group_sort
#define FERRY_KEY_TYPE float
#define FERRY_VALUE_TYPE int
#define FERRY_MAX_GROUP_SIZE 64
#define FERRY_KEYS_PER_ITEM 2
#include <ferry/algo/group_sort.h>
#endif

#if ALL || WITH_histogram
#define FERRY_NAME my_histogram
#define FERRY_TYPE pair
#define FERRY_CONTEXT double
#define FERRY_BIN(x, width) ((size_t)((x).a / (width)))
#include <ferry/algo/histogram.h>
#endif

#if ALL || WITH_merge
#define FERRY_NAME my_merge
#define FERRY_KEY_TYPE pair
#define FERRY_VALUE_TYPE int
#define FERRY_CONTEXT double
#define FERRY_LESS PAIR_LESS
#include <ferry/algo/merge.h>
#endif

#if ALL || WITH_merge_sort
#define FERRY_NAME my_merge_sort
#define FERRY_KEY_TYPE pair
#define FERRY_VALUE_TYPE int
#define FERRY_CONTEXT double
#define FERRY_LESS PAIR_LESS
#include <ferry/algo/merge_sort.h>
#endif

#if ALL || WITH_partition
#define FERRY_NAME my_partition
#define FERRY_TYPE pair
#define FERRY_CONTEXT double
#define FERRY_PREDICATE(x, limit) ((x).a < (limit))
#include <ferry/algo/partition.h>
#endif

#if ALL || WITH_radix_sort
#define FERRY_NAME my_radix_sort
#define FERRY_TYPE pair
#define FERRY_KEY_FUNCTION(x) (x).a
#include <ferry/algo/radix_sort.h>
#endif

#if ALL || WITH_reduce
#define FERRY_NAME my_reduce
#define FERRY_TYPE double
#define FERRY_OPERATOR ADD
#define FERRY_IDENTITY 0.0
#define FERRY_CONTEXT double
#define FERRY_MAP SCALED
#include <ferry/algo/reduce.h>
#endif

#if ALL || WITH_run_length_encode
#define FERRY_NAME my_run_length_encode
#define FERRY_TYPE pair
#define FERRY_EQUAL(x, y) ((x).a == (y).a)
#include <ferry/algo/run_length_encode.h>
#endif

#if ALL || WITH_scan
#define FERRY_NAME my_scan
#define FERRY_TYPE double
#define FERRY_OPERATOR ADD
#define FERRY_IDENTITY 0.0
#define FERRY_CONTEXT double
#define FERRY_MAP SCALED
#include <ferry/algo/scan.h>
#endif

#if ALL || WITH_search
#define FERRY_NAME my_search
#define FERRY_KEY_TYPE pair
#define FERRY_CONTEXT double
#define FERRY_LESS PAIR_LESS
#include <ferry/algo/search.h>
#endif

#if ALL || WITH_segmented_sort
#define FERRY_NAME my_segmented_sort
#define FERRY_KEY_TYPE pair
#define FERRY_VALUE_TYPE int
#define FERRY_CONTEXT double
#define FERRY_LESS PAIR_LESS
#include <ferry/algo/segmented_sort.h>
#endif

#if ALL || WITH_segments
#define FERRY_NAME my_segments
#define FERRY_TYPE double
#define FERRY_OPERATOR ADD
#define FERRY_IDENTITY 0.0
#define FERRY_CONTEXT double
#define FERRY_MAP SCALED
#include <ferry/algo/segments.h>
#endif

#if ALL || WITH_select
#define FERRY_NAME my_select
#define FERRY_TYPE pair
#define FERRY_CONTEXT double
#define FERRY_PREDICATE(x, limit) ((x).a < (limit))
#include <ferry/algo/select.h>
#endif

#if ALL || WITH_transform
#define FERRY_NAME my_transform
#define FERRY_TYPE double
#define FERRY_CONTEXT double
#define FERRY_MAP SCALED
#include <ferry/algo/transform.h>
#endif

#if ALL || WITH_unique
#define FERRY_NAME my_unique
#define FERRY_TYPE pair
#define FERRY_EQUAL(x, y) ((x).a == (y).a)
#include <ferry/algo/unique.h>
#endif
