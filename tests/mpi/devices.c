/* The choice of a device by a rank's place on its node. */
#include "world.h"

#include <stdio.h>

__attribute__((destructor)) static void calls_after_mpi_finalize_are_refused(void) {
    if (ferry_mpi_device_find(MPI_COMM_WORLD, NULL) != NULL ||
        strstr(ferry_last_error(), "MPI is not running") == NULL) {
        abort();
    }
}

static void expect_device(MPI_Comm comm, const char *name, const char *kind, int number) {
    char expected[32];
    (void)snprintf(expected, sizeof expected, "%s:%d", kind, number);
    assert_string_equal(ferry_device_name(expect_made(ferry_mpi_device_find(comm, name))),
                        expected);
}

static int devices_like(const ferry_device *device) {
    int count = 1;
    for (size_t i = 0; i < ferry_device_count(); i++) {
        const ferry_device *other = ferry_device_get(i);
        count += other != device && properties_of(other).kind == properties_of(device).kind;
    }
    return count;
}

OFFLOAD_TEST(ranks_take_the_devices_of_their_node_in_turn) {
    const char *kind = properties_of(device).kind == FERRY_DEVICE_GPU ? "gpu" : "cpu";
    int count = devices_like(device);
    expect_device(world(), kind, kind, world_rank() % count);
    expect_device(MPI_COMM_SELF, kind, kind, 0);
    set_variable("FERRY_DEVICE", kind);
    expect_device(world(), NULL, kind, world_rank() % count);
    pretend_nodes_of(2);
    expect_device(world(), kind, kind, world_rank() % 2 % count);
}

TEST_ON(ON_CPU, a_device_with_a_number_is_taken_as_it_is) {
    expect_device(world(), "cpu:2", "cpu", 2);
    set_variable("FERRY_DEVICE", "cpu:0");
    expect_device(world(), NULL, "cpu", 0);
}

TEST(all_ranks_may_share_the_host) {
    assert_ptr_equal(ferry_mpi_device_find(world(), "host"), ferry_device_find("host"));
}

TEST(a_device_that_one_rank_lacks_fails_all) {
    expect_null(ferry_mpi_device_find(world(), is_last_rank() ? "gpu:99" : "host"),
                FERRY_ERR_NO_DEVICE, "gpu:99");
}
