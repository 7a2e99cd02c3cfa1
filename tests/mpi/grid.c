#include "grid.h"

static void free_comm(void *comm) {
    MPI_Comm_free(comm);
}

grid grid_start(grid shape) {
    MPI_Comm *comm = host_zeros(sizeof *comm);
    MPI_Cart_create(world(), shape.dims, shape.ranks, shape.periodic, 0, comm);
    after_test(free_comm, comm);
    shape.comm = *comm;
    MPI_Cart_coords(shape.comm, world_rank(), shape.dims, shape.coordinates);
    for (int dim = 0; dim < 3; dim++) {
        if (dim >= shape.dims) {
            shape.ranks[dim] = 1;
            shape.periodic[dim] = false;
        }
        shape.block.interior.size[dim] = shape.least[dim] + (size_t)shape.coordinates[dim];
        shape.block.depth[dim] = shape.depth[dim];
    }
    return shape;
}

grid ring(void) {
    return grid_start((grid){.dims = 1,
                             .ranks = {world_size()},
                             .periodic = {true},
                             .least = {4, 3, 2},
                             .depth = {1, 1, 1}});
}

static long start_of(const grid *on, int dim, int coordinate) {
    return (coordinate * (long)on->least[dim]) + (coordinate * (coordinate - 1) / 2);
}

typedef enum role { IN_INTERIOR, IN_HALO, NEVER_WRITTEN } role;

/* `local` counts from the first element of the interior. */
static role find_global(uint64_t *place, const grid *on, const long local[3]) {
    int owner[3];
    int steps = 0;
    *place = 0;
    for (int dim = 0; dim < 3; dim++) {
        long size = (long)on->block.interior.size[dim];
        long depth = (long)on->depth[dim];
        long total = start_of(on, dim, on->ranks[dim]);
        long global = start_of(on, dim, on->coordinates[dim]) + local[dim];
        int step = (local[dim] >= size) - (local[dim] < 0);
        if (local[dim] < -depth || local[dim] >= size + depth ||
            (!on->periodic[dim] && (global < 0 || global >= total))) {
            return NEVER_WRITTEN;
        }
        steps += step != 0;
        owner[dim] = on->coordinates[dim] + step;
        *place = (*place << 16) + (uint64_t)((global + total) % total);
    }
    if (steps == 0) {
        return IN_INTERIOR;
    }
    int rank = 0;
    MPI_Cart_rank(on->comm, owner, &rank);
    bool apart = on->absent & ((1U << rank) | (1U << world_rank()));
    return apart || (steps > 1 && !on->corners) ? NEVER_WRITTEN : IN_HALO;
}

static unsigned char byte_of(uint64_t place, unsigned series, size_t index) {
    uint64_t bits = (((place << 8) + series) << 8) + index + 1;
    for (int round = 0; round < 2; round++) {
        bits = (bits ^ (bits >> 31)) * 0x9E3779B97F4A7C15U;
    }
    return (unsigned char)(bits >> 56);
}

field make_field(ferry_queue *queue, const grid *on, size_t elem_size, unsigned series) {
    size_t margin[3];
    ferry_extent whole;
    for (int dim = 0; dim < 3; dim++) {
        margin[dim] = on->depth[dim] + on->padding;
        whole.size[dim] = on->block.interior.size[dim] + (2 * margin[dim]);
    }
    size_t count = whole.size[0] * whole.size[1] * whole.size[2];
    unsigned char *before = host_zeros(count * elem_size);
    unsigned char *after = host_zeros(count * elem_size);
    for (size_t i = 0; i < count; i++) {
        const long local[] = {(long)(i % whole.size[0] - margin[0]),
                              (long)(i / whole.size[0] % whole.size[1] - margin[1]),
                              (long)(i / whole.size[0] / whole.size[1] - margin[2])};
        uint64_t place = 0;
        role kind = find_global(&place, on, local);
        for (size_t byte = 0; byte < elem_size; byte++) {
            unsigned char value = byte_of(place, series, byte);
            unsigned char blank = (unsigned char)(0xA0 + world_rank());
            before[(i * elem_size) + byte] = kind == IN_INTERIOR ? value : blank;
            after[(i * elem_size) + byte] = kind != NEVER_WRITTEN ? value : blank;
        }
    }
    ferry_pitched array = ferry_pitched_packed(upload(queue, before, count * elem_size), whole);
    return (field){ferry_pitched_at(array, margin[0], margin[1], margin[2]), count * elem_size,
                   before, after};
}

ferry_halo *plan_doubles(ferry_queue *queue, const grid *on, ferry_halo_route route) {
    return expect_made(
        ferry_halo_create_ex(queue, on->comm, on->block, (size_t[]){sizeof(double)}, 1,
                             (ferry_halo_options){.corners = on->corners, .route = route}));
}

ferry_halo_route last_route(ferry_queue *queue) {
    if (properties_of(ferry_queue_device(queue)).kind != FERRY_DEVICE_GPU) {
        return FERRY_HALO_DEVICE;
    }
    const grid on = ring();
    ferry_halo *halo = plan_doubles(queue, &on, FERRY_HALO_AUTO);
    const bool is_gpu_aware = ferry_halo_get_route(halo) == FERRY_HALO_DEVICE;
    expect_ok(ferry_halo_destroy(queue, halo));
    return is_gpu_aware ? FERRY_HALO_DEVICE : FERRY_HALO_SHARED;
}
