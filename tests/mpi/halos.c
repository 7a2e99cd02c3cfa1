/* What an exchange writes, on every shape of grid. Whole arrays are compared, padding included. */
#include "grid.h"

static const size_t elem_sizes[] = {8, 1, 12, 4};

/* Three rounds on other arrays each, with no wait between them. */
static void expect_right_halos(ferry_queue *queue, const grid *on, MPI_Comm comm, size_t count,
                               ferry_halo_options options) {
    enum { rounds = 3 };
    field fields[rounds][COUNT_OF(elem_sizes)];
    ferry_pitched arrays[rounds][COUNT_OF(elem_sizes)];
    for (size_t i = 0; i < rounds * count; i++) {
        fields[i / count][i % count] = make_field(queue, on, elem_sizes[i % count], (unsigned)i);
        arrays[i / count][i % count] = fields[i / count][i % count].array;
    }
    options.corners = on->corners;
    ferry_halo *halo =
        expect_made(ferry_halo_create_ex(queue, comm, on->block, elem_sizes, count, options));
    for (size_t round = 0; round < rounds; round++) {
        expect_ok(ferry_halo_exchange(queue, halo, arrays[round], count));
    }
    for (size_t i = 0; i < rounds * count; i++) {
        expect_exchanged(queue, fields[i / count][i % count]);
    }
    expect_ok(ferry_halo_destroy(queue, halo));
}

/* All ranks draw the same numbers. */
static grid random_grid(void) {
    grid shape = {.dims = 1 + (int)(random_bits() % 3), .ranks = {1, 1, 1}};
    for (int left = world_size(), factor = 2; left > 1; factor++) {
        for (; left % factor == 0; left /= factor) {
            shape.ranks[random_bits() % (unsigned)shape.dims] *= factor;
        }
    }
    for (int dim = 0; dim < 3; dim++) {
        shape.periodic[dim] = random_bits() % 3 != 0;
        shape.least[dim] = 1 + (random_bits() % 5);
        shape.depth[dim] = random_bits() % 6 == 0 ? 0 : 1 + (random_bits() % shape.least[dim]);
    }
    shape.padding = random_bits() % 2;
    shape.corners = random_bits() % 2;
    return grid_start(shape);
}

DEVICE_TEST(halos_are_right_on_random_grids) {
    const ferry_halo_route last = last_route(queue);
    for (unsigned trial = 0; trial < 24; trial++) {
        test_case("trial %u", trial);
        grid on = random_grid();
        expect_right_halos(queue, &on, on.comm, 1 + (random_bits() % COUNT_OF(elem_sizes)),
                           (ferry_halo_options){.route = 1 + (trial % last)});
    }
}

static grid torus(size_t side, size_t depth) {
    grid shape = {.dims = 3,
                  .periodic = {true, true, true},
                  .least = {side, side, side},
                  .depth = {depth, depth, depth},
                  .corners = true};
    MPI_Dims_create(world_size(), 3, shape.ranks);
    return grid_start(shape);
}

DEVICE_TEST(a_halo_may_be_as_deep_as_the_block) {
    grid on = torus(3, 3);
    expect_right_halos(queue, &on, on.comm, 4, (ferry_halo_options){0});
}

/* On four ranks, those of dimension 1 are short. */
DEVICE_TEST(messages_may_be_long) {
    const ferry_halo_route last = last_route(queue);
    grid shape = {.dims = 2, .periodic = {true, true}, .least = {2, 130, 130}, .depth = {2, 1}};
    MPI_Dims_create(world_size(), 2, shape.ranks);
    grid on = grid_start(shape);
    for (ferry_halo_route route = FERRY_HALO_PINNED; route <= last; route++) {
        expect_right_halos(queue, &on, on.comm, 1, (ferry_halo_options){.route = route});
    }
}

DEVICE_TEST(some_neighbours_may_be_on_other_nodes) {
    needs_ranks(3);
    pretend_nodes_of(2);
    grid on = torus(4, 2);
    expect_right_halos(queue, &on, on.comm, 2, (ferry_halo_options){0});
}

DEVICE_TEST(ranks_may_take_different_routes) {
    const ferry_halo_route last = last_route(queue);
    grid on = torus(4, 1);
    for (unsigned shift = 0; shift < last; shift++) {
        unsigned route = 1 + (((unsigned)world_rank() + shift) % last);
        expect_right_halos(queue, &on, on.comm, 2, (ferry_halo_options){.route = route});
    }
}

static void list_neighbours(int neighbours[6], const grid *on) {
    for (int face = 0; face < 6; face++) {
        int pair[] = {MPI_PROC_NULL, MPI_PROC_NULL};
        if (face / 2 < on->dims) {
            MPI_Cart_shift(on->comm, face / 2, 1, &pair[0], &pair[1]);
        }
        int rank = pair[face % 2];
        bool apart = rank == MPI_PROC_NULL || (on->absent & ((1U << rank) | (1U << world_rank())));
        neighbours[face] = apart ? MPI_PROC_NULL : rank;
    }
}

DEVICE_TEST(neighbours_may_be_listed) {
    grid on = torus(4, 2);
    int neighbours[6];
    list_neighbours(neighbours, &on);
    expect_right_halos(queue, &on, world(), 2, (ferry_halo_options){.neighbours = neighbours});
}

DEVICE_TEST(corners_are_found_round_a_hole) {
    if (world_size() != 4) {
        skip();
    }
    for (unsigned hole = 0; hole < 4; hole++) {
        grid on = grid_start((grid){.dims = 2,
                                    .ranks = {2, 2},
                                    .least = {3, 4, 1},
                                    .depth = {2, 1},
                                    .corners = true,
                                    .absent = 1U << hole});
        int neighbours[6];
        list_neighbours(neighbours, &on);
        expect_right_halos(queue, &on, world(), 1, (ferry_halo_options){.neighbours = neighbours});
    }
}

DEVICE_TEST(zero_sizes_succeed) {
    grid on = ring();
    ferry_halo *halo = expect_made(ferry_halo_create(queue, on.comm, on.block, NULL, 0));
    expect_ok(ferry_halo_exchange(queue, halo, NULL, 0));
    expect_ok(ferry_halo_destroy(queue, halo));

    on.block.interior.size[1] = 0;
    halo = plan_doubles(queue, &on, FERRY_HALO_AUTO);
    expect_ok(ferry_halo_exchange(queue, halo, &(ferry_pitched){0}, 1));
    expect_ok(ferry_halo_destroy(queue, halo));
    expect_ok(ferry_halo_destroy(queue, NULL));
}
