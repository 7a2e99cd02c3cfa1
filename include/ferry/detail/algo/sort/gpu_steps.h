/* Part of instance.h: how the host shapes the GPU's kernels, and adds them to a call. */

enum { FERRY_DETAIL_MY(short_keys) = ferry_detail_radix * FERRY_DETAIL_RADIX_SHORT_ROWS };

FERRY_DETAIL_GENERATED uint32_t FERRY_DETAIL_MY(rows_within)(size_t threads, size_t rows,
                                                             size_t room) {
    while (rows > FERRY_DETAIL_MY(chunk) && FERRY_DETAIL_MY(shared_bytes)(threads, rows) > room) {
        rows -= FERRY_DETAIL_MY(chunk);
    }
    return (uint32_t)rows;
}

/* Tiles are as large as shared memory allows, if that leaves one for each compute unit. */
FERRY_DETAIL_GENERATED uint32_t FERRY_DETAIL_MY(rows_for)(const ferry_detail_builder *builder,
                                                          size_t n, size_t threads,
                                                          size_t most_rows, size_t room) {
    enum { chunk = FERRY_DETAIL_MY(chunk) };
    size_t size = ferry_detail_divide_up(n, builder->compute_units);
    size = size < FERRY_DETAIL_MY(short_keys) ? FERRY_DETAIL_MY(short_keys) : size;
    size_t rows = ferry_detail_divide_up(size, threads);
    rows = ferry_detail_min_size(ferry_detail_divide_up(rows, chunk) * chunk, most_rows);
    return FERRY_DETAIL_MY(rows_within)(threads, rows, room);
}

/* The keys in which one group looks for runs to finish. */
FERRY_DETAIL_GENERATED uint32_t FERRY_DETAIL_MY(span_for)(const ferry_detail_builder *builder,
                                                          ferry_detail_radix_job job) {
    size_t windows = job.n / job.window_keys / builder->compute_units / 8 + 1;
    windows = ferry_detail_min_size(windows, FERRY_DETAIL_RADIX_SPAN_WINDOWS);
    return (uint32_t)windows * job.window_keys - job.window_keys / 4;
}

/* Lets the device choose to finish runs, if the job has an output of keys to do that in. */
FERRY_DETAIL_GENERATED void FERRY_DETAIL_MY(allow_finish)(ferry_detail_builder *builder,
                                                          ferry_detail_radix_job *job) {
    if (job->keys_out == NULL || job->widens ||
        ferry_detail_radix_digits(*job) <= ferry_detail_radix_least_low_digits) {
        return;
    }
    size_t room = FERRY_DETAIL_SHARED_LIMIT(builder, FERRY_DETAIL_MY(finish), SIZE_MAX);
    if (builder->status != FERRY_OK) {
        return;
    }
    size_t keys = (room - FERRY_DETAIL_MY(bucket_bytes)) / FERRY_DETAIL_MY(window_cell_bytes);
    job->window_keys = (uint32_t)ferry_detail_min_size(
        keys / 32 * 32, FERRY_DETAIL_RADIX_WINDOW_KEYS(FERRY_DETAIL_MY(key_size)));
    job->sampled_below = ferry_detail_radix_sampled_below(job->n);
    /* Two ranges in a row of one span are longer than a window. */
    size_t ranges = 2 * (job->n / job->window_keys) +
                    2 * ferry_detail_divide_up(job->n, FERRY_DETAIL_MY(span_for)(builder, *job));
    job->runs = (uintptr_t)ferry_detail_builder_scratch(
        builder, sizeof(ferry_detail_radix_runs) + ranges * sizeof(ferry_detail_radix_range), 1);
}

FERRY_DETAIL_GENERATED void FERRY_DETAIL_MY(add_finish)(ferry_detail_builder *builder,
                                                        ferry_detail_radix_job job) {
    job.tile_keys = FERRY_DETAIL_MY(span_for)(builder, job);
    size_t spans = ferry_detail_divide_up(job.n, job.tile_keys);
    FERRY_DETAIL_ADD_GPU_STEP(builder, FERRY_DETAIL_MY(finish), job, spans,
                              FERRY_DETAIL_MY(bucket_bytes) +
                                  (size_t)job.window_keys * FERRY_DETAIL_MY(window_cell_bytes));

    size_t room = FERRY_DETAIL_SHARED_LIMIT(builder, FERRY_DETAIL_MY(sort_ranges), SIZE_MAX);
    job.rows = FERRY_DETAIL_MY(rows_within)(ferry_detail_radix, FERRY_DETAIL_MY(range_rows), room);
    job.parts = (uint32_t)ferry_detail_min_size(
        spans, (size_t)builder->compute_units *
                   FERRY_DETAIL_RADIX_RANGE_GROUPS(FERRY_DETAIL_MY(key_size),
                                                   FERRY_DETAIL_MY(value_size)));
    FERRY_DETAIL_ADD_GPU_STEP(builder, FERRY_DETAIL_MY(sort_ranges), job, job.parts,
                              FERRY_DETAIL_MY(shared_bytes)(ferry_detail_radix, job.rows));
}

