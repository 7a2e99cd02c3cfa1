/* The wrappers of OpenMP's waits, which the runtime's own do not make cover constructs in queues.
 */
#include "constructs/batch.h"

#include <stdarg.h>

#define PLACE const omp_location *location, int32_t thread
#define DECLARE(type, name, symbol, ...)                                                           \
    type ferry_on_##name(__VA_ARGS__) FERRY_WRAPPER(symbol);                                       \
    type ferry_real_##name(__VA_ARGS__) FERRY_REAL(symbol)

typedef void region_body(int32_t *thread, int32_t *rank, ...);

int32_t ferry_on_taskwait(PLACE) FERRY_WRAPPER(__kmpc_omp_taskwait);
void ferry_on_taskgroup(PLACE) FERRY_WRAPPER(__kmpc_taskgroup);
void ferry_on_end_taskgroup(PLACE) FERRY_WRAPPER(__kmpc_end_taskgroup);
DECLARE(void, barrier, __kmpc_barrier, PLACE);
DECLARE(int32_t, cancel_barrier, __kmpc_cancel_barrier, PLACE);
DECLARE(void, copyprivate, __kmpc_copyprivate, PLACE, size_t bytes, void *data,
        void (*copy)(void *, void *), int32_t is_source);
DECLARE(void, fork, __kmpc_fork_call, const omp_location *location, int32_t count,
        region_body *body, ...);

/* It is how libomp itself calls a function with any number of arguments. */
int ferry_omp_call_body(region_body *body, int thread, int rank, int count, void **arguments,
                        void **frame) __asm__("__kmp_invoke_microtask");

int32_t ferry_on_taskwait(PLACE) {
    int32_t result = ferry_real_taskwait(location, thread);
    ferry_await_children("taskwait", thread);
    return result;
}

void ferry_on_taskgroup(PLACE) {
    ferry_begin_group();
    ferry_real_taskgroup(location, thread);
}

void ferry_on_end_taskgroup(PLACE) {
    ferry_real_end_taskgroup(location, thread);
    ferry_end_group(thread);
}

void ferry_on_barrier(PLACE) {
    ferry_await_at_barrier(thread);
    ferry_real_barrier(location, thread);
}

int32_t ferry_on_cancel_barrier(PLACE) {
    ferry_await_at_barrier(thread);
    return ferry_real_cancel_barrier(location, thread);
}

/* It is the barrier of its `single`. */
void ferry_on_copyprivate(PLACE, size_t bytes, void *data, void (*copy)(void *, void *),
                          int32_t is_source) {
    ferry_await_at_barrier(thread);
    ferry_real_copyprivate(location, thread, bytes, data, copy, is_source);
}

typedef struct region {
    region_body *body;
    int32_t count;
    void **arguments;
} region;

static void run_part(const int32_t *thread, const int32_t *rank, const region *whole) {
    void *frame = NULL;
    const void *outer = ferry_begin_implicit_task(*thread);
    (void)ferry_omp_call_body(whole->body, *thread, *rank, whole->count, whole->arguments, &frame);
    ferry_end_implicit_task(*thread, outer);
}

/* No call marks the barrier at the end of a region. */
void ferry_on_fork(const omp_location *location, int32_t count, region_body *body, ...) {
    void **arguments = (void **)__builtin_alloca(((size_t)count + 1) * sizeof *arguments);
    va_list given;
    va_start(given, body);
    for (int32_t i = 0; i < count; i++) {
        arguments[i] = va_arg(given, void *);
    }
    va_end(given);
    ferry_real_fork(location, 1, (region_body *)(void (*)(void))run_part,
                    &(region){body, count, arguments});
}
