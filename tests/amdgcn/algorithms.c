/* Instantiates the templates for scans, selection, histograms, searches and differences, so that
 * compiling it for a GPU compiles their kernels. It is never run. */
#include <ferry/ferry.h>

#define SUM(a, b) ((a) + (b))
#define IS_NEGATIVE(x) ((x) < 0)

#define FERRY_NAME running
#define FERRY_TYPE double
#define FERRY_OPERATOR SUM
#define FERRY_IDENTITY 0
#include <ferry/algo/scan.h>

#define FERRY_NAME keyed
#define FERRY_TYPE float
#define FERRY_KEY_TYPE size_t
#define FERRY_OPERATOR SUM
#define FERRY_IDENTITY 0
#include <ferry/algo/by_key.h>

#define FERRY_NAME rows
#define FERRY_TYPE float
#define FERRY_OPERATOR SUM
#define FERRY_IDENTITY 0
#include <ferry/algo/segments.h>

#define FERRY_NAME keep_negatives
#define FERRY_TYPE float
#define FERRY_PREDICATE IS_NEGATIVE
#include <ferry/algo/select.h>

#define FERRY_NAME flagged_first
#define FERRY_TYPE float
#include <ferry/algo/partition.h>

#define FERRY_NAME firsts
#define FERRY_TYPE double
#include <ferry/algo/unique.h>

#define FERRY_NAME runs
#define FERRY_TYPE float
#include <ferry/algo/run_length_encode.h>

#define FERRY_NAME count_bytes
#define FERRY_TYPE uint8_t
#include <ferry/algo/histogram.h>

#define FERRY_NAME find
#define FERRY_KEY_TYPE double
#include <ferry/algo/search.h>

#define FERRY_NAME steps
#define FERRY_TYPE float
#include <ferry/algo/adjacent.h>

typedef struct arrays {
    float *floats, *other_floats;
    double *doubles;
    size_t *words, *count;
    uint64_t *counts;
    uint8_t *bytes;
} arrays;

bool use_algorithms(ferry_queue *queue, arrays a, size_t n);

bool use_algorithms(ferry_queue *queue, arrays a, size_t n) {
    return running_inclusive(queue, a.doubles, a.doubles, n) == FERRY_OK &&
           keyed_reduce(queue, a.words, a.floats, a.count, a.words, a.floats, n) == FERRY_OK &&
           rows_reduce(queue, a.other_floats, a.floats, a.words, n, n) == FERRY_OK &&
           keep_negatives(queue, a.floats, a.count, a.floats, n) == FERRY_OK &&
           flagged_first(queue, a.floats, a.count, a.floats, a.bytes, n) == FERRY_OK &&
           firsts(queue, a.doubles, a.count, a.doubles, n) == FERRY_OK &&
           runs(queue, a.floats, a.words, a.count, a.floats, n) == FERRY_OK &&
           count_bytes(queue, a.counts, a.bytes, n, 256) == FERRY_OK &&
           find_lower_bound(queue, a.words, a.doubles, a.doubles, n, n) == FERRY_OK &&
           steps(queue, a.floats, a.floats, n) == FERRY_OK;
}
