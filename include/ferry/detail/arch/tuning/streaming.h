/* Tile shapes of transform and reduce on a GPU. bench/sweeps/streaming.c measures others. */
#ifndef FERRY_DETAIL_ARCH_TUNING_STREAMING_H
#define FERRY_DETAIL_ARCH_TUNING_STREAMING_H

/* A load is 16 bytes of an array, or one call of a function. */
#define FERRY_DETAIL_TRANSFORM_THREADS 256
#define FERRY_DETAIL_TRANSFORM_ARRAY_LOADS 2
#define FERRY_DETAIL_TRANSFORM_FUNCTION_LOADS 4

#define FERRY_DETAIL_REDUCE_THREADS 256
#define FERRY_DETAIL_REDUCE_ARRAY_LOADS 4
#define FERRY_DETAIL_REDUCE_FUNCTION_LOADS 8
#define FERRY_DETAIL_REDUCE_ARRAY_GROUPS_PER_UNIT 8
#define FERRY_DETAIL_REDUCE_FUNCTION_GROUPS_PER_UNIT 32
/* For argmin and argmax, whose registers let no more run at once. */
#define FERRY_DETAIL_REDUCE_POSITION_GROUPS_PER_UNIT 6

#endif
