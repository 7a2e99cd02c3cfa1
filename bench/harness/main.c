/* Chooses the devices and the cases, and runs them. */
#include "cuda_stream.h"
#include "harness.h"

#include <ferry/memory.h>

#include <omp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Long enough to keep a team awake between runs. The default, 200, would slow down every turn. */
enum { openmp_spin_milliseconds = 10 };

static bench_family *families;

void bench_register(bench_family *family) {
    bench_family **end = &families;
    while (*end != NULL) {
        end = &(*end)->next;
    }
    *end = family;
}

void bench_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    fputs("ferry-bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void bench_require(ferry_status status) {
    if (status != FERRY_OK) {
        bench_fail("%s", ferry_last_error());
    }
}

ferry_device *bench_device(const bench_session *session) {
    return ferry_queue_device(session->queue);
}

static void open_cuda(bench_session *session) {
#ifdef BENCH_HAVE_CUDA
    session->cuda_stream = bench_cuda_open(bench_device_array(session, 1, 1), session->cuda_note,
                                           sizeof session->cuda_note);
#else
    strcpy(session->cuda_note, "none: this build has no nvcc, or FERRY_BENCH_CUDA is off");
#endif
}

static void open_session(bench_session *session, ferry_device *device) {
    session->queue = ferry_queue_create(device, 0);
    if (session->queue == NULL) {
        bench_fail("%s", ferry_last_error());
    }
    session->omp_device = ferry_device_omp_number(device);
    if (session->properties.kind == FERRY_DEVICE_GPU) {
        open_cuda(session);
    }
    bench_report_device(session);
}

static void close_session(bench_session *session) {
    bench_report_summary(session);
#ifdef BENCH_HAVE_CUDA
    bench_cuda_close(session->cuda_stream);
#endif
    bench_free_shared_memory(session);
    bench_require(ferry_queue_destroy(session->queue));
}

/* Names the case, and says whether it is to run on the session's device. */
static bool select_case(bench_session *session, const bench_case *candidate) {
    size_t size = candidate->size;
    bool power = size >= BENCH_POW2(10) && (size & (size - 1)) == 0;
    snprintf(session->case_name, sizeof session->case_name, "%s/%s%zu", candidate->name,
             power ? "2^" : "", power ? (size_t)__builtin_ctzl(size) : size);

    const bench_words *filters = &session->options->filters;
    bool wanted = filters->count == 0;
    for (size_t i = 0; i < filters->count; i++) {
        wanted = wanted || strstr(session->case_name, filters->words[i]) != NULL;
    }
    unsigned kind = session->properties.kind == FERRY_DEVICE_GPU ? BENCH_ON_GPU : BENCH_ON_CPU;
    return wanted && (candidate->devices & kind) != 0;
}

typedef struct totals {
    size_t cases, wrong_results;
} totals;

static void run_device(const bench_options *options, ferry_device *device, totals *total) {
    bench_session session = {.options = options};
    if (device == NULL || ferry_device_get_properties(device, &session.properties) != FERRY_OK) {
        bench_fail("%s", ferry_last_error());
    }
    for (const bench_family *family = families; family != NULL; family = family->next) {
        for (size_t i = 0; i < family->count; i++) {
            bench_case chosen = family->cases[i];
            chosen.size = options->quick ? chosen.quick_size : chosen.size;
            if (!select_case(&session, &chosen)) {
                continue;
            }
            total->cases++;
            if (options->list) {
                printf("%-6s %s\n", session.properties.name, session.case_name);
                continue;
            }
            if (session.queue == NULL) {
                open_session(&session, device);
            }
            chosen.run(&session, &chosen);
            bench_free_case_memory(&session);
        }
    }
    if (session.queue != NULL) {
        close_session(&session);
    }
    total->wrong_results += session.wrong_results;
}

/* Resolves every name first, so that a bad one does not waste a run. */
static size_t find_devices(const bench_words *names, ferry_device **devices) {
    static const char *const kinds[] = {"gpu", "cpu", "host"};
    size_t count = 0;
    for (size_t i = 0; i < names->count; i++) {
        bool all = strcmp(names->words[i], "all") == 0;
        for (size_t kind = 0; kind < (all ? BENCH_COUNT(kinds) : 1); kind++) {
            ferry_device *device = ferry_device_find(all ? kinds[kind] : names->words[i]);
            if (device != NULL) {
                devices[count++] = device;
            } else if (!all) {
                bench_fail("%s", ferry_last_error());
            }
        }
    }
    if (names->count == 0) {
        devices[count++] = ferry_device_find(NULL);
    }
    return count;
}

int main(int argc, char **argv) {
    bench_options options = bench_parse_options(argc, argv);
    ferry_device *devices[3 * BENCH_MAX_WORDS];
    size_t device_count = find_devices(&options.devices, devices);
    kmp_set_blocktime(openmp_spin_milliseconds);

    totals total = {0};
    bench_report_start(&options);
    for (size_t i = 0; i < device_count; i++) {
        run_device(&options, devices[i], &total);
    }
    if (total.cases == 0) {
        fputs("ferry-bench: no case matches --filter on these devices; --list names them\n",
              stderr);
        return BENCH_EXIT_USAGE;
    }
    if (total.wrong_results > 0) {
        bench_fail("wrong results: %zu", total.wrong_results);
    }
    return EXIT_SUCCESS;
}
