/* One sort of generated keys, checked against qsort(), guard cells and all. */
#ifndef TEST_SORT_TRIAL_H
#define TEST_SORT_TRIAL_H

#include "support/test.h"

#include <ferry/sort.h>

#define KEY_TYPE_NAME(suffix, type) KEY_##suffix,
typedef enum key_type { FERRY_DETAIL_EACH_TYPE(KEY_TYPE_NAME) KEY_TYPES } key_type;

typedef enum sort_form { KEYS_ALONE, NARROW_PAIRS, WIDE_PAIRS, ARGSORT, SORT_FORMS } sort_form;

typedef enum key_shape {
    MIXED,    /* many copies and special values, so that a GPU's passes take every digit */
    EVEN,     /* few of them, so that it finishes runs */
    DEPENDENT /* even digits, of which the highest three are equal: its runs are crowded or long */
} key_shape;

typedef struct trial {
    key_type type;
    sort_form form;
    key_shape shape;
    size_t n;
    uint64_t fixed_bits; /* those that are the same in every key */
    unsigned thinnings; /* each clears half of a key's ones, so that low digits get more frequent */
    bool descending, keys_in_place, values_in_place;
    bool has_bits, has_count;
    unsigned begin_bit, end_bit;
    size_t count;
    size_t value_skew; /* bytes by which values lie off a multiple of their size */
} trial;

/* An array between guard cells, as it starts and as it must end. */
typedef struct trial_array {
    char *device, *before, *after;
    size_t bytes, start;
} trial_array;

typedef struct staged_trial {
    trial what;
    trial_array keys_in, keys_out, values_in, values_out;
    size_t *count;
} staged_trial;

staged_trial stage_trial(ferry_queue *queue, trial what);
void enqueue_trial(ferry_queue *queue, const staged_trial *staged);
/* Also restores the arrays, so that the trial can run again. */
void check_trial(ferry_queue *queue, const staged_trial *staged);

/* All three. */
void run_trial(ferry_queue *queue, trial what);

#endif
