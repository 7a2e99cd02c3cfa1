/* Migration of rows among ranks. */
#include "world.h"

typedef struct triple {
    uint8_t bytes[3];
} triple;

/* The odd sizes leave the later columns of a message misaligned. */
FERRY_SOA(rows, (uint8_t, tag), (uint64_t, id), (triple, odd), (int, rank), (uint16_t, low));

typedef enum pattern { scattered, staying, shifted, to_the_last, dropped, patterns } pattern;

/* Rank 1 has none. */
static size_t length_on(int rank, size_t n) {
    return rank == 1 ? 0 : n + (n / 3 * (size_t)rank);
}

static rows_row row_of(pattern how, int rank, size_t i) {
    uint32_t bits = ferry_random_bits_at((uint64_t)rank, i);
    int size = world_size();
    const int ranks[] = {(int)(bits % ((uint32_t)size + 1)) - 1, rank, (rank + 1) % size, size - 1,
                         -1};
    return (rows_row){(uint8_t)bits,
                      ((uint64_t)rank << 32) + i,
                      {{(uint8_t)(bits >> 8), (uint8_t)(bits >> 16), (uint8_t)(bits >> 24)}},
                      ranks[how],
                      (uint16_t)i};
}

typedef struct job {
    size_t n, count, bytes;
    rows before, after; /* on the host; `after` is for a move in place */
    rows own;
    ferry_column columns[rows_column_count];
} job;

static job make_job(ferry_queue *queue, pattern how, size_t n, memory_kind kind) {
    size_t room = (2 * n * (size_t)world_size()) + 1;
    job j = {.n = length_on(world_rank(), n), .bytes = rows_bytes(room)};
    j.before = rows_at(host_zeros(j.bytes), room);
    j.after = rows_at(host_zeros(j.bytes), room);
    for (size_t i = 0; i < j.n; i++) {
        rows_set(j.before, i, row_of(how, world_rank(), i));
        rows_set(j.after, i, row_of(how, world_rank(), i));
    }
    for (int rank = 0; rank < world_size(); rank++) {
        for (size_t i = 0; i < length_on(rank, n); i++) {
            if (row_of(how, rank, i).rank == world_rank()) {
                rows_set(j.after, j.count++, row_of(how, rank, i));
            }
        }
    }
    j.own = rows_at(place(queue, kind, j.before.memory, j.bytes), room);
    rows_list_columns(j.columns, j.own, j.own);
    return j;
}

static ferry_status migrate(ferry_queue *queue, const job *j, size_t *count, size_t capacity) {
    return ferry_mpi_migrate(queue, world(), count, j->columns, rows_column_count, j->own.rank,
                             j->n, capacity);
}

static void expect_migration(ferry_queue *queue, const job *j) {
    size_t count = SIZE_MAX;
    expect_ok(migrate(queue, j, &count, j->count));
    assert_int_equal(count, j->count);
    expect_contents(queue, j->own.memory, j->after.memory, j->bytes);
}

DEVICE_TEST(rows_arrive_in_place_in_the_order_of_rank_and_position) {
    static const size_t lengths[] = {0, 1, 101, 40001};
    for (size_t i = 0; i < patterns * COUNT_OF(lengths); i++) {
        test_case("pattern %zu, length %zu", i % patterns, lengths[i / patterns]);
        job j = make_job(queue, (pattern)(i % patterns), lengths[i / patterns],
                         i % 3 == 2 ? MEMORY_PINNED : MEMORY_DEVICE);
        expect_migration(queue, &j);
    }
}

DEVICE_TEST(rows_and_their_count_may_go_to_other_device_memory) {
    job j = make_job(queue, scattered, 1000, MEMORY_DEVICE);
    rows out = rows_at(upload(queue, j.before.memory, j.bytes), j.own.count);
    rows_list_columns(j.columns, out, j.own);
    size_t *count = device_zeros(queue, sizeof *count);
    expect_ok(migrate(queue, &j, count, out.count));
    expect_elements(queue, count, size_t, j.count);
    expect_contents(queue, out.memory, j.after.memory, j.bytes);
    expect_contents(queue, j.own.memory, j.before.memory, j.bytes);
}

DEVICE_TEST(no_columns_give_only_the_count) {
    job j = make_job(queue, scattered, 100, MEMORY_DEVICE);
    size_t count = 0;
    expect_ok(ferry_mpi_migrate(queue, world(), &count, NULL, 0, j.own.rank, j.n, SIZE_MAX));
    assert_int_equal(count, j.count);
}

