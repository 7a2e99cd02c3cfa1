/* Plans that cannot be made. One rank is at fault, and all must hear of it. */
#include "grid.h"

typedef struct arguments {
    ferry_queue *queue;
    MPI_Comm comm;
    ferry_halo_block block;
    const size_t *elem_sizes;
    size_t field_count;
    ferry_halo_options options;
} arguments;

static ferry_halo *create(const arguments *good, const arguments *on_last_rank) {
    const arguments *own = is_last_rank() ? on_last_rank : good;
    return ferry_halo_create_ex(own->queue, own->comm, own->block, own->elem_sizes,
                                own->field_count, own->options);
}

static arguments good_arguments(ferry_queue *queue) {
    static const size_t sizes[] = {8, 4};
    grid on = ring();
    return (arguments){queue, on.comm, on.block, sizes, 2, {0}};
}

#define expect_refused(good, member, value, status, ...)                                           \
    do {                                                                                           \
        arguments bad = (good);                                                                    \
        bad.member = value;                                                                        \
        expect_null(create(&(good), &bad), status, "ferry_halo_create_ex", __VA_ARGS__);           \
    } while (0)

TEST_ON(ON_HOST, bad_arguments_on_one_rank_fail_all) {
    const arguments good = good_arguments(queue);
    expect_refused(good, queue, NULL, FERRY_ERR_ARGUMENT, "queue is NULL",
                   is_last_rank() ? "" : "failed in");
    expect_refused(good, elem_sizes, NULL, FERRY_ERR_ARGUMENT, "elem_sizes is NULL");
    expect_refused(good, field_count, SIZE_MAX, FERRY_ERR_LIMIT, "field_count", "negative");
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange)
    expect_refused(good, options.route, FERRY_HALO_DEVICE + 1, FERRY_ERR_ARGUMENT, "route is 4");
    expect_refused(good, block.interior.size[0], 0, FERRY_ERR_ARGUMENT, "depth[0] is 1", "0 thick");
    expect_refused(good, block.depth[0], 99, FERRY_ERR_ARGUMENT, "depth[0] is 99", "thick");
    expect_refused(good, options.neighbours, ((int[]){0, 77, 0, 0, 0, 0}), FERRY_ERR_ARGUMENT,
                   "neighbours[1] is 77");
    expect_ok(ferry_halo_destroy(queue, expect_made(create(&good, &good))));
}

TEST_ON(ON_HOST, ranks_that_disagree_fail_together) {
    needs_ranks(2);
    const arguments good = good_arguments(queue);
    expect_refused(good, block.interior.size[2], 7, FERRY_ERR_ARGUMENT, "size[2]", "7",
                   "same size");
    expect_refused(good, block.depth[0], 2, FERRY_ERR_ARGUMENT, "depth[0] is 2, but 1 on rank 0");
    expect_refused(good, block.depth[0], 0, FERRY_ERR_ARGUMENT, "depth[0] is 0, but 1 on rank 0");
    expect_refused(good, field_count, 1, FERRY_ERR_ARGUMENT, "field_count is 1, but 2");
    expect_refused(good, elem_sizes, ((size_t[]){4, 8}), FERRY_ERR_ARGUMENT, "elem_sizes differs");
    expect_refused(good, options.corners, true, FERRY_ERR_ARGUMENT, "corners differs");
    const int none = MPI_PROC_NULL;
    expect_refused(good, options.neighbours, ((int[]){none, none, none, none, none, none}),
                   FERRY_ERR_ARGUMENT, "must name each other");
}

TEST_ON(ON_HOST, faces_that_swap_their_sides_are_refused) {
    needs_ranks(2);
    const arguments good = good_arguments(queue);
    expect_refused(good, block.interior, ferry_extent_3d(4, 2, 3), FERRY_ERR_ARGUMENT, "same size");
}

TEST_ON(ON_HOST, a_corner_with_two_owners_is_refused) {
    needs_ranks(3);
    /* Dimension 0 swaps ranks 0 and 1, and dimension 1 swaps ranks 1 and 2. */
    static const int partners[][2] = {{1, 0}, {0, 2}, {2, 1}};
    int rank = world_rank();
    int x = rank < 3 ? partners[rank][0] : rank;
    int y = rank < 3 ? partners[rank][1] : rank;
    const ferry_halo_options options = {(int[]){x, x, y, y, rank, rank}, true, FERRY_HALO_AUTO};
    const ferry_halo_block block = {ferry_extent_2d(2, 2), {1, 1}};
    expect_null(ferry_halo_create_ex(queue, world(), block, NULL, 0, options), FERRY_ERR_ARGUMENT,
                "both lie in the direction");
}

TEST_ON(ON_HOST, a_message_beyond_mpis_count_is_refused) {
    needs_ranks(2);
    static const size_t sides[] = {1 << 14, (size_t)1 << 32, SIZE_MAX};
    arguments all = good_arguments(queue);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        all.block.interior = ferry_extent_3d(4, sides[i], sides[i]);
        expect_null(create(&all, &all), FERRY_ERR_LIMIT, "2 GiB");
    }
}

TEST_ON(ON_HOST, a_rank_without_memory_fails_all) {
    needs_ranks(2);
    arguments all = good_arguments(queue);
    all.options.route = FERRY_HALO_DEVICE;
    ferry_pool *pool = ferry_device_pool(device);
    expect_ok(ferry_pool_set_budget(pool, is_last_rank() ? 1 : SIZE_MAX));
    expect_null(create(&all, &all), FERRY_ERR_NO_MEMORY, "ferry_halo_create_ex");
    expect_ok(ferry_pool_set_budget(pool, SIZE_MAX));
}

TEST_ON(ON_HOST, unfit_communicators_are_refused) {
    arguments all = good_arguments(queue);
    all.comm = world();
    expect_null(create(&all, &all), FERRY_ERR_ARGUMENT, "not Cartesian");
    all.comm = MPI_COMM_NULL;
    expect_null(create(&all, &all), FERRY_ERR_ARGUMENT, "MPI_COMM_NULL");
    MPI_Cart_create(world(), 4, (int[]){world_size(), 1, 1, 1}, (int[4]){0}, 0, &all.comm);
    expect_null(create(&all, &all), FERRY_ERR_ARGUMENT, "4 dimensions");
    MPI_Comm_free(&all.comm);

    needs_ranks(2);
    MPI_Comm half;
    MPI_Comm_split(world(), world_rank() % 2, 0, &half);
    MPI_Intercomm_create(half, 0, world(), 1 - (world_rank() % 2), 0, &all.comm);
    expect_null(create(&all, &all), FERRY_ERR_ARGUMENT, "intercommunicator");
    MPI_Comm_free(&all.comm);
    MPI_Comm_free(&half);
}

static ferry_status find_a_device(void *unused) {
    (void)unused;
    return status_of_pointer(ferry_mpi_device_find(MPI_COMM_WORLD, NULL));
}

TEST_ON(ON_HOST, a_host_function_makes_no_mpi_call) {
    (void)world();
    expect_ok(ferry_enqueue(queue, find_a_device, NULL, 0));
    expect_error(ferry_queue_wait(queue), FERRY_ERR_ARGUMENT, "host function");
}
