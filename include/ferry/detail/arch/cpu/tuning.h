/* Block sizes of the algorithms' CPU paths. */
#ifndef FERRY_DETAIL_ARCH_CPU_TUNING_H
#define FERRY_DETAIL_ARCH_CPU_TUNING_H

/* A shorter array is done before a team of threads has woken. */
#define FERRY_DETAIL_SERIAL_BELOW_ELEMENTS 8192

/* A core's own prefetcher stops at the end of each page. */
#define FERRY_DETAIL_PREFETCH_BYTES 4096

/* Enough independent accumulators to hide the latency of a floating-point add. */
#define FERRY_DETAIL_REDUCE_LANE_BYTES 128
#define FERRY_DETAIL_REDUCE_MAX_LANES 32

/* A reduction is cut into parts by its size alone, so the thread count cannot change its bits. */
#define FERRY_DETAIL_REDUCE_PART_ELEMENTS 8192
#define FERRY_DETAIL_REDUCE_MAX_PARTS 4096
/* A function may be costly, so even a short input is spread over the cores. */
#define FERRY_DETAIL_REDUCE_MIN_FUNCTION_PARTS 256

#endif
