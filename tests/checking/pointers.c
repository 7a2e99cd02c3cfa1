/* Pointers that a kernel cannot use. The suite's own helpers are here too. */
#include "planted.h"

/* So that the suite also runs by itself. Its children choose their own mode. */
__attribute__((constructor)) static void turn_checking_on(void) {
    (void)setenv("FERRY_CHECK", "1", 0);
}

static inline void poke_cell(ferry_item it, uint32_t *to, ptrdiff_t index, const uint32_t *from) {
    (void)it;
    to[index] = from[0] + 1;
}
FERRY_KERNEL(poke_cell, uint32_t *, ptrdiff_t, const uint32_t *);

static inline void poke_pair(ferry_item it, pair both, ptrdiff_t index) {
    poke_cell(it, both.to, index, both.from);
}
FERRY_KERNEL(poke_pair, pair, ptrdiff_t);

ferry_status poke(ferry_queue *queue, uint32_t *to, ptrdiff_t index, const uint32_t *from) {
    return poke_cell_launch(queue, ferry_range_1d(1), to, index, from);
}

ferry_status poke_by_struct(ferry_queue *queue, pair both, ptrdiff_t index) {
    return poke_pair_launch(queue, ferry_range_1d(1), both, index);
}

uint32_t *labelled_cells(ferry_queue *queue, const char *label) {
    uint32_t *cells = device_zeros(queue, BYTES);
    expect_ok(ferry_pointer_set_label(cells + 1, label));
    return cells;
}

ferry_queue *labelled_queue(ferry_device *device, const char *label) {
    ferry_queue *queue = test_queue(device, 0);
    expect_ok(ferry_queue_set_label(queue, label));
    return queue;
}

DEVICE_TEST(a_use_after_free_names_the_call_and_the_allocation) {
    assert_true(ferry_checking_is_on());
    uint32_t *live = labelled_cells(queue, "live");
    uint32_t *stale = expect_made(ferry_alloc(queue, CELLS, sizeof *stale));
    expect_ok(ferry_pointer_set_label(stale, "stale"));
    expect_ok(ferry_free(queue, stale));
    expect_ok(ferry_queue_wait(queue));
    assert_ptr_not_equal(device_array(queue, BYTES), stale);

    expect_error(poke(queue, live, 0, stale), FERRY_ERR_ARGUMENT, "poke_cell", "\"stale\"",
                 "freed");
    expect_error(poke_by_struct(queue, (pair){stale + 7, live}, 0), FERRY_ERR_ARGUMENT, "poke_pair",
                 "to in", "\"stale\"", "freed");
    expect_error(ferry_copy(queue, live, stale, 4), FERRY_ERR_ARGUMENT, "ferry_copy", "\"stale\"");
    expect_error(ferry_sort(queue, live, stale, 4), FERRY_ERR_ARGUMENT, "ferry_sort", "\"stale\"");
    expect_error(ferry_free(queue, stale), FERRY_ERR_ARGUMENT, "ferry_free", "\"stale\"");
    expect_error(ferry_pointer_set_label(stale, "x"), FERRY_ERR_ARGUMENT, "\"stale\"");
    expect_cells(queue, live, CELLS, 0);
}

OFFLOAD_TEST(a_host_pointer_is_refused_as_an_argument_and_in_a_struct) {
    uint32_t *cells = labelled_cells(queue, "cells");
    uint32_t *pageable = host_zeros(BYTES);
    expect_error(poke(queue, cells, 0, pageable), FERRY_ERR_ARGUMENT, "poke_cell", "argument 3");
    expect_error(poke_by_struct(queue, (pair){cells, pageable}, 0), FERRY_ERR_ARGUMENT, "poke_pair",
                 "from in argument 1");
    expect_error(ferry_sort(queue, cells, pageable, 4), FERRY_ERR_ARGUMENT, "ferry_sort", "in");
    expect_ok(poke_by_struct(queue, (pair){cells, place(queue, MEMORY_PINNED, pageable, 4)}, 0));
    expect_cells(queue, cells, 1, 1);
}

static inline void poke_last(ferry_item it, uint32_t *end) {
    (void)it;
    end[-1] = 9;
}
FERRY_KERNEL(poke_last, uint32_t *);

DEVICE_TEST(the_end_of_any_array_that_a_kernel_reaches_is_accepted) {
    require_pinning();
    uint32_t *own = host_zeros((size_t)2 * BYTES);
    expect_ok(ferry_pin(own, CELLS, sizeof *own));
    uint32_t *arrays[] = {labelled_cells(queue, "cells"), place(queue, MEMORY_PINNED, own, BYTES),
                          own};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        expect_ok(poke_last_launch(queue, ferry_range_1d(1), arrays[i] + CELLS));
        expect_cells(queue, arrays[i] + CELLS - 1, 1, 9);
    }
    expect_ok(ferry_unpin(queue, own));
}

DEVICE_TEST(a_pointer_of_another_device_is_refused_in_a_struct) {
    uint32_t *cells = labelled_cells(queue, "cells");
    for (size_t i = 0; i < ferry_device_count(); i++) {
        ferry_device *other = ferry_device_get(i);
        const uint32_t *theirs = labelled_cells(test_queue(other, 0), "theirs");
        ferry_status status = poke_by_struct(queue, (pair){cells, theirs}, 0);
        if (other == device) {
            expect_ok(status);
            expect_ok(ferry_queue_wait(queue));
        } else {
            expect_error(status, FERRY_ERR_ARGUMENT, "\"theirs\"", ferry_device_name(other));
        }
    }
}

DEVICE_TEST(labels_are_cut_to_whole_characters_and_refuse_null) {
    uint32_t *cells =
        labelled_cells(queue, "\xff\xc3 0123456789012345678901234567890123456789 \u00e9\u00e9");
    expect_error(ferry_copy(queue, cells + 1, cells, BYTES), FERRY_ERR_BOUNDS, "\"??", "\u00e9\"");
    expect_ok(ferry_pointer_set_label(host_zeros(1), "dropped"));
    expect_error(ferry_pointer_set_label(cells, NULL), FERRY_ERR_ARGUMENT, "label");
    expect_error(ferry_pointer_set_label(NULL, ""), FERRY_ERR_ARGUMENT, "pointer");
    expect_error(ferry_pointer_allow_sharing(NULL), FERRY_ERR_ARGUMENT, "pointer");
    expect_error(ferry_queue_set_label(queue, NULL), FERRY_ERR_ARGUMENT, "label");
    expect_error(ferry_queue_set_label(NULL, ""), FERRY_ERR_ARGUMENT, "queue");
}

CHILD_PROGRAM(makes_two_bad_calls) {
    ferry_queue *queue = ferry_device_queue(ferry_device_find(NULL));
    const ferry_box_transfer copy = {.extent = ferry_extent_1d(1), .elem_size = 1};
    expect_error(ferry_copy_boxes(queue, &copy, 1), FERRY_ERR_ARGUMENT, "copies[0].dst");
    assert_null(ferry_alloc_pitched(NULL, copy.extent, 1).data);
}

TEST(a_refusal_is_printed_once_and_in_the_name_of_the_call) {
    const char *output =
        output_of_child(ferry_device_find("host"), makes_two_bad_calls, HIDE_GPUS, "FERRY_CHECK=1");
    expect_words(output, "ferry_copy_boxes: copies[0].dst", "ferry_alloc_pitched: queue");
    assert_null(strstr(output, "ferry_copy_boxes: dst"));
    assert_null(strstr(output, "ferry_alloc:"));
}