FERRY_DETAIL_GENERATED void FERRY_DETAIL_MY(add_groups)(ferry_detail_builder *builder,
                                                        ferry_detail_radix_job job) {
    if (job.n <= FERRY_DETAIL_MY(short_keys)) {
        size_t chunks =
            ferry_detail_divide_up(job.n, (size_t)ferry_detail_radix * FERRY_DETAIL_MY(chunk));
        job.rows = (uint32_t)chunks * FERRY_DETAIL_MY(chunk);
        FERRY_DETAIL_ADD_GPU_STEP(builder, FERRY_DETAIL_MY(alone), job, 1,
                                  FERRY_DETAIL_MY(shared_bytes)(ferry_detail_radix, job.rows));
        return;
    }
    size_t threads = FERRY_DETAIL_MY(threads), most_rows = FERRY_DETAIL_MY(rows);
    size_t room = FERRY_DETAIL_SHARED_LIMIT(builder, FERRY_DETAIL_MY(pass), SIZE_MAX);
    bool is_small = false;
    if (FERRY_DETAIL_MY(has_small_pass) &&
        FERRY_DETAIL_MY(shared_bytes)(threads, FERRY_DETAIL_MY(chunk)) > room) {
        is_small = true;
        threads = ferry_detail_radix;
        most_rows = FERRY_DETAIL_MY(small_rows);
        room = FERRY_DETAIL_SHARED_LIMIT(builder, FERRY_DETAIL_MY(small_pass), SIZE_MAX);
    }
    job.rows = FERRY_DETAIL_MY(rows_for)(builder, job.n, threads, most_rows, room);
    size_t size = job.rows * threads;
    job.tile_keys = (uint32_t)size;
    size_t shared_bytes = FERRY_DETAIL_MY(shared_bytes)(threads, job.rows);
    size_t tiles = ferry_detail_divide_up(job.n, size);
    uint32_t passes = ferry_detail_radix_prepare(builder, &job, FERRY_DETAIL_MY(key_size),
                                                 FERRY_DETAIL_MY(value_size));
    job.lead = FERRY_DETAIL_RADIX_LEAD_BYTES(builder->architecture, FERRY_DETAIL_MY(value_size)) /
               FERRY_DETAIL_MY(key_size);
    size_t stretch_tiles = FERRY_DETAIL_RADIX_STRETCH / size;
    size_t stretches = ferry_detail_divide_up(tiles, stretch_tiles);
    size_t table_bytes = sizeof(uint64_t) * FERRY_DETAIL_MY(key_size) * ferry_detail_radix;
    ferry_detail_workspace workspace = ferry_detail_builder_workspace(builder);
    job.ticket = (uintptr_t)workspace.tickets;
    job.totals = (uintptr_t)workspace.totals;
    job.varying = (uintptr_t)workspace.memory;
    job.states = (uintptr_t)ferry_detail_builder_scratch(builder, tiles * ferry_detail_radix,
                                                         sizeof(uint32_t));
    job.counts = (uintptr_t)ferry_detail_builder_scratch(builder, stretches + 1, table_bytes);
    if (FERRY_DETAIL_MY(finishes_runs)) {
        FERRY_DETAIL_MY(allow_finish)(builder, &job);
    }

    /* A group for each stretch, at least, keeps its counters within 32 bits. */
    job.parts = (uint32_t)ferry_detail_min_size(
        ferry_detail_divide_up(job.n, FERRY_DETAIL_MY(digit_histogram_tile)),
        (size_t)builder->compute_units * FERRY_DETAIL_RADIX_DIGIT_HISTOGRAM_GROUPS_PER_UNIT +
            stretches - 1);
    FERRY_DETAIL_ADD_GPU_STEP(builder, FERRY_DETAIL_MY(digit_histogram), job, job.parts, 0);
    for (job.pass = 0; job.pass < passes; job.pass++) {
        for (job.stretch = 0; job.stretch < stretches; job.stretch++) {
            job.first_tile = job.stretch * stretch_tiles;
            job.parts = (uint32_t)ferry_detail_min_size(stretch_tiles, tiles - job.first_tile);
            if (FERRY_DETAIL_MY(has_small_pass) && is_small) {
                FERRY_DETAIL_ADD_GPU_STEP(builder, FERRY_DETAIL_MY(small_pass), job, job.parts,
                                          shared_bytes);
            } else {
                FERRY_DETAIL_ADD_GPU_STEP(builder, FERRY_DETAIL_MY(pass), job, job.parts,
                                          shared_bytes);
            }
        }
    }
    if (FERRY_DETAIL_MY(finishes_runs) && job.runs != 0) {
        FERRY_DETAIL_MY(add_finish)(builder, job);
    }
}
