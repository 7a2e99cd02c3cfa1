/* The six queries, recorded by each item and compared on the host. */
#include "support/test.h"

/* Dimension 3 lies beyond every range. */
enum { DIMS = 4 };

typedef struct answers {
    size_t global_id, local_id, group_id, global_size, local_size, group_count;
} answers;

static inline void record_answers(ferry_item it, answers *all) {
    size_t item = 0;
    for (unsigned dim = 3; dim-- > 0;) {
        item = item * ferry_global_size(it, dim) + ferry_global_id(it, dim);
    }
    for (unsigned dim = 0; dim < DIMS; dim++) {
        all[item * DIMS + dim] = (answers){ferry_global_id(it, dim),  ferry_local_id(it, dim),
                                           ferry_group_id(it, dim),   ferry_global_size(it, dim),
                                           ferry_local_size(it, dim), ferry_group_count(it, dim)};
    }
}
FERRY_KERNEL(record_answers, answers *);

static void expect_answers(ferry_queue *queue, ferry_range range, const size_t groups[DIMS],
                           const size_t group_size[DIMS]) {
    size_t items = 1;
    for (size_t dim = 0; dim < DIMS; dim++) {
        items *= groups[dim] * group_size[dim];
    }
    size_t bytes = items * DIMS * sizeof(answers);
    answers *expected = host_zeros(bytes);
    for (size_t item = 0; item < items; item++) {
        size_t rest = item;
        for (size_t dim = 0; dim < DIMS; dim++) {
            size_t local = group_size[dim];
            size_t size = groups[dim] * local;
            size_t id = rest % size;
            rest /= size;
            expected[item * DIMS + dim] =
                (answers){id, id % local, id / local, size, local, groups[dim]};
        }
    }
    answers *recorded = device_zeros(queue, bytes);
    expect_ok(record_answers_launch(queue, range, recorded));
    expect_contents(queue, recorded, expected, bytes);
}

DEVICE_TEST(all_queries_answer_by_range_and_by_groups) {
    const size_t groups[DIMS] = {5, 2, 3, 1};
    const size_t group_size[DIMS] = {8, 4, 2, 1};
    ferry_range by_range = {.dims = 3, .global = {40, 8, 6}, .local = {8, 4, 2}};
    expect_answers(queue, by_range, groups, group_size);
    expect_answers(queue, ferry_range_groups(ferry_range_3d(5, 2, 3), ferry_range_3d(8, 4, 2)),
                   groups, group_size);
}

DEVICE_TEST(missing_dimensions_have_size_one) {
    expect_answers(queue, ferry_range_groups(ferry_range_1d(3), ferry_range_1d(7)),
                   (size_t[]){3, 1, 1, 1}, (size_t[]){7, 1, 1, 1});
    expect_answers(queue, ferry_range_groups(ferry_range_2d(3, 2), ferry_range_1d(7)),
                   (size_t[]){3, 2, 1, 1}, (size_t[]){7, 1, 1, 1});
    expect_answers(queue, ferry_range_groups(ferry_range_1d(3), ferry_range_3d(7, 2, 4)),
                   (size_t[]){3, 1, 1, 1}, (size_t[]){7, 2, 4, 1});
}

DEVICE_TEST(only_the_sizes_of_the_two_ranges_count) {
    ferry_range groups = {.dims = 2, .global = {3, 2, 9}, .local = {2, 2}, .offset = {4, 4}};
    ferry_range group_size = {.dims = 1, .global = {7, 9, 9}, .local = {5}, .offset = {6}};
    expect_answers(queue, ferry_range_groups(groups, group_size), (size_t[]){3, 2, 1, 1},
                   (size_t[]){7, 1, 1, 1});
}
