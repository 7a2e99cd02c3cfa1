#include "queue/alarm.h"

#include "queue/queue.h"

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

uint64_t ferry_alarm_word(ferry_queue *queue, const char *call, ferry_status status,
                          const char *message) {
    return ferry_queue_position(queue) << cause_bits | intern(call, status, message);
}

uint64_t ferry_alarm_decode(ferry_failure *failure, uint64_t word) {
    const cause *entry = &causes[word % most_causes];
    const char *message = entry->message;
    failure->status = entry->status;
    (void)snprintf(failure->message, sizeof failure->message, "%.120s: %s", entry->call, message);
    return word >> cause_bits;
}

/* A graph's words hold the position at which it was recorded. Its replay comes after all that has
 * been seen to finish quietly. */
static void check_own_alarm(ferry_queue *queue, uint64_t finished) {
    ferry_alarm_cell *cell = queue->alarm;
    uint64_t word = cell != NULL ? *cell : 0;
    if (word != 0) {
        ferry_failure failure;
        uint64_t before = ferry_alarm_decode(&failure, word);
        ferry_watch_end(&queue->watch, word);
        *cell = 0;
        before = before > queue->quiet_through ? before : queue->quiet_through;
        ferry_queue_fail_at(queue, before + 1, &failure);
    }
    if (finished > queue->quiet_through) {
        queue->quiet_through = finished;
        ferry_watch_note_quiet(queue->watch, finished);
    }
}

void ferry_queue_check_alarms(ferry_queue *queue, uint64_t finished) {
    check_own_alarm(queue, finished);
    ferry_failure failure;
    uint64_t position = ferry_suspects_sift(&queue->suspects, finished, &failure);
    if (position != 0) {
        ferry_queue_fail_at(queue, position, &failure);
    }
}

void ferry_queue_disarm(ferry_queue *queue) {
    pthread_mutex_lock(&queue->lock);
    queue->alarm = NULL;
    ferry_watch_end(&queue->watch, 0);
    ferry_suspects_clear(&queue->suspects);
    pthread_mutex_unlock(&queue->lock);
}
