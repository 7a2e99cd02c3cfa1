/* With more threads than cores, many leave their totals for others to pass on. */
#include "model.h"

#include <ferry/detail/algo/common/builder.h>
#include <omp.h>
#include <stdio.h>

CHILD_PROGRAM(scans_in_a_crowd) {
    enum { n = 200 * PLAIN_TILE + 3, bytes = n * sizeof(float) };
    ferry_queue *queue = expect_made(ferry_device_queue(ferry_device_find(NULL)));
    const int crowd = omp_get_max_threads();
    assert_true(crowd > omp_get_num_procs());
    float *in = host_zeros(bytes);
    for (size_t i = 0; i < n; i++) {
        in[i] = (float)(random_bits() % 1000) / 7;
    }
    in = upload(queue, in, bytes);
    float *out = device_array(queue, bytes);
    omp_set_num_threads(1);
    expect_ok(ferry_scan_inclusive(queue, out, in, n, FERRY_SUM));
    const float *alone = download(queue, out, bytes);
    omp_set_num_threads(crowd);
    expect_ok(ferry_scan_inclusive(queue, in, in, n, FERRY_SUM));
    expect_contents(queue, in, alone, bytes);
    scan_case keyed = {TOTALS, TYPE(u32), TYPE(u32), TYPE(u32), .n = n / 4, .in_place = true};
    check_scan(queue, in_runs(keyed, 1, 3));
    clean_up();
}

/* It needs a process of its own, since libomp leaks when a team outgrows the size that it was told
 * of at the start. */
TEST_ON(ON_HOST | ON_CPU, a_crowd_of_threads_gives_the_same_bits_as_one) {
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, "crowd", queue);
    expect_ok(ferry_detail_builder_submit(&builder));
    if (builder.on_groups) {
        skip();
    }
    char threads[32];
    (void)snprintf(threads, sizeof threads, "OMP_NUM_THREADS=%d", 2 * omp_get_num_procs() + 8);
    expect_child_passes_on(device, scans_in_a_crowd, threads);
}
