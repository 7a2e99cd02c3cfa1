/* How an exchange is ordered with queues, with other exchanges and with the program's messages. */
#include "grid.h"

DEVICE_TEST(begin_does_not_block_and_packs_in_queue_order) {
    grid on = ring();
    field u = make_field(queue, &on, sizeof(double), 0);
    field later = make_field(queue, &on, sizeof(double), 1);
    ferry_halo *halo = plan_doubles(queue, &on, FERRY_HALO_AUTO);
    gate *closed = close_gate(queue);
    expect_ok(ferry_copy(queue, u.array.data, later.array.data, u.bytes));
    expect_ok(ferry_halo_begin(queue, halo, &u.array, 1));
    let_others_run();
    open_gate(closed);
    expect_ok(ferry_halo_end(queue, halo));
    expect_contents(queue, u.array.data, later.after, u.bytes);
    expect_ok(ferry_halo_destroy(queue, halo));
}

DEVICE_TEST(an_exchange_finishes_while_another_queue_is_busy) {
    ferry_queue *other = test_queue(device, 0);
    grid on = ring();
    field u = make_field(queue, &on, sizeof(double), 0);
    ferry_halo *halo = plan_doubles(queue, &on, FERRY_HALO_AUTO);
    expect_ok(ferry_halo_begin(queue, halo, &u.array, 1));
    gate *busy = close_gate(queue);
    expect_ok(ferry_halo_end(other, halo));
    expect_exchanged(other, u);
    open_gate(busy);
    expect_ok(ferry_halo_destroy(queue, halo));
}

/* Rank 0 is held before it unpacks the first round, until the others have packed the second. */
static void outrun_rank_0(ferry_device *device, ferry_queue *queue, ferry_halo_route route) {
    ferry_queue *other = test_queue(device, 0);
    grid on = ring();
    field fields[3];
    for (unsigned i = 0; i < COUNT_OF(fields); i++) {
        fields[i] = make_field(queue, &on, sizeof(double), i);
    }
    ferry_halo *halo = plan_doubles(queue, &on, route);
    expect_ok(ferry_halo_begin(queue, halo, &fields[0].array, 1));
    gate *held = world_rank() == 0 ? close_gate(queue) : NULL;
    expect_ok(ferry_halo_end(queue, halo));
    expect_ok(ferry_halo_begin(other, halo, &fields[1].array, 1));
    ferry_event *packed = test_event(other);
    if (held == NULL) {
        expect_ok(ferry_event_wait(packed));
    }
    MPI_Barrier(world());
    if (held != NULL) {
        let_others_run();
        assert_true(world_size() == 1 || !ferry_event_done(packed));
        open_gate(held);
    }
    expect_ok(ferry_halo_end(other, halo));
    expect_ok(ferry_halo_exchange(other, halo, &fields[2].array, 1));
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        expect_exchanged(other, fields[i]);
    }
    expect_ok(ferry_halo_destroy(queue, halo));
}

DEVICE_TEST(a_rank_that_runs_ahead_overwrites_nothing) {
    const ferry_halo_route last = last_route(queue);
    for (ferry_halo_route route = FERRY_HALO_PINNED; route <= last; route++) {
        test_case("route %d", (int)route);
        outrun_rank_0(device, queue, route);
    }
}

DEVICE_TEST(plans_and_the_programs_messages_keep_apart) {
    grid on = ring();
    field u = make_field(queue, &on, sizeof(double), 0);
    field v = make_field(queue, &on, sizeof(double), 1);
    ferry_halo *first = plan_doubles(queue, &on, FERRY_HALO_PINNED);
    ferry_halo *second = plan_doubles(queue, &on, FERRY_HALO_PINNED);
    int received = 0;
    MPI_Request request;
    MPI_Irecv(&received, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, on.comm, &request);
    expect_ok(ferry_halo_begin(queue, first, &u.array, 1));
    expect_ok(ferry_halo_begin(queue, second, &v.array, 1));
    expect_ok(ferry_halo_end(queue, second));
    expect_ok(ferry_halo_end(queue, first));
    MPI_Send(&(int){42}, 1, MPI_INT, world_rank(), 0, on.comm);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    assert_int_equal(received, 42);
    expect_exchanged(queue, u);
    expect_exchanged(queue, v);
    expect_ok(ferry_halo_destroy(queue, first));
    expect_ok(ferry_halo_destroy(queue, second));
}

DEVICE_TEST(every_kind_of_queue_works) {
    static const unsigned flags[] = {FERRY_QUEUE_BLOCKING, FERRY_QUEUE_TASK_ENGINE};
    grid on = ring();
    ferry_halo *halo = plan_doubles(queue, &on, FERRY_HALO_AUTO);
    for (unsigned i = 0; i < COUNT_OF(flags); i++) {
        ferry_queue *other = test_queue(device, flags[i]);
        field u = make_field(queue, &on, sizeof(double), i);
        expect_ok(ferry_halo_exchange(other, halo, &u.array, 1));
        expect_exchanged(other, u);
    }
    expect_ok(ferry_halo_destroy(queue, halo));
}
