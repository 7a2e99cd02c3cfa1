/* Tile shapes of scans, from bench/sweeps/scan.c. They are read when a template is instantiated. */
#ifndef FERRY_DETAIL_ARCH_TUNING_SCAN_H
#define FERRY_DETAIL_ARCH_TUNING_SCAN_H

/* A tile waits in shared memory during its look-back, so what counts is how much of that memory the
 * resident groups fill. A share is the bytes of one thread. */
#define FERRY_DETAIL_SCAN_THREADS 256
#define FERRY_DETAIL_SCAN_SHARE_BYTES 176

/* The same by segments and by key, where a share has at most 64 elements. */
#define FERRY_DETAIL_SCAN_BY_SEGMENT_THREADS 128
#define FERRY_DETAIL_SCAN_BY_SEGMENT_SHARE_BYTES 240
#define FERRY_DETAIL_SCAN_BY_KEY_THREADS 128
#define FERRY_DETAIL_SCAN_BY_KEY_SHARE_BYTES 208

/* The threads that are to fit a compute unit, which limits their registers. */
#define FERRY_DETAIL_SCAN_RESIDENT_THREADS 1280
#define FERRY_DETAIL_SCAN_BY_SEGMENT_RESIDENT_THREADS 896
#define FERRY_DETAIL_SCAN_BY_KEY_RESIDENT_THREADS 768

/* A tile waits for the slowest load of all before it, so inputs are fetched to the cache this far
 * ahead. The second is for the reduction of segments. 0 turns that off. */
#define FERRY_DETAIL_SCAN_AHEAD_KIB(architecture) FERRY_DETAIL_TUNED(architecture, 4608, 0)
#define FERRY_DETAIL_SCAN_REDUCE_AHEAD_KIB(architecture) FERRY_DETAIL_TUNED(architecture, 6912, 0)
#define FERRY_DETAIL_SCAN_BY_KEY_AHEAD_KIB 0

/* Loads in flight in each thread: of elements that pass through registers, and of packs of keys. */
#define FERRY_DETAIL_SCAN_LOADS 8
#define FERRY_DETAIL_SCAN_KEY_LOADS 7

#endif
