/* Seeded programs of constructs, tasks, host functions and waits, beside their serial meaning. */
#include "constructs/loops.h"

enum { VALUES = 6, QUEUES = 3, STEPS = 400, PROGRAMS = 12 };

typedef enum step_kind {
    TARGET_IN_QUEUE,
    TASK_IN_QUEUE,
    TOKEN_ALONE,
    HOST_FUNCTION,
    TASK,
    UNDEFERRED_TASK,
    WAIT_FOR_QUEUE,
    WAIT_FOR_VALUE,
    WAIT_FOR_TASKS,
    STEP_KINDS
} step_kind;

typedef struct step {
    step_kind kind;
    size_t queue, to, from;
} step;

typedef struct state {
    uint64_t values[VALUES];
    uint64_t of_queue[QUEUES]; /* each is ordered by its queue alone */
    uint64_t seen;             /* what the waits have found */
} state;

static inline uint64_t mixed(uint64_t old, uint64_t added) {
    return (old * 6364136223846793005U) + added + 1;
}

static ferry_status mix_in_one(void *value) {
    *(uint64_t *)value = mixed(*(uint64_t *)value, 1);
    return FERRY_OK;
}

static void run_serially(state *own, step now) {
    uint64_t *to = &own->values[now.to];
    uint64_t *tally = &own->of_queue[now.queue];
    if (now.kind == TOKEN_ALONE || now.kind == HOST_FUNCTION) {
        (void)mix_in_one(tally);
    } else if (now.kind <= UNDEFERRED_TASK) {
        *to = mixed(*to, own->values[now.from]);
        *tally = now.kind <= TASK_IN_QUEUE ? mixed(*tally, *to) : *tally;
    } else {
        own->seen = mixed(own->seen, now.kind == WAIT_FOR_QUEUE ? *tally : *to);
    }
}

static void run_with_openmp(state *own, ferry_queue *queue, step now) {
    char *order = ferry_queue_token(queue);
    uint64_t *to = &own->values[now.to];
    uint64_t *from = &own->values[now.from];
    uint64_t *tally = &own->of_queue[now.queue];
    __attribute__((unused)) int number = number_of(queue);
    switch (now.kind) {
    case TARGET_IN_QUEUE:
#pragma omp target device(number) map(to : from[0]) map(tofrom : to[0], tally[0])                  \
    nowait depend(inout : *order, *to) depend(in : *from)
        *to = mixed(*to, *from), *tally = mixed(*tally, *to);
        break;
    case TASK_IN_QUEUE:
#pragma omp task depend(inout : *to, *order) depend(in : *from)
        *to = mixed(*to, *from), *tally = mixed(*tally, *to);
        break;
    case TOKEN_ALONE:
#pragma omp target device(number) map(tofrom : tally[0]) nowait depend(inout : *order)
        *tally = mixed(*tally, 1);
        break;
    case HOST_FUNCTION:
        (void)ferry_enqueue(queue, mix_in_one, tally, 0);
        break;
    case TASK:
    case UNDEFERRED_TASK:
#pragma omp task depend(inout : *to) depend(in : *from) if (now.kind == TASK)
        *to = mixed(*to, *from);
        break;
    case WAIT_FOR_QUEUE:
        own->seen = ferry_queue_wait(queue) == FERRY_OK ? mixed(own->seen, *tally) : 0;
        break;
    case WAIT_FOR_VALUE: {
#pragma omp taskwait depend(in : *to)
        own->seen = mixed(own->seen, *to);
        break;
    }
    default: {
#pragma omp taskwait
        own->seen = mixed(own->seen, *to);
    }
    }
}

static void run_all(state *own, ferry_queue *const *queues, const step *steps) {
    for (size_t i = 0; i < STEPS; i++) {
        run_with_openmp(own, queues[steps[i].queue], steps[i]);
    }
#pragma omp taskwait
}

/* Waits are rare, so that much is under way at once. */
static step random_step(void) {
    size_t to = random_bits() % VALUES;
    uint64_t kinds = random_bits() % 8 == 0 ? STEP_KINDS : UNDEFERRED_TASK;
    return (step){(step_kind)(random_bits() % kinds), random_bits() % QUEUES, to,
                  (to + 1 + (random_bits() % (VALUES - 1))) % VALUES};
}

DEVICE_TEST(random_programs_give_their_serial_results) {
    ferry_queue *queues[QUEUES] = {queue, test_queue(device, 0),
                                   test_queue(device, FERRY_QUEUE_TASK_ENGINE)};
    for (int program = 0; program < PROGRAMS; program++) {
        int threads = program % 4;
        test_case("program %d, with %d threads", program, threads);
        step steps[STEPS];
        state expected = {0};
        state actual = {0};
        for (size_t i = 0; i < STEPS; i++) {
            steps[i] = random_step();
            run_serially(&expected, steps[i]);
        }
        if (threads == 0) {
            run_all(&actual, queues, steps);
        } else {
#pragma omp parallel num_threads(threads)
#pragma omp single
            if (program % 3 == 0) {
#pragma omp task shared(actual, queues, steps)
                run_all(&actual, queues, steps);
            } else {
                run_all(&actual, queues, steps);
            }
        }
        expect_ok(ferry_device_wait(device));
        assert_memory_equal(&actual, &expected, sizeof actual);
    }
}
