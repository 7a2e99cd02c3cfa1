/* Plays rounds under changing conditions, and checks after each that memory stays flat. */
#include "model.h"
#include "stress/exhaustion/resources.h"
#include "stress/resident.h"

#include <sched.h>

enum { PLAYERS = 4, ROUNDS = 16, QUICK_OPERATIONS = 8000 };

typedef enum casting { ALONE, ON_THREADS, IN_A_TEAM, IN_TASKS } casting;

typedef struct conditions {
    casting casting;
    size_t budget, cache_limit;
} conditions;

static const conditions schedule[] = {{ON_THREADS, FERRY_UNLIMITED, 8 << 20},
                                      {IN_A_TEAM, FERRY_UNLIMITED, 8 << 20},
                                      {ALONE, 48 << 10, 16 << 10},
                                      {IN_TASKS, FERRY_UNLIMITED, 8 << 20},
                                      {ON_THREADS, 192 << 10, FERRY_UNLIMITED},
                                      {ALONE, FERRY_UNLIMITED, 8 << 20},
                                      {ON_THREADS, FERRY_UNLIMITED, 0},
                                      {ON_THREADS, FERRY_UNLIMITED, 8 << 20}};

static size_t number_from(const char *variable, size_t otherwise) {
    const char *text = getenv(variable);
    char *end = NULL;
    size_t number = text ? strtoull(text, &end, 10) : otherwise;
    if (text && (end == text || *end != '\0')) {
        fail_msg("%s is \"%s\". Give a whole number.", variable, text);
    }
    return number;
}

static ferry_pool *pool_at(size_t index) {
    return index < ferry_device_count() ? ferry_device_pool(ferry_device_get(index))
                                        : ferry_pinned_pool();
}

static ferry_pool_statistics figures_at(size_t index) {
    ferry_pool_statistics figures;
    expect_ok(ferry_pool_get_statistics(pool_at(index), &figures));
    return figures;
}

static void restore_limits(void *earlier) {
    const ferry_pool_statistics *figures = earlier;
    for (size_t index = 0; index <= ferry_device_count(); index++) {
        expect_ok(ferry_pool_set_budget(pool_at(index), figures[index].budget));
        expect_ok(ferry_pool_set_cache_limit(pool_at(index), figures[index].cache_limit));
    }
}

/* A queue keeps a workspace from its first algorithm on, and that is not to be taken for a leak. */
static void equip(ferry_queue *queue) {
    uint32_t *cells = expect_made(ferry_alloc(queue, 2, sizeof *cells));
    uint32_t zero = 0;
    expect_ok(ferry_fill(queue, cells, &zero, 2, sizeof zero));
    expect_ok(ferry_reduce(queue, cells + 1, cells, 1, FERRY_SUM));
    expect_ok(ferry_free(queue, cells));
    expect_ok(ferry_queue_wait(queue));
}

/* Half of the queues are on `device`. */
static world *make_world(ferry_device *device) {
    static const char *const others[] = {"host", "cpu:0", "cpu:1"};
    world *made = host_zeros(sizeof *made);
    for (size_t i = 0; i < DEVICE_CHOICES; i++) {
        made->devices[i] =
            i % 2 == 0 ? device : ferry_device_find(others[TEST_HAVE_CPU_DEVICES ? i / 2 : 0]);
    }
    for (size_t i = 0; i < SHARED_QUEUES; i++) {
        made->queues[i] = test_queue(made->devices[i], 0);
        equip(made->queues[i]);
    }
    return made;
}

static void *play_on_thread(void *self) {
    play(self);
    return NULL;
}

static void cast(player *players, casting how) {
    pthread_t threads[PLAYERS];
    if (how == ALONE) {
        play(players);
    } else if (how == ON_THREADS) {
        for (size_t i = 0; i < PLAYERS; i++) {
            threads[i] = start_thread(play_on_thread, &players[i]);
        }
        for (size_t i = 0; i < PLAYERS; i++) {
            join_thread(threads[i]);
        }
    } else {
#pragma omp parallel for num_threads(PLAYERS)
        for (size_t i = 0; i < PLAYERS; i++) {
#pragma omp task if (how == IN_TASKS)
            play(&players[i]);
        }
    }
}

