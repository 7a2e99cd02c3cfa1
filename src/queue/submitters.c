#include "queue/submitters.h"

#include "queue/state.h"

#include <stdlib.h>

static bool has_missed(const ferry_submitter *submitter) {
    return submitter->missed.status != FERRY_OK;
}

static ferry_submitter *find(const ferry_queue *queue) {
    uint64_t id = ferry_caller_id();
    ferry_submitter *submitter = queue->submitters;
    while (submitter != NULL && submitter->caller_id != id) {
        submitter = submitter->next;
    }
    return submitter;
}

/* How many commands no failure can concern any more. */
static uint64_t past_failing(const ferry_queue *queue) {
    uint64_t position =
        ferry_queue_may_raise(queue) ? queue->quiet_through : ferry_counter_read(&queue->completed);
    bool is_failing = queue->skip_through == UINT64_MAX && queue->failed_at <= position;
    return is_failing ? queue->failed_at - 1 : position;
}

/* It takes the place of one that has nothing to learn, so threads that come and go cost nothing. */
ferry_submitter *ferry_enrol_submitter(ferry_queue *queue) {
    ferry_submitter *submitter = find(queue);
    if (submitter != NULL) {
        return submitter;
    }
    uint64_t safe = past_failing(queue);
    ferry_submitter **link = &queue->submitters;
    while (*link != NULL && (has_missed(*link) || (*link)->latest > safe)) {
        link = &(*link)->next;
    }
    if (*link == NULL) {
        *link = calloc(1, sizeof **link);
    }
    if (*link != NULL) {
        (*link)->caller_id = ferry_caller_id();
    }
    return *link;
}

void ferry_tell_submitters(ferry_queue *queue) {
    for (ferry_submitter *each = queue->submitters; each != NULL; each = each->next) {
        if (each->latest >= queue->failed_at && !has_missed(each)) {
            each->missed = queue->failure;
        }
    }
}

bool ferry_missed_failure(ferry_queue *queue, ferry_failure *failure, bool takes) {
    ferry_submitter *submitter = queue->failed_at != 0 ? find(queue) : NULL;
    if (submitter == NULL || !has_missed(submitter)) {
        return false;
    }
    *failure = submitter->missed;
    if (takes) {
        submitter->missed.status = FERRY_OK;
    }
    return true;
}

void ferry_free_submitters(ferry_queue *queue) {
    while (queue->submitters != NULL) {
        ferry_submitter *first = queue->submitters;
        queue->submitters = first->next;
        free(first);
    }
}
