/* Each GPU gets the image for its own architecture, and its kernels stay on the stream. */
#include "watch.h"

#include <stdio.h>

static const unsigned built[] = {TEST_ARCHITECTURES};

CHILD_PROGRAM(launch_on_both_gpus) {
    const char *const names[] = {"gpu:0", "gpu:1"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        ferry_queue *queue = test_queue(ferry_device_find(names[i]), FERRY_QUEUE_STREAM_ENGINE);
        uint32_t *cells = warm_cells(queue);
        watch_driver();
        expect_ok(enqueue_step(queue, cells, CELLS, 7));
        expect_cells(queue, cells, CELLS, 7);
        expect_calls(STANDIN_RUNTIME_LAUNCH, 0);
    }
}

/* The second GPU is the latest of its generation, and so runs the code of an earlier one. */
TEST(every_architecture_of_the_build_and_a_later_model_beside_it) {
    for (size_t i = 0; i < COUNT_OF(built); i++) {
        char first[32];
        char second[32];
        snprintf(first, sizeof first, "STANDIN_ARCHITECTURE_0=%u", built[i]);
        snprintf(second, sizeof second, "STANDIN_ARCHITECTURE_1=%u",
                 (built[(i + 1) % COUNT_OF(built)] / 10 * 10) + 9);
        expect_child_passes(launch_on_both_gpus, first, second);
    }
}
