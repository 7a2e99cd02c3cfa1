/* Tile shapes of the algorithms' GPU paths, chosen by measurement on an H100. */
#ifndef FERRY_DETAIL_TUNING_GPU_H
#define FERRY_DETAIL_TUNING_GPU_H

/* A load is 16 bytes of an array, or one call of a function. */
#define FERRY_DETAIL_TRANSFORM_THREADS 256
#define FERRY_DETAIL_TRANSFORM_ARRAY_LOADS 2
#define FERRY_DETAIL_TRANSFORM_FUNCTION_LOADS 4

#define FERRY_DETAIL_REDUCE_THREADS 256
#define FERRY_DETAIL_REDUCE_ARRAY_LOADS 4
#define FERRY_DETAIL_REDUCE_FUNCTION_LOADS 8
#define FERRY_DETAIL_REDUCE_GROUPS_PER_UNIT 4

#endif