static void play_round(world *in, conditions under, size_t operations, uint64_t seed,
                       const ferry_pool_statistics *at_rest) {
    in->has_budget = under.budget != FERRY_UNLIMITED;
    in->has_one_player = under.casting == ALONE;
    for (size_t index = 0; index <= ferry_device_count(); index++) {
        size_t kept = in->has_budget ? at_rest[index].live_bytes : 0;
        expect_ok(ferry_pool_set_budget(pool_at(index), kept + under.budget));
        expect_ok(ferry_pool_set_cache_limit(pool_at(index), under.cache_limit));
        expect_ok(ferry_pool_reset_peak(pool_at(index)));
    }
    static player players[PLAYERS];
    for (size_t i = 0; i < PLAYERS; i++) {
        players[i] = (player){.world = in,
                              .random = seed * PLAYERS + i,
                              .operations_left = operations / (in->has_one_player ? 1 : PLAYERS)};
    }
    cast(players, under.casting);
    for (size_t i = 0; i < SHARED_QUEUES; i++) {
        expect_ok(ferry_queue_wait(in->queues[i]));
    }
    if (in->failed) {
        fail_msg("%s", in->failure);
    }
    for (size_t index = 0; index <= ferry_device_count(); index++) {
        expect_ok(ferry_pool_trim(pool_at(index), 0));
        ferry_pool_statistics now = figures_at(index);
        assert_int_equal(now.live_blocks, at_rest[index].live_blocks);
        assert_int_equal(now.live_bytes, at_rest[index].live_bytes);
        assert_int_equal(now.requested_bytes, at_rest[index].requested_bytes);
        assert_int_equal(now.cached_bytes, 0);
        assert_true(now.peak_bytes <= now.budget);
    }
}

static void run_model(ferry_device *device, size_t operations, bool shows_progress) {
    /* Room for kernels that are first used late, and for the threads of a busier moment. */
    enum { SPARE_RESOURCES = 40, SPARE_BYTES = 24 << 20 };
    /* A GPU's copies may still add three rings of staging to their first. */
    size_t late_rings = properties_of(device).kind == FERRY_DEVICE_GPU ? 3 * ((size_t)32 << 20) : 0;
    size_t seed = number_from("FERRY_STRESS_SEED", 1);
    world *in = make_world(device);
    ferry_pool_statistics *at_rest = host_zeros((ferry_device_count() + 1) * sizeof *at_rest);
    for (size_t index = 0; index <= ferry_device_count(); index++) {
        at_rest[index] = figures_at(index);
    }
    after_test(restore_limits, at_rest);

    long warm_resources = 0;
    size_t warm_bytes = 0;
    for (size_t round = 0; round < ROUNDS; round++) {
        test_case("seed %zu, round %zu", seed, round);
        double start = seconds_on(CLOCK_MONOTONIC);
        play_round(in, schedule[round % COUNT_OF(schedule)], operations / ROUNDS,
                   seed * ROUNDS + round, at_rest);
        if (shows_progress) {
            print_message("round %2zu: %6.2f s, %zu KiB resident, %ld resources, %zu refusals\n",
                          round, seconds_on(CLOCK_MONOTONIC) - start, resident_bytes() >> 10,
                          resources_held(), (size_t)in->refusals);
        }
        if (round < COUNT_OF(schedule)) {
            warm_resources = resources_held();
            warm_bytes = resident_bytes();
        }
        assert_true(resources_fall_to(warm_resources + SPARE_RESOURCES));
        expect_resident_below(warm_bytes + SPARE_BYTES + late_rings);
    }
}

DEVICE_TEST(random_programs_match_a_serial_model) {
    size_t operations = number_from("FERRY_STRESS_OPERATIONS", QUICK_OPERATIONS);
    run_model(device, operations, operations > QUICK_OPERATIONS);
}

CHILD_PROGRAM(run_a_short_model) {
    run_model(expect_made(ferry_device_find(NULL)), QUICK_OPERATIONS / 8, false);
}

TEST_ON(TEST_HAVE_CPU_DEVICES ? ON_CPU : ON_HOST, they_match_under_openmps_own_settings) {
    static const char *const settings[][2] = {
        {"OMP_NUM_THREADS=1", "LIBOMP_USE_HIDDEN_HELPER_TASK=0"},
        {"OMP_PROC_BIND=close", "OMP_PLACES=threads"},
        {"OMP_NUM_THREADS=5", "OMP_DYNAMIC=true"}};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        test_case("%s %s", settings[i][0], settings[i][1]);
        expect_child_passes_on(device, run_a_short_model, settings[i][0], settings[i][1]);
    }
}

static void restore_affinity(void *cores) {
    assert_int_equal(sched_setaffinity(0, sizeof(cpu_set_t), cores), 0);
}

TEST_ON(TEST_HAVE_CPU_DEVICES ? ON_CPU : ON_HOST, they_match_on_one_core) {
    cpu_set_t *all = host_zeros(sizeof *all);
    assert_int_equal(sched_getaffinity(0, sizeof *all, all), 0);
    after_test(restore_affinity, all);
    cpu_set_t one = {0};
    CPU_SET((size_t)sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    expect_child_passes_on(device, run_a_short_model, "OMP_NUM_THREADS=2");
}
