/* The sort of a group's keys and pairs. */
#include "shapes.h"

#include <math.h>

enum { FLOATS_EACH = 4, NAMES_EACH = 3, SMALL_GROUP = 40 };

#define FERRY_NAME sort_floats
#define FERRY_KEY_TYPE float
#define FERRY_VALUE_TYPE uint64_t
#define FERRY_MAX_GROUP_SIZE 1024
#define FERRY_KEYS_PER_ITEM FLOATS_EACH
#include <ferry/algo/group_sort.h>

/* The last `spare` elements of each group are left out. */
static inline void sort_pairs(ferry_item it, const size_t *firsts, size_t spare, float *all_keys,
                              uint64_t *all_values) {
    size_t first = FLOATS_EACH * slot_of(it, firsts);
    size_t held = (size_t)FLOATS_EACH * ferry_local_volume(it);
    float keys[FLOATS_EACH];
    uint64_t values[FLOATS_EACH];
    memcpy(keys, all_keys + first, sizeof keys);
    memcpy(values, all_values + first, sizeof values);
    if (sort_floats(it, keys, values, held - lesser(spare, held))) {
        memcpy(all_keys + first, keys, sizeof keys);
        memcpy(all_values + first, values, sizeof values);
    }
}
FERRY_GROUP_KERNEL_BOUNDED(1024, 1, sort_pairs, const size_t *, size_t, float *, uint64_t *);

/* A value is its key's first position, so breaking ties by it makes qsort() stable. */
static int by_key_then_position(const void *a, const void *b, void *keys) {
    uint64_t i = *(const uint64_t *)a, j = *(const uint64_t *)b;
    float x = ((const float *)keys)[i], y = ((const float *)keys)[j];
    int order = isnan(x) || isnan(y) ? (isnan(x) != 0) - (isnan(y) != 0) : (x > y) - (x < y);
    return order != 0 ? order : (i > j) - (i < j);
}

static void check_pairs_with_spare(ferry_queue *queue, shape at, size_t spare) {
    const float specials[] = {0.0f, -0.0f, NAN, -NAN, INFINITY, -INFINITY};
    size_t n = FLOATS_EACH * at.slots;
    float *in = host_zeros(n * sizeof *in);
    uint64_t *positions = host_zeros(n * sizeof *positions);
    for (size_t i = 0; i < n; i++) {
        size_t choice = random_bits() % 40;
        in[i] = choice < COUNT_OF(specials) ? specials[choice] : (float)(random_bits() % 99) - 50;
        positions[i] = i;
    }
    float *keys = upload(queue, in, n * sizeof *keys);
    uint64_t *values = upload(queue, positions, n * sizeof *values);
    for (size_t first = 0; first < at.slots; first += at.group_of[first].count) {
        size_t held = FLOATS_EACH * at.group_of[first].count;
        qsort_r(positions + FLOATS_EACH * first, held - lesser(spare, held), sizeof *positions,
                by_key_then_position, in);
    }
    float *expected = host_zeros(n * sizeof *expected);
    for (size_t i = 0; i < n; i++) {
        expected[i] = in[positions[i]];
    }
    expect_ok(sort_pairs_launch(queue, at.range, at.firsts, spare, keys, values));
    expect_contents(queue, values, positions, n * sizeof *values);
    expect_contents(queue, keys, expected, n * sizeof *keys);
}

static void check_pairs(ferry_queue *queue, shape at) {
    check_pairs_with_spare(queue, at, 0);
    check_pairs_with_spare(queue, at, 1);
    check_pairs_with_spare(queue, at, 126);
}

DEVICE_TEST(pairs_are_sorted_stably_with_equal_zeros_and_nans_last) {
    for_each_shape(device, queue, check_pairs);
}

#define FERRY_NAME sort_longs
#define FERRY_KEY_TYPE int64_t
#define FERRY_MAX_GROUP_SIZE 1024
#include <ferry/algo/group_sort.h>

/* The second call follows the first with no barrier, and turns its order round. */
static inline void sort_twice(ferry_item it, const size_t *firsts, int64_t *keys) {
    int64_t key = keys[slot_of(it, firsts)];
    bool sorted = sort_longs(it, &key, ferry_local_volume(it));
    key = ~key;
    if (sorted && sort_longs(it, &key, ferry_local_volume(it))) {
        keys[slot_of(it, firsts)] = ~key;
    }
}
FERRY_GROUP_KERNEL(sort_twice, const size_t *, int64_t *);

