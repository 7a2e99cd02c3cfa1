/* Two queues on the same bytes. */
#include "planted.h"

static ferry_status set_cells(ferry_queue *queue, uint32_t *cells, size_t count, uint32_t value) {
    return ferry_fill(queue, cells, &value, count, sizeof value);
}

static void order(ferry_queue *from, ferry_queue *to) {
    expect_ok(ferry_queue_wait_event(to, test_event(from)));
}

DEVICE_TEST(a_race_names_both_calls_both_queues_and_the_allocation) {
    ferry_queue *left = labelled_queue(device, "left");
    ferry_queue *right = labelled_queue(device, "right");
    uint32_t *cells = labelled_cells(queue, "cells");
    uint32_t *out = labelled_cells(queue, "out");
    expect_ok(set_cells(left, cells, CELLS, 5));
    let_others_run();
    expect_error(poke(right, out, 0, cells), FERRY_ERR_RACE, "poke_cell_launch", "\"right\"",
                 "may read", "\"cells\"", "ferry_fill writes", "\"left\"");
    expect_error(ferry_copy(right, out, cells + CELLS - 1, 4), FERRY_ERR_RACE, "ferry_copy");
    expect_error(ferry_sort(right, cells, out, 1), FERRY_ERR_RACE, "ferry_sort", "writes");
    expect_error(ferry_reduce(right, cells + 3, out, 1, FERRY_SUM), FERRY_ERR_RACE, "ferry_reduce");
    expect_cells(right, out, CELLS, 0);
    order(left, right);
    expect_ok(poke(right, out, 0, cells));
    expect_error(set_cells(left, cells, 1, 0), FERRY_ERR_RACE, "poke_cell_launch may read");
    expect_cells(right, out, 1, 6);
    expect_ok(ferry_queue_wait(left));
}

DEVICE_TEST(reads_and_separate_ranges_do_not_race) {
    ferry_queue *other = test_queue(device, 0);
    uint32_t *cells = labelled_cells(queue, "cells");
    uint32_t *in = labelled_cells(queue, "in");
    uint32_t *outs[] = {labelled_cells(queue, "a"), labelled_cells(queue, "b")};
    ferry_queue *queues[] = {queue, other};
    for (size_t i = 0; i < 2; i++) {
        expect_ok(poke(queues[i], outs[i], 0, in));
        expect_ok(poke_by_struct(queues[i], (pair){outs[i], in}, 1));
        expect_ok(ferry_sort(queues[i], cells + i * 10, in, 10));
        expect_ok(ferry_scan_inclusive(queues[i], cells + 20 + i * 10, in, 10, FERRY_SUM));
        expect_ok(ferry_copy_matrix(queues[i], cells + 40 + i * 3, 6, in, 3, 3, 10, sizeof *in, 0));
    }
    expect_error(ferry_copy_matrix(other, cells + 2 + 40, 6, in, 1, 1, 10, sizeof *in, 0),
                 FERRY_ERR_RACE, "ferry_copy_matrix");
    expect_error(poke_by_struct(other, (pair){in, outs[1]}, 0), FERRY_ERR_RACE, "\"in\"");
    expect_ok(ferry_device_wait(device));
}

FERRY_SOA(table, (uint32_t, key), (float, weight));

static inline void copy_key(ferry_item it, table to, table_const from) {
    (void)it;
    to.key[0] = from.key[0];
}
FERRY_KERNEL(copy_key, table, table_const);

DEVICE_TEST(a_const_view_of_columns_only_reads) {
    ferry_queue *other = test_queue(device, 0);
    table tables[3];
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        tables[i] = table_at(device_zeros(queue, table_bytes(1)), 1);
    }
    const ferry_range one = ferry_range_1d(1);
    expect_ok(copy_key_launch(queue, one, tables[1], table_as_const(tables[0])));
    expect_ok(copy_key_launch(other, one, tables[2], table_as_const(tables[0])));
    expect_error(copy_key_launch(other, one, tables[0], table_as_const(tables[2])), FERRY_ERR_RACE,
                 "may write", "may read");
    expect_ok(ferry_queue_wait(other));
}

DEVICE_TEST(pageable_memory_and_other_devices_are_covered) {
    uint32_t *pageable = host_zeros(BYTES);
    ferry_queue *other = test_queue(ferry_device_get(ferry_device_count() / 2), 0);
    const uint32_t *cells = labelled_cells(queue, "cells");
    expect_ok(ferry_copy(queue, pageable, cells, BYTES / 2));
    expect_ok(ferry_copy(other, pageable + CELLS / 2, cells, BYTES / 2));
    expect_error(ferry_copy(other, pageable, cells, 1), FERRY_ERR_RACE, "pageable");
    expect_ok(ferry_queue_wait(other));
}

