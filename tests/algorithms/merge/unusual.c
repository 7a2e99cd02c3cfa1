/* Comparisons that are no order, and keys that are very large. */
#include "reference.h"

typedef enum fault { FAULT_ALWAYS, FAULT_OR_EQUAL, FAULT_RANDOM, FAULTS } fault;

typedef struct judge {
    fault fault;
    uint32_t *strangers; /* set if a key is compared that is not of the input, whose keys are odd */
} judge;

static inline bool faulty_less(uint32_t a, uint32_t b, judge by) {
    if ((a & b & 1) == 0) {
        *by.strangers = 1;
    }
    if (by.fault == FAULT_RANDOM) {
        return (a * 2654435761U ^ b) * 2246822519U >> 31 != 0;
    }
    return by.fault == FAULT_ALWAYS || a % 8 <= b % 8;
}

#define FERRY_NAME sort_badly
#define FERRY_KEY_TYPE uint32_t
#define FERRY_CONTEXT judge
#define FERRY_LESS faulty_less
#include <ferry/algo/segmented_sort.h>

DEVICE_TEST(a_comparison_that_is_no_order_sees_and_leaves_only_keys_of_the_input) {
    enum { n = 50021 };
    const size_t offsets[] = {0, 5, 40, 3000, 45000, n};
    table input = random_table(n, sizeof(uint32_t), 0);
    for (size_t i = 0; i < n; i++) {
        ((uint32_t *)(void *)input.keys)[i] |= 1;
    }
    table in = guarded(queue, input);
    for (judge by = {0, device_zeros(queue, sizeof(uint32_t))}; by.fault < FAULTS; by.fault++) {
        test_case("fault %u", by.fault);
        table out = guarded(queue, random_table(n, sizeof(uint32_t), 0));
        expect_ok(sort_badly(queue, (void *)out.keys, (void *)in.keys,
                             upload(queue, offsets, sizeof offsets), by, n, COUNT_OF(offsets) - 1));
        expect_only_keys_of(queue, out, input);
        expect_elements(queue, by.strangers, uint32_t, 0);
    }
}

typedef struct page {
    int64_t words[20];
} page;

#define BY_LAST_WORD(a, b) ((a).words[19] >> 58 < (b).words[19] >> 58)

#define FERRY_NAME sort_pages
#define FERRY_KEY_TYPE page
#define FERRY_LESS BY_LAST_WORD
#include <ferry/algo/merge_sort.h>

static bool page_less(const void *a, const void *b) {
    return BY_LAST_WORD(*(const page *)a, *(const page *)b);
}

DEVICE_TEST(large_keys_are_sorted_in_small_tiles) {
    enum { n = 1001 };
    table input = random_table(n, sizeof(page), 0);
    table pages = guarded(queue, input);
    expect_ok(sort_pages(queue, (void *)pages.keys, (void *)pages.keys, n));
    expect_table(queue, pages, with_sorted_segments(input, (size_t[]){0, n}, 1, page_less));
}
