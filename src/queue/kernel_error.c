#include "queue/kernel_error.h"

#include "device/device.h"
#include "queue/state.h"

#include <ferry/detail/kernel/gpu_args.h>
#include <stdio.h>

enum { cause_bits = 12, most_causes = 1 << cause_bits, most_probes = 64 };

typedef struct cause {
    _Atomic(const char *) message; /* set last, and never changed */
    const char *call;
    ferry_status status;
} cause;

/* A hash table. No word is 0, so entry 0 is unused. Entry 1 stands for those that find no room. */
static cause causes[most_causes] = {
    [1] = {"a kernel has found its input to be bad; wait after each call to learn which",
           "an algorithm", FERRY_ERR_ARGUMENT}};
static pthread_mutex_t causes_lock = PTHREAD_MUTEX_INITIALIZER;

static void claim(cause *entry, const char *call, ferry_status status, const char *message) {
    pthread_mutex_lock(&causes_lock);
    if (entry->message == NULL) {
        entry->call = call;
        entry->status = status;
        entry->message = message;
    }
    pthread_mutex_unlock(&causes_lock);
}

static size_t intern(const char *call, ferry_status status, const char *message) {
    size_t hash = ((uintptr_t)call * 31) + (uintptr_t)message;
    for (size_t probe = 0; probe < most_probes; probe++) {
        size_t index = 2 + ((hash + probe) % (most_causes - 2));
        cause *entry = &causes[index];
        if (entry->message == NULL) {
            claim(entry, call, status, message);
        }
        if (entry->message == message && entry->call == call && entry->status == status) {
            return index;
        }
    }
    return 1;
}

uint64_t ferry_kernel_error_word(ferry_queue *queue, const char *call, ferry_status status,
                                 const char *message) {
    return ferry_queue_position(queue) << cause_bits | intern(call, status, message);
}

uint64_t ferry_kernel_error_decode(ferry_failure *failure, uint64_t word) {
    const cause *entry = &causes[word % most_causes];
    const char *message = entry->message;
    *failure = (ferry_failure){.status = entry->status};
    (void)snprintf(failure->message, sizeof failure->message, "%.120s: %s", entry->call, message);
    return word >> cause_bits;
}

/* The command at the head may be on its way to the stream. The lock is held. */
static void stop_issued_work(ferry_queue *queue) {
    queue->stop_through = ferry_counter_read(&queue->completed) + (queue->pending.head != NULL);
}

/* A graph's words hold the position at which it was recorded. Its replay comes after all that has
 * been seen to finish quietly. */
void ferry_queue_check_kernel_error(ferry_queue *queue, uint64_t finished) {
    ferry_kernel_error_cell *cell = queue->error_cell;
    uint64_t word = cell != NULL ? *cell : 0;
    if (word != 0) {
        ferry_failure failure;
        uint64_t before = ferry_kernel_error_decode(&failure, word);
        ferry_pending_error_end(&queue->pending_error, word);
        *cell = 0;
        queue->stop_flag_is_set = cell[1] != 0;
        stop_issued_work(queue);
        before = before > queue->quiet_through ? before : queue->quiet_through;
        ferry_queue_fail_at(queue, before + 1, &failure);
    }
    if (finished > queue->quiet_through) {
        queue->quiet_through = finished;
        ferry_pending_error_note_quiet(queue->pending_error, finished);
    }
}

/* A command may have several operations, so only those before it are known to have finished. */
uint64_t ferry_queue_after_operation(void *queue, uint64_t position, const ferry_failure *failure) {
    ferry_queue *own = queue;
    pthread_mutex_lock(&own->lock);
    ferry_queue_check_kernel_error(own, position - 1);
    if (failure != NULL) {
        stop_issued_work(own);
        ferry_queue_fail_at(own, position, failure);
    }
    uint64_t stop_through = own->stop_through;
    pthread_mutex_unlock(&own->lock);
    return stop_through;
}

bool ferry_queue_may_raise(const ferry_queue *queue) {
    return queue->last_to_raise > queue->quiet_through;
}

uintptr_t ferry_queue_stop_flag(const ferry_queue *queue) {
    const ferry_kernel_error_cell *cell = queue->error_cell;
    return cell != NULL ? cell[1] : 0;
}

void ferry_queue_give_stop_flag(ferry_queue *queue, ferry_command *command) {
    command->stop_flag = ferry_queue_may_raise(queue) ? ferry_queue_stop_flag(queue) : 0;
    if (command->call_number != 0 || queue->stream->backend->reports_failures) {
        queue->last_to_raise = ferry_counter_read(&queue->completed) + 1;
    }
}

ferry_status ferry_queue_lower_stop_flag(ferry_queue *queue, const char *call) {
    return ferry_backend_status(call, queue->device,
                                queue->stream->backend->set(queue->stream,
                                                            (void *)ferry_queue_stop_flag(queue), 0,
                                                            sizeof(ferry_detail_stop_flag)));
}

static ferry_status issue_flag_copy(ferry_command *command, ferry_queue *queue,
                                    ferry_stream *stream) {
    ferry_detail_stop_flag *flag = (ferry_detail_stop_flag *)ferry_queue_stop_flag(queue);
    const ferry_strided_copy copy = {{.device = queue->device, .pointer = &flag->earlier},
                                     {.device = queue->device, .pointer = &flag->call},
                                     sizeof flag->call,
                                     1,
                                     1};
    return ferry_backend_status(command->call, queue->device,
                                stream->backend->copy(stream, command->call, &copy, false));
}

ferry_command *ferry_stop_flag_command(const char *call) {
    static const ferry_command_type type = {.issue = issue_flag_copy, .is_hidden = true};
    ferry_command *command = ferry_command_create(call, &type, ferry_worker_any, sizeof *command);
    if (command != NULL) {
        command->on_stream = true;
    }
    return command;
}

void ferry_queue_attach_error_cell(ferry_queue *queue, ferry_kernel_error_cell *cell) {
    atomic_store_explicit(&queue->error_cell, cell, memory_order_release);
}

void ferry_queue_detach_error_cell(ferry_queue *queue) {
    pthread_mutex_lock(&queue->lock);
    queue->error_cell = NULL;
    ferry_pending_error_end(&queue->pending_error, 0);
    pthread_mutex_unlock(&queue->lock);
}