static ferry_status do_nothing(void *unused) {
    (void)unused;
    return FERRY_OK;
}

enum { EVENT, CHAIN, QUEUE_WAIT, DEVICE_WAIT, EVENT_WAIT, POLL, HOST_FUNCTION, LATER_WAIT, WAYS };

static void put_in_order(int way, ferry_queue *first, ferry_queue *between, ferry_queue *then) {
    if (way == EVENT) {
        order(first, then);
    } else if (way == CHAIN) {
        order(first, between);
        order(between, then);
    } else if (way == QUEUE_WAIT) {
        expect_ok(ferry_queue_wait(first));
    } else if (way == DEVICE_WAIT) {
        expect_ok(ferry_device_wait(ferry_queue_device(first)));
    } else if (way == EVENT_WAIT) {
        expect_ok(ferry_event_wait(test_event(first)));
    } else if (way == POLL) {
        for (const ferry_event *event = test_event(first); !ferry_event_done(event);) {
            sleep_milliseconds(1);
        }
    } else if (way == HOST_FUNCTION) {
        gate *held = close_gate(first);
        await_gate(held);
        open_gate(held);
    } else {
        order(first, between);
        expect_ok(ferry_enqueue(between, do_nothing, NULL, 0));
        expect_ok(ferry_queue_wait(between));
    }
}

DEVICE_TEST(each_way_of_ordering_counts_and_covers_only_earlier_work) {
    ferry_queue *between = test_queue(device, 0);
    ferry_queue *then = test_queue(device, 0);
    uint32_t *cells = labelled_cells(queue, "cells");
    for (int way = 0; way < WAYS; way++) {
        test_case("way %d", way);
        expect_ok(set_cells(queue, cells, 1, 1));
        put_in_order(way, queue, between, then);
        expect_ok(set_cells(queue, cells + 1, 1, 1));
        expect_ok(set_cells(then, cells, 1, 2));
        expect_error(set_cells(then, cells + 1, 1, 2), FERRY_ERR_RACE, "\"cells\"");
        expect_ok(ferry_device_wait(device));
    }
}

DEVICE_TEST(kernels_may_be_allowed_to_share_an_allocation) {
    ferry_queue *other = test_queue(device, 0);
    const uint32_t *in = labelled_cells(queue, "in");
    uint32_t *cells = expect_made(ferry_clone(queue, in, CELLS, sizeof *cells));
    expect_ok(ferry_queue_wait(queue));
    expect_ok(poke(queue, cells, 0, in));
    expect_error(poke(other, cells, 1, in), FERRY_ERR_RACE, "ferry_pointer_allow_sharing");
    expect_ok(ferry_pointer_allow_sharing(cells + 9));
    expect_ok(poke(other, cells, 1, in));
    expect_error(ferry_free(other, cells), FERRY_ERR_RACE, "ferry_free", "frees", "poke_cell");
    expect_ok(set_cells(other, cells + 2, 1, 1));
    expect_error(set_cells(queue, cells + 2, 1, 2), FERRY_ERR_RACE, "ferry_fill");
    order(other, queue);
    expect_cells(queue, cells, 3, 1);
    expect_ok(ferry_free(queue, cells));
}

DEVICE_TEST(gathers_and_scatters_may_be_allowed_to_share_an_allocation) {
    ferry_queue *other = test_queue(device, 0);
    uint32_t *field = labelled_cells(queue, "field");
    uint32_t *sent = labelled_cells(queue, "sent");
    const uint32_t *received = upload(queue, (uint32_t[]){7, 7}, 8);
    const int *indices = upload(queue, (int[]){0, 1, CELLS - 1}, 12);
    expect_ok(ferry_queue_wait(queue));
    expect_ok(ferry_scatter(queue, field, received, indices, CELLS, 1));
    expect_error(ferry_gather(other, sent, field, indices + 2, CELLS, 1), FERRY_ERR_RACE,
                 "may read", "ferry_scatter may write", "ferry_pointer_allow_sharing");
    expect_ok(ferry_pointer_allow_sharing(field));
    expect_ok(ferry_pointer_allow_sharing(sent));
    expect_ok(ferry_gather(other, sent, field, indices + 2, CELLS, 1));
    expect_ok(ferry_scatter(other, field, received, indices + 1, CELLS, 1));
    expect_error(ferry_gather(queue, sent, field, indices + 2, CELLS, 1), FERRY_ERR_RACE,
                 "\"sent\"");
    order(other, queue);
    expect_cells(queue, field, 2, 7);
}

