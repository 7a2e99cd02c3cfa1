/* Blocks of a pool, given straight to an MPI that takes device memory. */
#include "grid.h"

enum { BLOCKS = 12, ROUNDS = 3 };

/* From an eager message to one of a few MiB, which a GPU-aware MPI moves by IPC. */
static size_t length_of(int block, int round) {
    return ((size_t)200 << block) + (size_t)round;
}

static uint32_t *contents_of(int rank, int block, int round) {
    uint32_t *cells = host_zeros(length_of(block, round) * sizeof *cells);
    for (size_t i = 0; i < length_of(block, round); i++) {
        cells[i] = (uint32_t)((((i * BLOCKS) + (size_t)block) * 64) + (size_t)(rank * 4 + round));
    }
    return cells;
}

static void pass_round_the_ring(ferry_queue *queue, int round) {
    const int next = (world_rank() + 1) % world_size();
    const int previous = (world_rank() + world_size() - 1) % world_size();
    uint32_t *sent[BLOCKS], *received[BLOCKS];
    for (int block = 0; block < BLOCKS; block++) {
        const size_t bytes = length_of(block, round) * sizeof(uint32_t);
        sent[block] =
            expect_made(ferry_clone(queue, contents_of(world_rank(), block, round), bytes, 1));
        received[block] = expect_made(ferry_alloc(queue, bytes, 1));
    }
    expect_ok(ferry_queue_wait(queue));
    for (int block = 0; block < BLOCKS; block++) {
        const int length = (int)length_of(block, round);
        assert_int_equal(MPI_Sendrecv(sent[block], length, MPI_UINT32_T, next, 0, received[block],
                                      length, MPI_UINT32_T, previous, 0, world(),
                                      MPI_STATUS_IGNORE),
                         MPI_SUCCESS);
    }
    for (int block = 0; block < BLOCKS; block++) {
        const size_t bytes = length_of(block, round) * sizeof(uint32_t);
        expect_contents(queue, received[block], contents_of(previous, block, round), bytes);
        expect_contents(queue, sent[block], contents_of(world_rank(), block, round), bytes);
        expect_ok(ferry_free(queue, sent[block]));
        expect_ok(ferry_free(queue, received[block]));
    }
    expect_ok(ferry_queue_wait(queue));
}

DEVICE_TEST(mpi_moves_the_blocks_of_a_pool) {
    needs_ranks(2);
    if (last_route(queue) != FERRY_HALO_DEVICE) {
        skip();
    }
    for (int round = 0; round < ROUNDS; round++) {
        /* MPI caches what it knows of an address, so the second round has new reservations. */
        if (round < 2) {
            expect_ok(ferry_pool_trim(ferry_device_pool(device), 0));
            expect_ok(ferry_free(queue, expect_made(ferry_alloc(queue, 16 << 20, 1))));
        }
        pass_round_the_ring(queue, round);
    }
}