static int descending(const void *a, const void *b) {
    int64_t x = *(const int64_t *)a, y = *(const int64_t *)b;
    return (x < y) - (x > y);
}

static void check_single_keys(ferry_queue *queue, shape at) {
    size_t bytes = at.slots * sizeof(int64_t);
    int64_t *host = random_bytes(bytes);
    int64_t *keys = upload(queue, host, bytes);
    for (size_t first = 0; first < at.slots; first += at.group_of[first].count) {
        qsort(host + first, at.group_of[first].count, sizeof *host, descending);
    }
    expect_ok(sort_twice_launch(queue, at.range, at.firsts, keys));
    expect_contents(queue, keys, host, bytes);
}

DEVICE_TEST(items_with_one_key_each_sort_again_at_once) {
    for_each_shape(device, queue, check_single_keys);
}

/* `faults` is NULL unless the name lies beyond the count, and so must never be compared. */
typedef struct name {
    uint32_t initial, serial;
    uint32_t *faults;
} name;

static inline bool has_later_initial(name a, name b) {
    if (a.faults != NULL || b.faults != NULL) {
        ferry_atomic_add(a.faults != NULL ? a.faults : b.faults, 1);
    }
    return a.initial > b.initial;
}

#define FERRY_NAME sort_names
#define FERRY_KEY_TYPE name
#define FERRY_LESS has_later_initial
#define FERRY_MAX_GROUP_SIZE SMALL_GROUP
#define FERRY_KEYS_PER_ITEM NAMES_EACH
#include <ferry/algo/group_sort.h>

static inline void sort_some(ferry_item it, size_t count, name *names, uint32_t *refusals) {
    name *own = names + NAMES_EACH * ferry_global_id(it, 0);
    name keys[NAMES_EACH] = {own[0], own[1], own[2]};
    if (!sort_names(it, keys, count)) {
        ferry_atomic_add(refusals, 1);
    }
    for (size_t k = 0; k < NAMES_EACH; k++) {
        own[k] = keys[k];
    }
}
FERRY_GROUP_KERNEL(sort_some, size_t, name *, uint32_t *);

static void expect_sorted_or_refused(ferry_queue *queue, size_t items, size_t count, bool refused) {
    test_case("%zu keys in a group of %zu", count, items);
    size_t n = NAMES_EACH * items;
    uint32_t *faults = device_zeros(queue, sizeof *faults);
    uint32_t *refusals = device_zeros(queue, sizeof *refusals);
    name *host = host_zeros(n * sizeof *host);
    for (uint32_t i = 0; i < n; i++) {
        host[i] = (name){(uint32_t)(random_bits() % 26), i, i < count ? NULL : faults};
    }
    name *names = upload(queue, host, n * sizeof *names);
    for (size_t i = 1; !refused && i < count; i++) {
        name moved = host[i];
        size_t to = i;
        for (; to > 0 && has_later_initial(moved, host[to - 1]); to--) {
            host[to] = host[to - 1];
        }
        host[to] = moved;
    }
    expect_ok(sort_some_launch(queue, groups_of(items, 1), count, names, refusals));
    expect_contents(queue, names, host, n * sizeof *names);
    expect_elements(queue, faults, uint32_t, 0);
    expect_elements(queue, refusals, uint32_t, refused ? (uint32_t)items : 0);
}

/* The group is larger than the instance's, which is fine while the keys fit. */
DEVICE_TEST(a_comparison_sorts_every_count_and_never_sees_the_rest) {
    for (size_t count = 0; count <= (size_t)NAMES_EACH * SMALL_GROUP; count++) {
        expect_sorted_or_refused(queue, 70, count, false);
    }
}

DEVICE_TEST(too_many_keys_are_refused_and_left_alone) {
    expect_sorted_or_refused(queue, 70, NAMES_EACH * SMALL_GROUP + 1, true);
    expect_sorted_or_refused(queue, 10, NAMES_EACH * 10 + 1, true);
    expect_sorted_or_refused(queue, 10, ((size_t)1 << 32) + 5, true);
}
