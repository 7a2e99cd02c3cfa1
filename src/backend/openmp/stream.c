/* A stream whose operations are OpenMP tasks, each of which makes one blocking call. */
#include "backend/gpu_args.h"
#include "backend/host_event.h"
#include "backend/openmp/backend.h"
#include "backend/openmp/tasks.h"
#include "backend/run.h"
#include "base/waiting.h"

#include <stdlib.h>

enum { most_unfinished = 1024 };

typedef struct task_stream {
    ferry_stream base;
    ferry_stream_owner owner;
    ferry_task_chain *chain;
    uint64_t skip_through, under_way; /* positions, and the tasks' own */
} task_stream;

typedef struct operation {
    ferry_task task;
    task_stream *stream;
    uint64_t position;
    ferry_status (*work)(const struct operation *own);
    const void *data; /* a kernel's arguments, or a source that was taken; else NULL */
    union {
        struct {
            ferry_gpu_launch launch;
            ferry_detail_grid grid;
        };
        struct {
            const char *call;
            ferry_strided_copy copy;
        };
    };
} operation;

typedef struct event_task {
    ferry_task task;
    void *event;
} event_task;

static ferry_task_chain *chain_of(const ferry_stream *stream) {
    return ((const task_stream *)stream)->chain;
}

static void wait_until_left(const ferry_stream *stream, uint64_t left) {
    ferry_chain_wait(chain_of(stream), left, ferry_wait_spin_ns(stream->device->kind));
}

static const char *wait_for_stream(ferry_stream *stream) {
    wait_until_left(stream, 0);
    return NULL;
}

static bool is_busy(ferry_stream *stream) {
    return ferry_chain_unfinished(chain_of(stream)) > 0;
}

static bool is_full(ferry_stream *stream) {
    return ferry_chain_unfinished(chain_of(stream)) >= most_unfinished;
}

static const char *create(ferry_stream **stream, const ferry_device *device,
                          ferry_stream_owner owner) {
    task_stream *own = malloc(sizeof *own);
    ferry_task_chain *chain = own != NULL ? ferry_chain_create() : NULL;
    if (chain == NULL) {
        free(own);
        return ferry_out_of_memory;
    }
    *own = (task_stream){{&ferry_openmp_streams, device, 0}, owner, chain, 0, 0};
    *stream = &own->base;
    return NULL;
}

static void destroy(ferry_stream *stream) {
    wait_until_left(stream, 0);
    ferry_chain_destroy(chain_of(stream));
    free(stream);
}

static void perform(const operation *own) {
    task_stream *stream = own->stream;
    if (own->position > stream->skip_through || own->position == stream->under_way) {
        const ferry_failure *failure = own->work(own) != FERRY_OK ? ferry_thread_failure() : NULL;
        stream->under_way = failure == NULL ? own->position : 0;
        stream->skip_through =
            stream->owner.after_operation(stream->owner.context, own->position, failure);
    }
}

static void run_operation(ferry_task *task) {
    perform((operation *)task);
    free(task);
}

/* The call that gave the work has succeeded, so without memory for a task the work is done here. */
static const char *issue(ferry_stream *stream, operation *given, size_t data_bytes) {
    given->task.run = run_operation;
    given->stream = (task_stream *)stream;
    given->position = stream->position;
    if (is_full(stream)) {
        wait_until_left(stream, most_unfinished / 2);
    }
    operation *kept = malloc(sizeof *kept + data_bytes);
    if (kept == NULL) {
        wait_until_left(stream, 0);
        const ferry_saved_context saved = ferry_enter_device(stream->device);
        perform(given);
        ferry_leave_device(&saved);
        return NULL;
    }
    *kept = *given;
    kept->data = given->data != NULL ? memcpy(kept + 1, given->data, data_bytes) : NULL;
    ferry_chain_add(chain_of(stream), &kept->task);
    return NULL;
}

static size_t max_shared_bytes(const ferry_device *device) {
    return device->max_shared_bytes;
}

/* A kernel on a CPU needs the team that has all the cores. */
static bool accepts_launch(const ferry_stream *stream, const ferry_loaded_kernel *loaded) {
    (void)loaded;
    return stream->device->kind == FERRY_DEVICE_GPU;
}

static ferry_status run_launch(const operation *own) {
    ferry_gpu_launch launch = own->launch;
    launch.grid = &own->grid;
    launch.arguments = own->data;
    return ferry_run_on_gpu(own->stream->base.device, &launch);
}

static const char *issue_launch(ferry_stream *stream, const ferry_gpu_launch *launch) {
    operation given = {
        .work = run_launch, .data = launch->arguments, .launch = *launch, .grid = *launch->grid};
    return issue(stream, &given, ferry_argument_bytes(launch->kernel));
}

static bool accepts_copy(const ferry_stream *stream, const ferry_strided_copy *copy) {
    (void)stream, (void)copy;
    return true;
}

/* omp_target_memcpy_rect() makes one blocking copy for each run. Each costs 0.2 microseconds
 * between CPUs and 11 with an H100, which from these lengths on is a small part of the time. */
static bool is_fast_at(const ferry_strided_copy *copy, size_t word_bytes) {
    enum { between_cpus = 64 << 10, with_pinned = 12 << 20, within_gpus = 320 << 20 };
    (void)word_bytes;
    int gpus =
        (copy->dst.device->kind == FERRY_DEVICE_GPU) + (copy->src.device->kind == FERRY_DEVICE_GPU);
    static const size_t least_run[] = {between_cpus, with_pinned, within_gpus};
    return copy->run >= least_run[gpus];
}

static ferry_status run_copy(const operation *own) {
    ferry_strided_copy copy = own->copy;
    copy.src.pointer = own->data != NULL ? (void *)own->data : copy.src.pointer;
    return ferry_run_copy(own->call, &copy);
}

static const char *issue_copy(ferry_stream *stream, const char *call,
                              const ferry_strided_copy *copy, bool takes_source) {
    operation given = {.work = run_copy,
                       .data = takes_source ? copy->src.pointer : NULL,
                       .call = call,
                       .copy = *copy};
    return issue(stream, &given, takes_source ? copy->run : 0);
}

static void pass_event(ferry_task *task) {
    ferry_host_event_pass(((event_task *)task)->event);
    free(task);
}

static const char *record_event(ferry_stream *stream, void **handle, bool sleeps) {
    (void)sleeps;
    event_task *own = malloc(sizeof *own);
    void *event = own != NULL ? ferry_host_event_create() : NULL;
    if (event == NULL) {
        free(own);
        return ferry_out_of_memory;
    }
    *own = (event_task){{.run = pass_event}, event};
    *handle = event;
    ferry_chain_add(chain_of(stream), &own->task);
    return NULL;
}

const ferry_stream_backend ferry_openmp_streams = {
    .engine = FERRY_ENGINE_TASKS,
    .reports_failures = true,
    .max_shared_bytes = max_shared_bytes,
    .create = create,
    .destroy = destroy,
    .wait = wait_for_stream,
    .is_busy = is_busy,
    .accepts_launch = accepts_launch,
    .accepts_copy = accepts_copy,
    .launch = issue_launch,
    .copy = issue_copy,
    .is_fast_at = is_fast_at,
    .record_event = record_event,
    .event_is_pending = ferry_host_event_is_pending,
    .wait_for_event = ferry_host_event_wait,
    .time_between = ferry_host_event_time,
    .destroy_event = ferry_host_event_destroy,
    .is_full = is_full,
};
