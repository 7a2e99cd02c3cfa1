/* Where Ferry's threads may run when the program binds its own. */
#include "support/test.h"

#include <dirent.h>
#include <sched.h>
#include <stdio.h>

enum { MOST_THREADS = 64 };

static cpu_set_t cores_of(pid_t thread) {
    cpu_set_t cores;
    assert_int_equal(sched_getaffinity(thread, sizeof cores, &cores), 0);
    return cores;
}

static inline void note_core(ferry_item it, int *cores) {
#if !FERRY_DETAIL_ON_GPU
    cores[ferry_global_id(it, 0)] = sched_getcpu();
#else
    (void)it, (void)cores;
#endif
}
FERRY_KERNEL(note_core, int *);

static bool is_named(const char *thread, const char *expected) {
    char path[300];
    char name[32] = "";
    (void)snprintf(path, sizeof path, "/proc/self/task/%s/comm", thread);
    FILE *file = fopen(path, "re");
    if (file) {
        expect_made(fgets(name, sizeof name, file));
        fclose(file);
    }
    return strncmp(name, expected, strlen(expected)) == 0;
}

/* The fewest cores that a thread of that name may use. */
static int fewest_cores_of(const char *name) {
    int fewest = INT32_MAX;
    DIR *threads = expect_made(opendir("/proc/self/task"));
    for (const struct dirent *entry = readdir(threads); entry; entry = readdir(threads)) {
        if (is_named(entry->d_name, name)) {
            cpu_set_t cores = cores_of((pid_t)strtol(entry->d_name, NULL, 10));
            fewest = CPU_COUNT(&cores) < fewest ? CPU_COUNT(&cores) : fewest;
        }
    }
    closedir(threads);
    return fewest;
}

/* A thread takes its cores once it runs, which a spare one may not have done yet. */
static void expect_all_cores(const char *name, const cpu_set_t *all) {
    for (int look = 0; look < 500 && fewest_cores_of(name) != CPU_COUNT(all); look++) {
        sleep_milliseconds(10);
    }
    assert_int_equal(fewest_cores_of(name), CPU_COUNT(all));
}

static ferry_status launch_from_here(void *cells) {
    return enqueue_step(ferry_device_queue(ferry_device_find(NULL)), cells, 1, 1);
}

/* A host function that launches asks OpenMP for the size of a team, which binds its thread. */
static void use_every_lane(ferry_device *device, int *team_cores) {
    ferry_queue *queue = expect_made(ferry_device_queue(device));
    uint32_t *cell = device_zeros(queue, sizeof *cell);
    close_gate(test_queue(device, 0));
    expect_ok(status_in_host_function(queue, launch_from_here, cell));
    expect_ok(note_core_launch(queue, ferry_range_1d(MOST_THREADS), team_cores));
    expect_cells(queue, cell, 1, 1);
    open_all_gates();
    expect_ok(ferry_device_wait(device));
}

CHILD_PROGRAM(work_with_a_bound_main_thread) {
    cpu_set_t all = cores_of(0);
    atomic_int threads = 0;
#pragma omp parallel
    threads++;
    cpu_set_t own = cores_of(0);
    assert_int_equal(CPU_COUNT(&own), 1);

    static int team_cores[MOST_THREADS];
    use_every_lane(expect_made(ferry_device_find(NULL)), team_cores);
    assert_int_not_equal(team_cores[0], team_cores[MOST_THREADS - 1]);
    expect_all_cores("ferry-device", &all);
    expect_all_cores("ferry-host", &all);
}

TEST_ON(ON_CPU | ON_HOST, openmps_binding_does_not_confine_ferry_to_the_main_threads_core) {
    cpu_set_t all = cores_of(0);
    if (CPU_COUNT(&all) < 2) {
        skip();
    }
    expect_child_passes_on(device, work_with_a_bound_main_thread, "OMP_NUM_THREADS=2",
                           "OMP_PROC_BIND=spread", "OMP_PLACES=threads");
    expect_child_passes_on(device, work_with_a_bound_main_thread, "OMP_NUM_THREADS=2",
                           "OMP_PROC_BIND=close", "OMP_PLACES=threads");
}

CHILD_PROGRAM(work_from_a_pinned_thread) {
    cpu_set_t all = cores_of(0);
    ferry_device *device = expect_made(ferry_device_find(NULL));
    expect_made(ferry_device_queue(device));
    cpu_set_t one = {0};
    CPU_SET((size_t)sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    static int team_cores[MOST_THREADS];
    use_every_lane(device, team_cores);
    expect_all_cores("ferry-host", &all);
}

TEST_ON(ON_HOST, a_thread_that_starts_later_does_not_inherit_a_callers_core) {
    expect_child_passes_on(device, work_from_a_pinned_thread, "OMP_PROC_BIND", "OMP_PLACES");
}