DEVICE_TEST(an_array_that_another_queue_uses_is_not_unpinned) {
    require_pinning();
    ferry_queue *other = test_queue(device, 0);
    uint32_t *cells = host_zeros(BYTES);
    expect_ok(ferry_pin(cells, CELLS, sizeof *cells));
    expect_ok(enqueue_step(other, cells, CELLS, 3));
    expect_error(ferry_unpin(queue, cells), FERRY_ERR_RACE, "ferry_unpin", "pinned array");
    order(other, queue);
    expect_ok(ferry_unpin(queue, cells));
    assert_int_equal(cells[CELLS - 1], 3);
}

CHILD_PROGRAM(races_whatever_the_waits) {
    ferry_device *device = ferry_device_find(NULL);
    ferry_queue *blocking = expect_made(ferry_queue_create(device, FERRY_QUEUE_BLOCKING));
    ferry_queue *queue = ferry_device_queue(device);
    uint32_t *cells = expect_made(ferry_alloc(queue, CELLS, sizeof *cells));
    expect_ok(set_cells(blocking, cells, CELLS, 1));
    expect_ok(set_cells(queue, cells, CELLS, 2));
    expect_error(set_cells(blocking, cells, CELLS, 3), FERRY_ERR_RACE, "ferry_fill");
    expect_ok(ferry_free(queue, cells));
    expect_ok(ferry_queue_destroy(blocking));
}

TEST(the_waits_that_ferry_sync_adds_hide_no_race) {
    expect_words(output_of_child(ferry_device_find("host"), races_whatever_the_waits, HIDE_GPUS,
                                 "FERRY_CHECK=1", "FERRY_SYNC=1"),
                 "FERRY_ERR_RACE");
}

DEVICE_TEST(a_buffer_that_another_queue_uses_is_not_destroyed) {
    ferry_queue *other = test_queue(device, 0);
    ferry_buffer *buffer = expect_made(ferry_buffer_create(queue, NULL, CELLS, sizeof(uint32_t)));
    expect_ok(set_cells(other, ferry_buffer_device(buffer), CELLS, 3));
    expect_error(ferry_buffer_destroy(queue, buffer), FERRY_ERR_RACE, "ferry_buffer_destroy");
    expect_cells(other, ferry_buffer_device(buffer), CELLS, 3);
    expect_ok(ferry_buffer_destroy(queue, buffer));
}

DEVICE_TEST(an_allocation_that_could_be_a_block_in_use_needs_an_event) {
    ferry_queue *other = test_queue(device, 0);
    uint32_t *first = expect_made(ferry_alloc(queue, CELLS, sizeof *first));
    expect_ok(set_cells(queue, first, CELLS, 1));
    expect_ok(set_cells(other, device_array(queue, BYTES), CELLS, 1));
    expect_ok(ferry_free(queue, first));
    uint32_t *second = device_array(queue, BYTES);
    expect_error(set_cells(other, second, CELLS, 2), FERRY_ERR_RACE, "ferry_alloc allocates");
    order(queue, other);
    expect_ok(set_cells(other, second, CELLS, 2));
    expect_cells(other, second, CELLS, 2);
}

DEVICE_TEST(a_graph_races_when_it_is_replayed_and_not_when_it_is_recorded) {
    ferry_queue *other = test_queue(device, 0);
    uint32_t *cells = labelled_cells(queue, "cells");
    uint32_t *apart = labelled_cells(queue, "apart");
    expect_ok(set_cells(other, cells, CELLS, 4));
    expect_ok(ferry_graph_begin(queue));
    expect_ok(enqueue_step(queue, apart, CELLS, 1));
    expect_ok(enqueue_step(queue, cells, CELLS, 2));
    ferry_graph *graph = end_graph(queue);
    expect_error(ferry_graph_replay(queue, graph), FERRY_ERR_RACE, "\"cells\"");
    expect_cells(other, apart, CELLS, 0);
    expect_ok(ferry_graph_replay(queue, graph));
    expect_error(set_cells(other, apart, 1, 0), FERRY_ERR_RACE, "\"apart\"");
    expect_cells(queue, cells, CELLS, 42);
}

TEST_ON(ON_HOST, the_checks_take_no_room_in_the_backlog) {
    uint32_t *cells = labelled_cells(queue, "cells");
    gate *held = close_gate(queue);
    enqueue_failure(queue, FERRY_ERR_LIMIT); /* so that the rest is skipped, which is quick */
    for (int i = 0; i < FERRY_QUEUE_BACKLOG / 2; i++) {
        expect_ok(enqueue_step(queue, cells, CELLS, 1));
    }
    open_gate(held);
    expect_error(ferry_queue_wait(queue), FERRY_ERR_LIMIT, "a host function");
}
