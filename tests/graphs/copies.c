/* Recorded copies read and write their arrays at each replay. */
#include "recording.h"

enum { ROWS = 5, COLS = 7, SRC_LD = 6, DST_LD = 9, BYTES = sizeof(uint32_t) * DST_LD * COLS };

/* Each graph copies there and back, so that a stream has a run of commands to capture. */
static void check_flat(ferry_queue *queue, void *dst, void *src) {
    expect_ok(ferry_graph_begin(queue));
    expect_ok(ferry_copy(queue, dst, src, BYTES));
    expect_ok(ferry_copy(queue, src, (char *)dst + BYTES / 2, BYTES / 2));
    ferry_graph *graph = end_graph(queue);
    for (int replay = 0; replay < 2; replay++) {
        const char *data = random_bytes(BYTES);
        expect_ok(ferry_copy(queue, src, data, BYTES));
        expect_ok(ferry_graph_replay(queue, graph));
        expect_contents(queue, dst, data, BYTES);
        expect_contents(queue, src, data + BYTES / 2, BYTES / 2);
    }
}

static void check_matrix(ferry_queue *queue, uint32_t *dst, uint32_t *src) {
    uint32_t *expected = download(queue, dst, BYTES);
    expect_ok(ferry_graph_begin(queue));
    expect_ok(ferry_copy_matrix_typed(queue, dst, DST_LD, src, SRC_LD, ROWS - 1, COLS, 0));
    expect_ok(
        ferry_copy_matrix_typed(queue, dst + ROWS - 1, DST_LD, src + ROWS - 1, SRC_LD, 1, COLS, 0));
    ferry_graph *graph = end_graph(queue);
    for (int replay = 0; replay < 2; replay++) {
        const uint32_t *data = random_bytes(BYTES);
        for (size_t col = 0; col < COLS; col++) {
            memcpy(expected + col * DST_LD, data + col * SRC_LD, ROWS * sizeof *data);
        }
        expect_ok(ferry_copy(queue, src, data, BYTES));
        expect_ok(ferry_graph_replay(queue, graph));
        expect_contents(queue, dst, expected, BYTES);
    }
}

static void check_both_shapes(ferry_queue *queue, void *dst, void *src) {
    check_flat(queue, dst, src);
    check_matrix(queue, dst, src);
    assert_null(ferry_queue_fallback_reason(queue));
}

DEVICE_TEST(copies_between_every_kind_of_memory) {
    const void *zeros = host_zeros(BYTES);
    for (memory_kind to = 0; to < MEMORY_KINDS; to++) {
        for (memory_kind from = 0; from < MEMORY_KINDS; from++) {
            test_case("%s to %s", memory_kind_name(from), memory_kind_name(to));
            check_both_shapes(queue, place(queue, to, zeros, BYTES),
                              place(queue, from, zeros, BYTES));
        }
    }
}

DEVICE_TEST(copies_to_and_from_every_device) {
    void *own = device_zeros(queue, BYTES);
    for (size_t index = 0; index < ferry_device_count(); index++) {
        test_case("%s", ferry_device_name(ferry_device_get(index)));
        void *other = device_zeros(test_queue(ferry_device_get(index), 0), BYTES);
        check_both_shapes(queue, other, own);
        check_both_shapes(queue, own, other);
    }
}

DEVICE_TEST(copies_of_a_buffer) {
    enum { CELLS = 50 };
    uint32_t *const hosts[] = {NULL, host_zeros(CELLS * sizeof(uint32_t))};
    for (size_t i = 0; i < COUNT_OF(hosts); i++) {
        test_case("%s", hosts[i] ? "pageable" : "pinned");
        ferry_buffer *buffer =
            expect_made(ferry_buffer_create(queue, hosts[i], CELLS, sizeof(uint32_t)));
        uint32_t *host = ferry_buffer_host(buffer);
        expect_ok(ferry_graph_begin(queue));
        expect_ok(ferry_buffer_to_device(queue, buffer));
        expect_ok(enqueue_step(queue, ferry_buffer_device(buffer), CELLS, 1));
        expect_ok(ferry_buffer_to_host(queue, buffer));
        ferry_graph *graph = end_graph(queue);
        for (uint32_t start = 4; start < 6; start++) {
            host[CELLS - 1] = start;
            expect_ok(ferry_graph_replay(queue, graph));
            expect_ok(ferry_queue_wait(queue));
            assert_int_equal(host[CELLS - 1], stepped(start, 1));
        }
        expect_ok(ferry_buffer_destroy(queue, buffer));
    }
}
