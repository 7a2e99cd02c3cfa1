/* Exchanges that fail on the last rank: what it and the others see, and what works afterwards. */
#include "grid.h"

/* In a ring. */
static bool is_next_to_last_rank(void) {
    return !is_last_rank() && (world_rank() == 0 || world_rank() == world_size() - 2);
}

/* The part of the other ranks in an exchange that fails on the last. */
static void expect_to_be_told(ferry_queue *queue, ferry_halo *halo, const field *u,
                              ferry_status status, const char *words) {
    if (is_next_to_last_rank()) {
        expect_error(ferry_halo_exchange(queue, halo, &u->array, 1), status, "rank", words);
        expect_untouched(queue, *u);
    } else {
        expect_ok(ferry_halo_exchange(queue, halo, &u->array, 1));
        expect_exchanged(queue, *u);
    }
}

static void expect_it_to_work(ferry_queue *queue, ferry_halo *halo, const grid *on) {
    static unsigned series = 1;
    field u = make_field(queue, on, sizeof(double), series++);
    expect_ok(ferry_halo_exchange(queue, halo, &u.array, 1));
    expect_exchanged(queue, u);
}

DEVICE_TEST(a_failed_queue_sends_no_stale_halo) {
    needs_ranks(2);
    const ferry_halo_route last = last_route(queue);
    grid on = ring();
    for (ferry_halo_route route = FERRY_HALO_PINNED; route <= last; route++) {
        ferry_halo *halo = plan_doubles(queue, &on, route);
        expect_it_to_work(queue, halo, &on);
        expect_it_to_work(queue, halo, &on);
        for (int waits_first = 0; waits_first < 2; waits_first++) {
            field u = make_field(queue, &on, sizeof(double), 0);
            if (!is_last_rank()) {
                expect_to_be_told(queue, halo, &u, FERRY_ERR_LIMIT, "sent no halo");
                continue;
            }
            enqueue_failure(queue, FERRY_ERR_LIMIT);
            expect_ok(ferry_halo_begin(queue, halo, &u.array, 1));
            if (waits_first) {
                assert_int_equal(ferry_queue_wait(queue), FERRY_ERR_LIMIT);
            }
            expect_error(ferry_halo_end(queue, halo), FERRY_ERR_LIMIT, "ferry_halo_end");
            assert_int_equal(ferry_queue_wait(queue), waits_first ? FERRY_OK : FERRY_ERR_LIMIT);
            expect_untouched(queue, u);
        }
        expect_it_to_work(queue, halo, &on);
        expect_ok(ferry_halo_destroy(queue, halo));
    }
}

/* The barrier shows that the failed begin did not wait for the others to end. */
#define expect_begin_refused(begin, status, ...)                                                   \
    do {                                                                                           \
        if (is_last_rank()) {                                                                      \
            expect_error(begin, status, "ferry_halo_begin", __VA_ARGS__);                          \
        }                                                                                          \
        MPI_Barrier(world());                                                                      \
        if (!is_last_rank()) {                                                                     \
            expect_to_be_told(queue, halo, &u, status, "sent no halo");                            \
        }                                                                                          \
    } while (0)

DEVICE_TEST(a_refused_begin_tells_the_neighbours) {
    grid on = ring();
    field u = make_field(queue, &on, sizeof(double), 0);
    ferry_halo *halo = plan_doubles(queue, &on, FERRY_HALO_AUTO);
    ferry_pitched bad = u.array;
    expect_begin_refused(ferry_halo_begin(NULL, halo, &bad, 1), FERRY_ERR_ARGUMENT, "queue");
    expect_begin_refused(ferry_halo_begin(queue, halo, NULL, 1), FERRY_ERR_ARGUMENT, "fields");
    expect_begin_refused(ferry_halo_begin(queue, halo, &bad, 2), FERRY_ERR_ARGUMENT, "count is 2");
    bad.origin[0] = 0;
    expect_begin_refused(ferry_halo_begin(queue, halo, &bad, 1), FERRY_ERR_ARGUMENT,
                         "fields[0].origin[0] is 0", "ferry_pitched_at");
    bad.origin[0] = 2;
    expect_begin_refused(ferry_halo_begin(queue, halo, &bad, 1), FERRY_ERR_ARGUMENT,
                         "fields[0].row_pitch");
    bad = ferry_pitched_at(u.array, 0, 0, 2);
    expect_begin_refused(ferry_halo_begin(queue, halo, &bad, 1), FERRY_ERR_BOUNDS, "fields[0]");
    if (device != ferry_device_find("host")) {
        bad = u.array;
        bad.data = u.before;
        expect_begin_refused(ferry_halo_begin(queue, halo, &bad, 1), FERRY_ERR_ARGUMENT,
                             "not memory of the queue's device");
        ferry_queue *foreign = test_queue(ferry_device_find("host"), 0);
        expect_begin_refused(ferry_halo_begin(foreign, halo, &u.array, 1), FERRY_ERR_ARGUMENT,
                             "queue is on host");
        expect_error(ferry_halo_destroy(foreign, halo), FERRY_ERR_ARGUMENT, "queue is on host");
    }
    expect_it_to_work(queue, halo, &on);
    expect_begin_refused(ferry_halo_begin(queue, halo, NULL, 1), FERRY_ERR_ARGUMENT, "fields");
    expect_ok(ferry_halo_destroy(queue, halo));
}

