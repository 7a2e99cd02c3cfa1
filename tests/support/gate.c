#include "test.h"

#include <errno.h>

struct gate {
    bool reached, open;
    unsigned generation;
};

typedef struct observed_call {
    ferry_status (*function)(void *);
    void *argument;
    ferry_status status;
} observed_call;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
/* The gates of earlier generations are open. */
static unsigned generation;

static ferry_status hold_queue(void *argument) {
    gate *closed = argument;
    pthread_mutex_lock(&lock);
    closed->reached = true;
    pthread_cond_broadcast(&changed);
    while (!closed->open && closed->generation == generation) {
        pthread_cond_wait(&changed, &lock);
    }
    pthread_mutex_unlock(&lock);
    return FERRY_OK;
}

gate *close_gate(ferry_queue *queue) {
    gate *closed = host_zeros(sizeof *closed);
    closed->generation = generation;
    expect_ok(ferry_enqueue(queue, hold_queue, closed, 0));
    return closed;
}

void await_gate(gate *closed) {
    pthread_mutex_lock(&lock);
    while (!closed->reached) {
        pthread_cond_wait(&changed, &lock);
    }
    pthread_mutex_unlock(&lock);
}

void open_gate(gate *closed) {
    pthread_mutex_lock(&lock);
    closed->open = true;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&lock);
}

void open_all_gates(void) {
    pthread_mutex_lock(&lock);
    generation++;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&lock);
}

static ferry_status return_status(void *status) {
    return *(const ferry_status *)status;
}

void enqueue_failure(ferry_queue *queue, ferry_status status) {
    expect_ok(ferry_enqueue(queue, return_status, &status, sizeof status));
}

ferry_status count_call(void *counter) {
    atomic_fetch_add((atomic_int *)counter, 1);
    return FERRY_OK;
}

atomic_int *enqueue_counter(ferry_queue *queue) {
    atomic_int *counter = host_zeros(sizeof *counter);
    expect_ok(ferry_enqueue(queue, count_call, counter, 0));
    return counter;
}

static ferry_status observe_call(void *argument) {
    observed_call *call = argument;
    call->status = call->function(call->argument);
    call->function = NULL;
    (void)ferry_last_status(); /* a refusal that is not looked at would fail the queue */
    return FERRY_OK;
}

ferry_status status_in_host_function(ferry_queue *queue, ferry_status (*function)(void *),
                                     void *argument) {
    observed_call call = {function, argument, FERRY_OK};
    expect_ok(ferry_enqueue(queue, observe_call, &call, 0));
    expect_ok(ferry_queue_wait(queue));
    assert_true(call.function == NULL);
    return call.status;
}

static void destroy_event(void *event) {
    ferry_event_destroy(event);
}

ferry_event *test_event(ferry_queue *queue) {
    ferry_event *event = expect_made(ferry_event_record(queue));
    after_test(destroy_event, event);
    return event;
}

pthread_t start_thread(void *(*function)(void *), void *argument) {
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, function, argument), 0);
    return thread;
}

void *join_thread(pthread_t thread) {
    void *result = NULL;
    assert_int_equal(pthread_join(thread, &result), 0);
    return result;
}

double seconds_on(clockid_t clock) {
    struct timespec time;
    assert_int_equal(clock_gettime(clock, &time), 0);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

void sleep_milliseconds(long milliseconds) {
    struct timespec left = {milliseconds / 1000, milliseconds % 1000 * 1000000};
    while (nanosleep(&left, &left) != 0 && errno == EINTR) {
    }
}

void let_others_run(void) {
    sleep_milliseconds(20);
}

bool process_falls_idle(void) {
    for (int window = 0; window < 50; window++) {
        double before = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
        sleep_milliseconds(100);
        if (seconds_on(CLOCK_PROCESS_CPUTIME_ID) - before < 0.001) {
            return true;
        }
    }
    return false;
}
