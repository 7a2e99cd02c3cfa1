/* What a pool costs once its reservations are in very many pieces. */
#include "../exhaustion/resources.h"
#include "support/test.h"

static atomic_size_t changes;

void *counted_split(void *block, size_t span) __asm__("__wrap_ferry_block_split");
void *split(void *block, size_t span) __asm__("__real_ferry_block_split");
void counted_join(void *kept, void *neighbour) __asm__("__wrap_ferry_block_join");
void join(void *kept, void *neighbour) __asm__("__real_ferry_block_join");

void *counted_split(void *block, size_t span) {
    changes++;
    return split(block, span);
}

void counted_join(void *kept, void *neighbour) {
    changes++;
    join(kept, neighbour);
}

static void empty_pool(ferry_queue *queue) {
    expect_ok(ferry_queue_wait(queue));
    expect_ok(ferry_pool_trim(ferry_device_pool(ferry_queue_device(queue)), 0));
}

/* Each round frees half of the blocks, and asks for larger ones than it has freed. */
TEST_ON(ON_HOST, splits_joins_and_records_are_in_proportion_to_the_blocks) {
    enum { ROUNDS = 4, RECORDS_EACH = 4, FOR_THE_QUEUE = 100 };
    for (size_t count = 4000; count <= 40000; count *= 10) {
        test_case("%zu blocks", count);
        void **blocks = (void **)host_zeros(count * sizeof *blocks);
        empty_pool(queue);
        const long at_rest = resources_held();
        size_t allocations = changes = 0;
        for (size_t round = 1; round <= ROUNDS; round++) {
            for (size_t i = 0; i < count; i++) {
                if (random_bits() % 2 == 0) {
                    expect_ok(ferry_free(queue, blocks[i]));
                    blocks[i] = NULL;
                }
            }
            for (size_t i = 0; i < count; i++) {
                if (blocks[i] == NULL) {
                    blocks[i] = expect_made(ferry_alloc(queue, round * 512 + i % 512, 1));
                    allocations++;
                }
            }
            assert_true(resources_held() <= at_rest + (long)(RECORDS_EACH * count));
        }
        assert_in_range(changes, count / 2, 2 * allocations);
        for (size_t i = 0; i < count; i++) {
            expect_ok(ferry_free(queue, blocks[i]));
        }
        empty_pool(queue);
        assert_true(resources_fall_to(at_rest + FOR_THE_QUEUE));
    }
}
