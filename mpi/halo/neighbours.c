/* Finds a rank's neighbours, and checks that they fit it.
 *
 * Each rank gets a rank_info from every other. Asking only its neighbours would hang if they did
 * not name it in turn. */
#include "combine.h"
#include "halo/plan.h"

#include <stdlib.h>
#include <string.h>

typedef struct rank_info {
    ferry_halo_block block;
    size_t field_count;
    uint64_t sizes_hash;
    int faces[ferry_halo_faces];
    int node;
    int corners;
} rank_info;

static uint64_t hash_sizes(const ferry_halo *halo) {
    uint64_t hash = 0;
    for (size_t i = 0; i < halo->field_count; i++) {
        hash = (hash + halo->elem_sizes[i]) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 29;
    }
    return hash;
}

static ferry_status read_topology(int faces[ferry_halo_faces], const char *call, MPI_Comm comm) {
    int topology = MPI_UNDEFINED;
    int dims = 0;
    (void)MPI_Topo_test(comm, &topology);
    if (topology != MPI_CART) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "comm is not Cartesian; use MPI_Cart_create(), or options.neighbours");
    }
    (void)MPI_Cartdim_get(comm, &dims);
    if (dims > 3) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "comm has %d dimensions; keep at most 3 with MPI_Cart_sub()", dims);
    }
    ferry_status status = FERRY_OK;
    for (int face = 0; face < ferry_halo_faces && status == FERRY_OK; face += 2) {
        faces[face] = faces[face + 1] = MPI_PROC_NULL;
        if (face / 2 < dims) {
            status = ferry_mpi_call(call, MPI_Cart_shift, comm, face / 2, 1, &faces[face],
                                    &faces[face + 1]);
        }
    }
    return status;
}

static ferry_status write_info(rank_info *own, const char *call, const ferry_halo *halo, int ranks,
                               const ferry_halo_options *options) {
    own->block = halo->block;
    own->field_count = halo->field_count;
    own->sizes_hash = hash_sizes(halo);
    own->corners = options->corners;
    if (options->neighbours != NULL) {
        memcpy(own->faces, options->neighbours, sizeof own->faces);
    } else if (read_topology(own->faces, call, halo->comm) != FERRY_OK) {
        return ferry_failed_status();
    }
    for (int face = 0; face < ferry_halo_faces; face++) {
        int dim = face / 2;
        int *rank = &own->faces[face];
        if (*rank != MPI_PROC_NULL && (*rank < 0 || *rank >= ranks)) {
            return ferry_fail(FERRY_ERR_ARGUMENT, call,
                              "options.neighbours[%d] is %d; use a rank below %d, or MPI_PROC_NULL",
                              face, *rank, ranks);
        }
        *rank = own->block.depth[dim] > 0 ? *rank : MPI_PROC_NULL;
        if (*rank != MPI_PROC_NULL && own->block.depth[dim] > own->block.interior.size[dim]) {
            return ferry_fail(FERRY_ERR_ARGUMENT, call,
                              "block.depth[%d] is %zu, but the interior is only %zu thick; use a "
                              "smaller depth, or fewer ranks in that dimension",
                              dim, own->block.depth[dim], own->block.interior.size[dim]);
        }
    }
    return FERRY_OK;
}

static ferry_status check_alike(const char *call, const rank_info *infos, int rank) {
    const rank_info *own = &infos[rank];
    for (int dim = 0; dim < 3; dim++) {
        if (own->block.depth[dim] != infos->block.depth[dim]) {
            return ferry_fail(
                FERRY_ERR_ARGUMENT, call,
                "block.depth[%d] is %zu, but %zu on rank 0; use the same on all ranks", dim,
                own->block.depth[dim], infos->block.depth[dim]);
        }
    }
    if (own->field_count != infos->field_count) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "field_count is %zu, but %zu on rank 0; use the same on all ranks",
                          own->field_count, infos->field_count);
    }
    if (own->sizes_hash != infos->sizes_hash || own->corners != infos->corners) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "%s differs from that of rank 0; use the same on all ranks",
                          own->corners != infos->corners ? "options.corners" : "elem_sizes");
    }
    return FERRY_OK;
}

static ferry_status check_face(const char *call, const rank_info *infos, int rank, int face) {
    int other = infos[rank].faces[face];
    if (other == MPI_PROC_NULL) {
        return FERRY_OK;
    }
    if (infos[other].faces[face ^ 1] != rank) {
        return ferry_fail(
            FERRY_ERR_ARGUMENT, call,
            "options.neighbours[%d] is %d, whose neighbours[%d] is not %d; neighbours "
            "must name each other",
            face, other, face ^ 1, rank);
    }
    const size_t *own = infos[rank].block.interior.size;
    const size_t *its = infos[other].block.interior.size;
    for (int dim = 0; dim < 3; dim++) {
        if (dim != face / 2 && own[dim] != its[dim]) {
            return ferry_fail(
                FERRY_ERR_ARGUMENT, call,
                "block.interior.size[%d] is %zu, but %zu on rank %d, the neighbour in "
                "dimension %d; give the two faces the same size",
                dim, own[dim], its[dim], other, face / 2);
        }
    }
    return FERRY_OK;
}