DEVICE_TEST(bad_arguments_on_one_rank_fail_all_and_move_nothing) {
    job j = make_job(queue, scattered, 100, MEMORY_DEVICE);
    bool first = world_rank() == 0;
    size_t count = 7;
    expect_error(migrate(first ? NULL : queue, &j, &count, j.count), FERRY_ERR_ARGUMENT,
                 "ferry_mpi_migrate", "queue is NULL");
    expect_error(migrate(queue, &j, first ? NULL : &count, j.count), FERRY_ERR_ARGUMENT,
                 "count is NULL");
    expect_error(migrate(queue, &j, &count, j.count - is_last_rank()), FERRY_ERR_BOUNDS,
                 "rows would be on rank", "capacity");
    expect_error(migrate(queue, &j, &count, j.own.count + first), FERRY_ERR_BOUNDS,
                 "columns[0].out", "view");

    job bad = j;
    bad.own.rank = first ? NULL : j.own.rank;
    expect_error(migrate(queue, &bad, &count, j.count), FERRY_ERR_ARGUMENT, "ranks is NULL");
    const int strays[] = {-2, world_size(), INT_MIN};
    for (size_t i = 0; i < COUNT_OF(strays); i++) {
        bad.own.rank = upload(queue, j.before.rank, 100 * sizeof(int));
        bad.n = 100;
        expect_ok(ferry_fill_n(queue, bad.own.rank + 42, first ? strays[i] : 0, 1));
        expect_error(migrate(queue, &bad, &count, j.own.count), FERRY_ERR_ARGUMENT, "ranks[42] is");
    }
    bad = j;
    bad.columns[0].out = first ? j.own.tag + 1 : j.own.tag;
    expect_error(migrate(queue, &bad, &count, j.count), FERRY_ERR_OVERLAP, "columns[0]");
    const ferry_column huge = ferry_column_of(NULL, NULL, (size_t)INT_MAX + first);
    expect_error(ferry_mpi_migrate(queue, world(), &count, &huge, 1, NULL, 0, 0), FERRY_ERR_LIMIT,
                 "2 GiB");
    if (first) {
        enqueue_failure(queue, FERRY_ERR_LIMIT);
    }
    expect_error(migrate(queue, &j, &count, j.count), FERRY_ERR_LIMIT, "ferry_mpi_migrate");

    assert_int_equal(count, 7);
    expect_contents(queue, j.own.memory, j.before.memory, j.bytes);
    expect_migration(queue, &j);
}

DEVICE_TEST(ranks_whose_columns_differ_fail_together) {
    needs_ranks(2);
    job j = make_job(queue, scattered, 100, MEMORY_DEVICE);
    size_t count = 0;
    expect_error(ferry_mpi_migrate(queue, world(), &count, j.columns,
                                   (size_t)rows_column_count - is_last_rank(), j.own.rank, j.n,
                                   j.count),
                 FERRY_ERR_ARGUMENT, "differ from those on rank 0");
    job swapped = j;
    swapped.columns[0] = j.columns[is_last_rank()];
    swapped.columns[1] = j.columns[!is_last_rank()];
    expect_error(migrate(queue, &swapped, &count, j.count), FERRY_ERR_ARGUMENT,
                 "differ from those on rank 0");
    expect_contents(queue, j.own.memory, j.before.memory, j.bytes);
}

static ferry_pool_statistics statistics_of(const ferry_pool *pool) {
    ferry_pool_statistics statistics;
    expect_ok(ferry_pool_get_statistics(pool, &statistics));
    return statistics;
}

/* The budget rises until the call succeeds, so that memory runs out at one step after another. */
static void run_short_of(ferry_queue *queue, ferry_pool *pool) {
    job j = make_job(queue, scattered, 20000, MEMORY_DEVICE);
    const ferry_pool_statistics start = statistics_of(pool);
    for (size_t spare = 0;; spare += 1 + (spare / 2) + 4096) {
        test_case("%zu bytes to spare", spare);
        size_t count = 0;
        expect_ok(ferry_pool_trim(pool, 0));
        expect_ok(ferry_pool_set_budget(pool, world_rank() == 0 ? start.live_bytes + spare
                                                                : start.budget));
        ferry_status status = migrate(queue, &j, &count, j.count);
        if (status != FERRY_OK) {
            expect_error(status, FERRY_ERR_NO_MEMORY, "ferry_mpi_migrate");
        }
        expect_ok(ferry_pool_set_budget(pool, start.budget));
        expect_contents(queue, j.own.memory, (status == FERRY_OK ? j.after : j.before).memory,
                        j.bytes);
        if (status == FERRY_OK) {
            assert_true(spare > 0);
            return;
        }
    }
}

DEVICE_TEST(a_rank_with_no_memory_fails_all_and_loses_nothing) {
    run_short_of(queue, ferry_device_pool(device));
    run_short_of(queue, ferry_pinned_pool());
}

DEVICE_TEST(rows_that_stay_take_no_pinned_memory) {
    job j = make_job(queue, staying, 40000, MEMORY_DEVICE);
    size_t count = 0;
    expect_ok(ferry_pool_reset_peak(ferry_pinned_pool()));
    size_t before = statistics_of(ferry_pinned_pool()).peak_bytes;
    expect_ok(migrate(queue, &j, &count, j.count));
    assert_in_range(statistics_of(ferry_pinned_pool()).peak_bytes - before, 0, 40000);
}
