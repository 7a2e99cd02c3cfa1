#include "trace/trace.h"

#include "base/counter.h"
#include "base/settings.h"
#include "base/status.h"
#include "device/device.h"
#include "trace/file.h"
#include "trace/summary.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
#include <unistd.h>

/* An operation on a stream, between two events. The stream's backlog bounds their number. */
typedef struct span {
    ferry_operation operation;
    uint64_t issued_ns;
    ferry_stream_event start, end;
    STAILQ_ENTRY(span) later;
} span;

struct ferry_timeline {
    const ferry_device *device;
    uint64_t id;
    uint64_t began_ns; /* these two belong to the thread that runs the queue */
    ferry_stream_event began;
    uint64_t written_through_ns;
    STAILQ_HEAD(, span) unfinished;
    LIST_ENTRY(ferry_timeline) others;
};

/* Ties a stream's clock to the host's. */
typedef struct anchor {
    ferry_stream_event event;
    uint64_t ns;
} anchor;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic ferry_trace_mode mode; /* off before it is opened, and after it is closed */
static int open_error;
static pid_t owner;
static LIST_HEAD(, ferry_timeline) timelines;
static anchor anchors[ferry_max_devices][2]; /* a device has at most two kinds of stream */

size_t ferry_operation_name_length(const ferry_operation *operation) {
    static const char suffix[] = "_launch";
    size_t length = strlen(operation->call);
    size_t stem = length > strlen(suffix) ? length - strlen(suffix) : length;
    return !operation->is_range && strcmp(operation->call + stem, suffix) == 0 ? stem : length;
}

/* Slices of one track must neither overlap nor be empty. */
static void report(ferry_timeline *timeline, const ferry_operation *operation, uint64_t start_ns,
                   uint64_t end_ns) {
    enum { least_ns = 2 };
    start_ns = start_ns > timeline->written_through_ns ? start_ns : timeline->written_through_ns;
    end_ns = end_ns > start_ns + least_ns ? end_ns : start_ns + least_ns;
    timeline->written_through_ns = end_ns;
    if (mode == ferry_trace_to_file) {
        ferry_trace_file_slice(timeline->id, operation, start_ns, end_ns);
    } else if (mode == ferry_trace_summary && operation->arrow == 0) {
        ferry_summary_add(operation, end_ns - start_ns);
    }
}

static bool elapsed_ns(int64_t *ns, ferry_stream_event from, ferry_stream_event to) {
    double seconds = 0;
    bool known = from.backend->time_between(&seconds, from, to) == NULL;
    *ns = llround(seconds * 1e9);
    return known;
}

/* Work starts after it was issued and ends before it is seen to, which keeps the anchor true
 * without a wait. The driver's times are floats, so a distant anchor is replaced. */
static void report_span(ferry_timeline *timeline, span *done) {
    enum { distant_ns = 100000000 };

    anchor *tie = &anchors[timeline->device->index]
                          [done->start.backend == timeline->device->backend->streams];
    int64_t offset = 0;
    int64_t length = 0;
    if (!elapsed_ns(&length, done->start, done->end) ||
        (tie->event.handle != NULL && !elapsed_ns(&offset, tie->event, done->start))) {
        return;
    }
    uint64_t latest = ferry_now_ns() - (uint64_t)length;
    uint64_t start = tie->ns + (uint64_t)offset;
    start = start < latest ? start : latest;
    start = start > done->issued_ns ? start : done->issued_ns;
    tie->ns = start - (uint64_t)offset;
    if (tie->event.handle == NULL || llabs(offset) > distant_ns) {
        ferry_stream_event replaced = tie->event;
        *tie = (anchor){done->start, start};
        done->start = replaced;
    }
    report(timeline, &done->operation, start, start + (uint64_t)length);
}

static void destroy_events(span *own) {
    ferry_release_event(&own->start);
    ferry_release_event(&own->end);
}

/* Reports the spans that have finished, or else `all`. The lock is held. */
static void collect(ferry_timeline *timeline, bool all) {
    for (span *first = STAILQ_FIRST(&timeline->unfinished);
         first != NULL && (all || !ferry_event_is_pending(first->end));
         first = STAILQ_FIRST(&timeline->unfinished)) {
        STAILQ_REMOVE_HEAD(&timeline->unfinished, later);
        report_span(timeline, first);
        destroy_events(first);
        free(first);
    }
}

void ferry_trace_collect(void) {
    pthread_mutex_lock(&lock);
    ferry_timeline *each = NULL;
    LIST_FOREACH(each, &timelines, others) {
        collect(each, true);
    }
    pthread_mutex_unlock(&lock);
}

void ferry_trace_close(void) {
    if (getpid() != owner) {
        return;
    }
    pthread_mutex_lock(&lock);
    if (mode == ferry_trace_to_file) {
        ferry_trace_file_close();
    } else {
        ferry_summary_print();
    }
    mode = ferry_trace_off;
    pthread_mutex_unlock(&lock);
}

