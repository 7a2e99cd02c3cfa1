#include "constructs/device_work.h"

#include "base/teams.h"
#include "base/workers.h"
#include "constructs/command.h"
#include "device/device.h"
#include "queue/queue.h"

#include <omp.h>
#include <stdio.h>
#include <string.h>

int ferry_construct_device(int64_t number) {
    return number == -1 ? omp_get_default_device() : (int)number;
}

/* A host function's helpers cannot tell whether the queue is waiting for them, so they do not wait
 * for it. A construct that has a token is ordered by its own queue alone. */
static bool follows_default_queue(void) {
    if (ferry_is_in_call() || ferry_workers_are_closing() || ferry_is_forked()) {
        return false;
    }
    return ferry_queue_of_host_function() != NULL ? ferry_running_target_construct() == NULL
                                                  : !ferry_serves_a_worker();
}

void ferry_follow_default_queue(int64_t number) {
    const ferry_device *device =
        ferry_devices_are_known() ? ferry_discovered_device(ferry_construct_device(number)) : NULL;
    ferry_queue *queue = device != NULL ? ferry_existing_default_queue(device) : NULL;
    if (queue != NULL && follows_default_queue()) {
        (void)ferry_queue_wait_quietly(queue);
    }
}

bool ferry_times_device_work(void) {
    return !ferry_is_in_call() && ferry_spans_are_wanted() &&
           (ferry_queue_of_host_function() != NULL || !ferry_serves_a_worker());
}

/* The location is ";file;function;line;column;;", with line 0 unless it was compiled with -g. A
 * region is "__omp_offloading_device_file_function_lline". */
void ferry_describe_work(char *text, size_t capacity, const ferry_device_work *work) {
    char path[1024] = "";
    char function[ferry_trace_name_bytes] = "";
    char line[16] = "0";
    int start = 0;
    if (work->location != NULL && work->location->text != NULL) {
        (void)sscanf(work->location->text, ";%1023[^;];%159[^;];%15[0-9]", path, function, line);
    }
    if (work->region != NULL) {
        (void)sscanf(work->region, "__omp_offloading_%*[0-9a-f]_%*[0-9a-f]_%n", &start);
    }
    const char *end = NULL;
    for (const char *each = start > 0 ? strstr(work->region + start, "_l") : NULL; each != NULL;
         each = strstr(each + 1, "_l")) {
        end = each;
    }
    if (strcmp(line, "0") != 0) {
        (void)snprintf(text, capacity, "%s in %.80s (%s:%s)", work->kind, function, basename(path),
                       line);
    } else if (end != NULL) {
        const char *name = work->region + start;
        (void)snprintf(text, capacity, "%s in %.*s (line %.*s)", work->kind,
                       end - name < 80 ? (int)(end - name) : 80, name,
                       (int)strspn(end + 2, "0123456789"), end + 2);
    } else {
        (void)snprintf(text, capacity, "%s", work->kind);
    }
}

void ferry_device_work_begin(ferry_device_work *work) {
    work->is_timed = ferry_times_device_work();
    if (work->is_timed) {
        char name[2 * ferry_trace_name_bytes];
        ferry_describe_work(name, sizeof name, work);
        work->span = (ferry_span){.bytes = work->bytes};
        ferry_span_begin(&work->span, name);
    }
}

/* A construct that is a command lends that its name, and is on its queue's timeline. */
void ferry_device_work_end(const ferry_device_work *work, bool has_run) {
    static _Thread_local char lent[ferry_trace_name_bytes];
    if (!work->is_timed) {
        return;
    }
    ferry_command *command = ferry_running_target_construct();
    if (command != NULL) {
        command->call = memcpy(lent, work->span.name, sizeof lent);
        command->moved_bytes = work->bytes;
    }
    ferry_span_end(&work->span, has_run && command == NULL);
}
