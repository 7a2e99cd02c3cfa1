/* The choice of a route, and the memory that MPI is then given. */
#include "grid.h"

#include <sys/resource.h>
#include <unistd.h>

/* Gives the kind of memory that was sent, which is pageable if none was. */
static ferry_memory_kind exchange_by(ferry_queue *queue, ferry_halo *halo, const grid *on,
                                     ferry_halo_route expected) {
    assert_int_equal(ferry_halo_get_route(halo), expected);
    field u = make_field(queue, on, sizeof(double), 0);
    (void)take_last_sent();
    expect_ok(ferry_halo_exchange(queue, halo, &u.array, 1));
    expect_exchanged(queue, u);
    const void *sent = take_last_sent();
    ferry_pointer_properties properties = {.kind = FERRY_MEMORY_PAGEABLE};
    if (sent != NULL) {
        expect_ok(ferry_pointer_get_properties(sent, &properties));
        assert_int_not_equal(properties.kind, FERRY_MEMORY_PAGEABLE);
    }
    expect_ok(ferry_halo_destroy(queue, halo));
    return properties.kind;
}

static ferry_memory_kind memory_sent(ferry_queue *queue, ferry_halo_route asked,
                                     ferry_halo_route expected) {
    grid on = ring();
    return exchange_by(queue, plan_doubles(queue, &on, asked), &on, expected);
}

/* A GPU with no back end of its own cannot pin the memory that ranks share. */
static ferry_halo_route route_within_node(void) {
    const ferry_device_properties first = properties_of(ferry_device_get(0));
    return first.kind == FERRY_DEVICE_GPU && strcmp(first.backend, "openmp") == 0
               ? FERRY_HALO_PINNED
               : FERRY_HALO_SHARED;
}

DEVICE_TEST(each_route_gives_mpi_its_own_memory) {
    needs_ranks(2);
    assert_int_equal(memory_sent(queue, FERRY_HALO_PINNED, FERRY_HALO_PINNED), FERRY_MEMORY_PINNED);
    assert_int_equal(memory_sent(queue, FERRY_HALO_SHARED, route_within_node()),
                     route_within_node() == FERRY_HALO_SHARED ? FERRY_MEMORY_PAGEABLE
                                                              : FERRY_MEMORY_PINNED);
    if (last_route(queue) == FERRY_HALO_DEVICE) {
        assert_int_equal(memory_sent(queue, FERRY_HALO_DEVICE, FERRY_HALO_DEVICE),
                         FERRY_MEMORY_DEVICE);
    }
    assert_int_equal(ferry_halo_get_route(NULL), FERRY_HALO_AUTO);
}

DEVICE_TEST(nothing_is_shared_between_nodes) {
    needs_ranks(2);
    pretend_nodes_of(1);
    assert_int_equal(memory_sent(queue, FERRY_HALO_SHARED, FERRY_HALO_PINNED), FERRY_MEMORY_PINNED);
}

TEST_ON(ON_HOST, a_rank_that_cannot_share_memory_sends_messages) {
    needs_ranks(2);
    for (int parity = 0; parity < 2; parity++) {
        grid on = grid_start(
            (grid){.dims = 1, .ranks = {world_size()}, .least = {4, 3, 2}, .depth = {1}});
        struct rlimit files;
        assert_int_equal(getrlimit(RLIMIT_NOFILE, &files), 0);
        if (world_rank() % 2 == parity) {
            int lowest_free = dup(STDERR_FILENO);
            close(lowest_free);
            const struct rlimit no_more = {(rlim_t)lowest_free, files.rlim_max};
            assert_int_equal(setrlimit(RLIMIT_NOFILE, &no_more), 0);
        }
        ferry_halo *halo = plan_doubles(queue, &on, FERRY_HALO_SHARED);
        assert_int_equal(setrlimit(RLIMIT_NOFILE, &files), 0);
        assert_int_equal(exchange_by(queue, halo, &on, FERRY_HALO_PINNED), FERRY_MEMORY_PINNED);
    }
}

TEST_ON(ON_HOST, the_variable_sets_the_default_route) {
    needs_ranks(2);
    set_variable("FERRY_HALO_ROUTE", " Device ");
    (void)memory_sent(queue, FERRY_HALO_AUTO, FERRY_HALO_DEVICE);
    (void)memory_sent(queue, FERRY_HALO_PINNED, FERRY_HALO_PINNED);
    set_variable("FERRY_HALO_ROUTE", "pinned");
    (void)memory_sent(queue, FERRY_HALO_AUTO, FERRY_HALO_PINNED);
    set_variable("FERRY_HALO_ROUTE", "AUTO");
    (void)memory_sent(queue, FERRY_HALO_AUTO, route_within_node());
    set_variable("FERRY_HALO_ROUTE", " ");
    (void)memory_sent(queue, FERRY_HALO_AUTO, route_within_node());
}

TEST_ON(ON_HOST, a_bad_variable_on_one_rank_fails_all) {
    static const char *const values[] = {"pin", "pinned memory"};
    grid on = ring();
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        if (is_last_rank()) {
            set_variable("FERRY_HALO_ROUTE", values[i]);
        }
        expect_null(ferry_halo_create(queue, on.comm, on.block, NULL, 0), FERRY_ERR_ARGUMENT,
                    "FERRY_HALO_ROUTE", values[i], "auto, pinned, shared or device");
    }
}