/* Goes through faces, taking the dimensions in the given order. */
static int walk(const rank_info *infos, int rank, int direction, const int order[3]) {
    for (int i = 0; i < 3 && rank != MPI_PROC_NULL; i++) {
        int step = ferry_halo_step(direction, order[i]);
        rank = step != 0 ? infos[rank].faces[(2 * order[i]) + (step > 0)] : rank;
    }
    return rank;
}

/* A grid may have holes, so that only some of the ways to a corner lead there. */
static ferry_status find_neighbour(int *found, const char *call, const rank_info *infos, int rank,
                                   int direction) {
    static const int orders[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                    {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    int x = ferry_halo_step(direction, 0);
    int y = ferry_halo_step(direction, 1);
    int z = ferry_halo_step(direction, 2);
    int steps = abs(x) + abs(y) + abs(z);
    *found = MPI_PROC_NULL;
    if (steps == 0 || (steps > 1 && !infos[rank].corners)) {
        return FERRY_OK;
    }
    for (size_t i = 0; i < sizeof orders / sizeof *orders; i++) {
        int reached = walk(infos, rank, direction, orders[i]);
        if (reached != MPI_PROC_NULL && *found != MPI_PROC_NULL && reached != *found) {
            return ferry_fail(FERRY_ERR_ARGUMENT, call,
                              "ranks %d and %d both lie in the direction (%d, %d, %d); make "
                              "options.neighbours a grid, or turn options.corners off",
                              *found, reached, x, y, z);
        }
        *found = reached != MPI_PROC_NULL ? reached : *found;
    }
    return FERRY_OK;
}

/* The lowest neighbour above `rank`, other than this one itself; or INT_MAX. */
static int next_neighbour(const ferry_halo *halo, int rank) {
    int next = INT_MAX;
    for (int direction = 0; direction < ferry_halo_directions; direction++) {
        int each = halo->neighbours[direction];
        if (each != MPI_PROC_NULL && each != halo->rank && each > rank && each < next) {
            next = each;
        }
    }
    return next;
}

static void make_links(ferry_halo *halo, const rank_info *infos) {
    for (int rank = next_neighbour(halo, -1); rank != INT_MAX; rank = next_neighbour(halo, rank)) {
        ferry_halo_link *link = &halo->links[halo->link_count++];
        link->rank = rank;
        link->on_node = infos[rank].node == infos[halo->rank].node;
        for (int direction = 0; direction < ferry_halo_directions; direction++) {
            if (halo->neighbours[direction] == rank) {
                halo->towards[direction] = link;
            }
        }
    }
}

static ferry_status read_infos(ferry_halo *halo, const char *call, const rank_info *infos) {
    /* A rank with another depth would also seem not to name its neighbours. */
    ferry_status status = ferry_mpi_agree(call, halo->comm, check_alike(call, infos, halo->rank));
    if (status != FERRY_OK) {
        return status;
    }
    for (int face = 0; face < ferry_halo_faces && status == FERRY_OK; face++) {
        status = check_face(call, infos, halo->rank, face);
    }
    for (int direction = 0; direction < ferry_halo_directions && status == FERRY_OK; direction++) {
        status = find_neighbour(&halo->neighbours[direction], call, infos, halo->rank, direction);
    }
    if (status == FERRY_OK) {
        make_links(halo, infos);
        status = ferry_halo_measure_links(halo, call);
    }
    return ferry_mpi_agree(call, halo->comm, status);
}

ferry_status ferry_halo_find_neighbours(ferry_halo *halo, const char *call,
                                        const ferry_halo_options *options) {
    ferry_mpi_seat seat;
    if (ferry_mpi_find_seat(&seat, call, halo->comm) != FERRY_OK) {
        return ferry_failed_status();
    }
    int ranks = 0;
    (void)MPI_Comm_size(halo->comm, &ranks);
    rank_info own = {.node = seat.node};
    rank_info *infos = calloc((size_t)ranks, sizeof *infos);
    ferry_status status =
        ferry_mpi_agree(call, halo->comm,
                        infos != NULL ? write_info(&own, call, halo, ranks, options)
                                      : ferry_fail_host_memory(call));
    if (status == FERRY_OK) {
        status = ferry_mpi_call(call, MPI_Allgather, &own, sizeof own, MPI_BYTE, infos, sizeof own,
                                MPI_BYTE, halo->comm);
    }
    if (status == FERRY_OK && infos != NULL) {
        status = read_infos(halo, call, infos);
    }
    free(infos);
    return status;
}
