/* The built-in select and partition for elements of BITS bits. */
#include "select/typed_functions.h"

#define FERRY_NAME flagged_select
#define FERRY_TYPE element
#define FERRY_DETAIL_CALL_NAME "ferry_select"
#include <ferry/algo/select.h>

#define FERRY_NAME flagged_partition
#define FERRY_TYPE element
#define FERRY_DETAIL_CALL_NAME "ferry_partition"
#include <ferry/algo/partition.h>

#define RUN(name, is_float, ...) flagged_##name##_ex(queue, __VA_ARGS__, n, options)
DEFINE_ALL_FUNCTIONS(select, out, count, in, flags)
DEFINE_ALL_FUNCTIONS(partition, out, count, in, flags)