static void open_trace(void) {
    const ferry_settings *settings = ferry_settings_get();
    if (settings->trace == ferry_trace_to_file) {
        open_error = ferry_trace_file_open(settings->trace_path);
    }
    if (settings->trace != ferry_trace_off && open_error == 0) {
        owner = getpid();
        mode = settings->trace;
    }
}

ferry_status ferry_trace_start(const char *call) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_trace);
    if (open_error != 0) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "FERRY_TRACE is \"%.200s\", which cannot be written (%s); set it to "
                          "another file, or to summary",
                          ferry_settings_get()->trace_path, strerror(open_error));
    }
    return FERRY_OK;
}

/* Reading the settings fixes them all, so that is left until Ferry is used if it can be. */
static void open_or_complain(void) {
    const char call[] = "there is no trace";
    if (getenv("FERRY_TRACE") == NULL) {
        return;
    }
    const ferry_failure earlier = *ferry_thread_failure();
    if (ferry_settings_check(call) != FERRY_OK || ferry_trace_start(call) != FERRY_OK) {
        ferry_print_failure("", ferry_thread_failure());
    }
    *ferry_thread_failure() = earlier;
}

bool ferry_trace_is_on(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_or_complain);
    return mode != ferry_trace_off && getpid() == owner;
}

void ferry_trace_on_thread(const ferry_operation *operation, uint64_t start_ns) {
    enum { first_track = 1000000000 }; /* beyond those of queues */
    static _Thread_local uint64_t track;
    uint64_t end_ns = ferry_now_ns();
    end_ns += end_ns == start_ns;
    pthread_mutex_lock(&lock);
    if (mode == ferry_trace_to_file) {
        if (track == 0) {
            char name[32];
            (void)snprintf(name, sizeof name, "thread %d", gettid());
            track = first_track + (uint64_t)gettid();
            ferry_trace_file_track(track, name);
        }
        ferry_trace_file_slice(track, operation, start_ns, end_ns);
    } else if (mode == ferry_trace_summary) {
        ferry_summary_add(operation, end_ns - start_ns);
    }
    pthread_mutex_unlock(&lock);
}

void ferry_trace_note_fallback(const char *region, const char *what, const char *reason) {
    pthread_mutex_lock(&lock);
    if (mode == ferry_trace_summary) {
        ferry_summary_add_fallback(region, what, reason);
    }
    pthread_mutex_unlock(&lock);
}

/* Takes the lock if it returns true. */
static bool lock_file(void) {
    if (mode != ferry_trace_to_file || getpid() != owner) {
        return false;
    }
    pthread_mutex_lock(&lock);
    return true;
}

void ferry_trace_pool(const char *name, size_t live_bytes, size_t cached_bytes) {
    if (lock_file()) {
        ferry_trace_file_pool(name, live_bytes, cached_bytes);
        pthread_mutex_unlock(&lock);
    }
}

void ferry_timeline_set_name(ferry_timeline *timeline, const char *name) {
    if (lock_file()) {
        ferry_trace_file_track(timeline->id, name);
        pthread_mutex_unlock(&lock);
    }
}

ferry_timeline *ferry_timeline_create(const ferry_device *device, uint64_t id) {
    ferry_timeline *timeline = malloc(sizeof *timeline);
    if (timeline != NULL) {
        *timeline = (ferry_timeline){.device = device, .id = id};
        STAILQ_INIT(&timeline->unfinished);
        pthread_mutex_lock(&lock);
        LIST_INSERT_HEAD(&timelines, timeline, others);
        pthread_mutex_unlock(&lock);
    }
    return timeline;
}

void ferry_timeline_destroy(ferry_timeline *timeline) {
    pthread_mutex_lock(&lock);
    collect(timeline, true);
    LIST_REMOVE(timeline, others);
    pthread_mutex_unlock(&lock);
    free(timeline);
}

void ferry_timeline_begin(ferry_timeline *timeline, ferry_stream *stream) {
    timeline->began_ns = ferry_now_ns();
    timeline->began.handle = NULL;
    if (stream != NULL) {
        (void)ferry_record_event(stream, &timeline->began, false);
    }
}

/* An operation whose events or memory cannot be had is left out. */
static span *close_span(const ferry_timeline *timeline, ferry_stream *stream,
                        ferry_operation operation) {
    span own = {.operation = operation, .issued_ns = timeline->began_ns, .start = timeline->began};
    (void)ferry_record_event(stream, &own.end, false);
    span *kept = own.start.handle != NULL && own.end.handle != NULL ? malloc(sizeof *kept) : NULL;
    if (kept != NULL) {
        *kept = own;
    } else {
        destroy_events(&own);
    }
    return kept;
}

void ferry_timeline_end(ferry_timeline *timeline, ferry_stream *stream, ferry_operation operation) {
    span *issued = stream != NULL ? close_span(timeline, stream, operation) : NULL;
    uint64_t now = ferry_now_ns();
    pthread_mutex_lock(&lock);
    collect(timeline, false);
    if (issued != NULL) {
        STAILQ_INSERT_TAIL(&timeline->unfinished, issued, later);
    } else if (stream == NULL) {
        report(timeline, &operation, timeline->began_ns, now);
    }
    pthread_mutex_unlock(&lock);
}
