#include "queue/suspects.h"

#include "queue/queue.h"

#include <stdlib.h>

struct ferry_watch {
    size_t references;
    const ferry_alarm_cell *cell; /* NULL once it has ended */
    uint64_t word, quiet_through;
};

struct ferry_suspect {
    ferry_suspect *next;
    ferry_watch *watch;
    uint64_t through;           /* how many commands of the watched queue matter */
    uint64_t first_at, last_at; /* in a queue's list, the positions of the waits that brought it */
};

/* Guards every watch. It is taken after a queue's lock, and only where there are watches. */
static pthread_mutex_t watch_lock = PTHREAD_MUTEX_INITIALIZER;

static void release(ferry_watch *watch) {
    if (--watch->references == 0) {
        free(watch);
    }
}

void ferry_watch_end(ferry_watch **watch, uint64_t word) {
    if (*watch != NULL) {
        pthread_mutex_lock(&watch_lock);
        (*watch)->cell = NULL;
        (*watch)->word = word;
        release(*watch);
        pthread_mutex_unlock(&watch_lock);
        *watch = NULL;
    }
}

void ferry_watch_note_quiet(ferry_watch *watch, uint64_t position) {
    if (watch != NULL) {
        pthread_mutex_lock(&watch_lock);
        watch->quiet_through = position;
        pthread_mutex_unlock(&watch_lock);
    }
}

static bool is_cleared(const ferry_suspect *suspect) {
    const ferry_watch *watch = suspect->watch;
    return suspect->through <= watch->quiet_through || (watch->cell == NULL && watch->word == 0);
}

static bool is_raised(const ferry_suspect *suspect, ferry_failure *failure) {
    const ferry_watch *watch = suspect->watch;
    uint64_t word = watch->cell != NULL ? *watch->cell : watch->word;
    return word != 0 && !is_cleared(suspect) &&
           ferry_alarm_decode(failure, word) < suspect->through;
}

static void drop(ferry_suspect **link) {
    ferry_suspect *suspect = *link;
    *link = suspect->next;
    release(suspect->watch);
    free(suspect);
}

/* Dropping the cleared ones keeps the list short in a queue that is never waited for. */
static bool add(ferry_suspect **link, ferry_watch *watch, uint64_t through, uint64_t at) {
    while (*link != NULL && (*link)->watch != watch) {
        if (is_cleared(*link)) {
            drop(link);
        } else {
            link = &(*link)->next;
        }
    }
    if (*link == NULL) {
        *link = malloc(sizeof **link);
        if (*link == NULL) {
            return false;
        }
        **link = (ferry_suspect){.watch = watch, .first_at = at};
        watch->references++;
    }
    (*link)->through = through > (*link)->through ? through : (*link)->through;
    (*link)->last_at = at;
    return true;
}

static bool add_all(ferry_suspect **list, const ferry_suspect *others, uint64_t at) {
    bool has_room = true;
    for (; has_room && others != NULL; others = others->next) {
        has_room = is_cleared(others) || add(list, others->watch, others->through, at);
    }
    return has_room;
}

static bool add_own(ferry_suspect **list, ferry_queue *queue) {
    if (queue->watch == NULL) {
        queue->watch = malloc(sizeof *queue->watch);
        if (queue->watch == NULL) {
            return false;
        }
        *queue->watch = (ferry_watch){
            .references = 1, .cell = queue->alarm, .quiet_through = queue->quiet_through};
    }
    return add(list, queue->watch, ferry_counter_read(&queue->completed), 0);
}

ferry_status ferry_suspects_from_queue(ferry_suspect **list, ferry_queue *queue, const char *call) {
    bool has_room = true;
    pthread_mutex_lock(&queue->lock);
    if (queue->alarm != NULL || queue->suspects != NULL) {
        pthread_mutex_lock(&watch_lock);
        has_room =
            (queue->alarm == NULL || add_own(list, queue)) && add_all(list, queue->suspects, 0);
        pthread_mutex_unlock(&watch_lock);
    }
    pthread_mutex_unlock(&queue->lock);
    return has_room ? FERRY_OK : ferry_fail_host_memory(call);
}

ferry_status ferry_suspects_to_queue(ferry_queue *queue, const ferry_suspect *list,
                                     const char *call) {
    if (list == NULL) {
        return FERRY_OK;
    }
    pthread_mutex_lock(&queue->lock);
    pthread_mutex_lock(&watch_lock);
    bool has_room = add_all(&queue->suspects, list, ferry_counter_read(&queue->completed) + 1);
    pthread_mutex_unlock(&watch_lock);
    pthread_mutex_unlock(&queue->lock);
    return has_room ? FERRY_OK : ferry_fail_host_memory(call);
}

bool ferry_suspects_failure(const ferry_suspect *list, ferry_failure *failure) {
    if (list == NULL) {
        return false;
    }
    pthread_mutex_lock(&watch_lock);
    while (list != NULL && !is_raised(list, failure)) {
        list = list->next;
    }
    pthread_mutex_unlock(&watch_lock);
    return list != NULL;
}

uint64_t ferry_suspects_sift(ferry_suspect **list, uint64_t finished, ferry_failure *failure) {
    uint64_t first = 0;
    if (*list == NULL) {
        return first;
    }
    pthread_mutex_lock(&watch_lock);
    while (*list != NULL) {
        ferry_failure its;
        bool raised = is_raised(*list, &its);
        if (raised && (first == 0 || (*list)->first_at < first)) {
            first = (*list)->first_at;
            *failure = its;
        }
        if (raised || (*list)->last_at <= finished) {
            drop(list);
        } else {
            list = &(*list)->next;
        }
    }
    pthread_mutex_unlock(&watch_lock);
    return first;
}

void ferry_suspects_clear(ferry_suspect **list) {
    if (*list != NULL) {
        pthread_mutex_lock(&watch_lock);
        while (*list != NULL) {
            drop(list);
        }
        pthread_mutex_unlock(&watch_lock);
    }
}