DEVICE_TEST(a_field_may_not_be_given_twice) {
    grid on = ring();
    field u = make_field(queue, &on, sizeof(double), 0);
    ferry_halo *halo =
        expect_made(ferry_halo_create(queue, on.comm, on.block, (size_t[]){8, 8}, 2));
    expect_error(ferry_halo_exchange(queue, halo, (ferry_pitched[]){u.array, u.array}, 2),
                 FERRY_ERR_OVERLAP, "fields[0] and fields[1]");
    expect_untouched(queue, u);
    expect_ok(ferry_halo_destroy(queue, halo));
}

DEVICE_TEST(calls_out_of_order_are_refused) {
    grid on = ring();
    field u = make_field(queue, &on, sizeof(double), 0);
    ferry_halo *halo = plan_doubles(queue, &on, FERRY_HALO_AUTO);
    expect_error(ferry_halo_begin(queue, NULL, &u.array, 1), FERRY_ERR_ARGUMENT, "halo is NULL");
    expect_error(ferry_halo_end(queue, halo), FERRY_ERR_ARGUMENT, "ferry_halo_begin() first");
    expect_ok(ferry_halo_begin(queue, halo, &u.array, 1));
    if (is_last_rank()) {
        expect_error(ferry_halo_begin(queue, halo, &u.array, 1), FERRY_ERR_ARGUMENT, "under way");
    }
    expect_ok(ferry_halo_end(queue, halo));
    expect_exchanged(queue, u);
    expect_ok(ferry_halo_begin(queue, halo, &u.array, 1));
    expect_error(ferry_halo_destroy(queue, halo), FERRY_ERR_ARGUMENT, "under way");
}

DEVICE_TEST(an_exchange_cannot_be_recorded) {
    grid on = ring();
    field u = make_field(queue, &on, sizeof(double), 0);
    ferry_halo *halo = plan_doubles(queue, &on, FERRY_HALO_AUTO);
    expect_ok(ferry_halo_begin(queue, halo, &u.array, 1));
    expect_ok(ferry_graph_begin(queue));
    expect_error(ferry_halo_end(queue, halo), FERRY_ERR_ARGUMENT, "recording");
    expect_error(ferry_halo_begin(queue, halo, &u.array, 1), FERRY_ERR_ARGUMENT, "recording");
    ferry_graph_destroy(expect_made(ferry_graph_end(queue)));
    expect_it_to_work(queue, halo, &on);
    expect_ok(ferry_halo_destroy(queue, halo));
}

DEVICE_TEST(a_rank_that_stops_early_leaves_none_waiting) {
    grid on = ring();
    field u = make_field(queue, &on, sizeof(double), 0);
    ferry_halo *halo = plan_doubles(queue, &on, FERRY_HALO_AUTO);
    for (int i = 0; i < 2 && !is_last_rank(); i++) {
        expect_to_be_told(queue, halo, &u, FERRY_ERR_ARGUMENT, "destroyed its plan");
    }
    expect_ok(ferry_halo_destroy(queue, halo));
}

DEVICE_TEST(an_error_of_mpi_is_returned) {
    needs_ranks(2);
    grid on = ring();
    field u = make_field(queue, &on, sizeof(double), 0);
    ferry_halo *halo = plan_doubles(queue, &on, FERRY_HALO_PINNED);
    if (is_last_rank()) {
        fail_next_send();
        expect_error(ferry_halo_exchange(queue, halo, &u.array, 1), FERRY_ERR_MPI, "MPI_Isend");
        expect_untouched(queue, u);
    } else if (world_rank() == 0) {
        expect_to_be_told(queue, halo, &u, FERRY_ERR_ARGUMENT, "MPI error");
    } else {
        expect_ok(ferry_halo_exchange(queue, halo, &u.array, 1));
    }
    expect_ok(ferry_halo_destroy(queue, halo));
}
