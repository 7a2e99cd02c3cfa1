#include "check/accesses.h"

#include "check/guard.h"
#include "check/races.h"
#include "memory/describe.h"
#include "queue/queue.h"

#include <stdlib.h>

struct ferry_accesses {
    size_t count, capacity;
    ferry_access each[];
};

/* A list becomes this if host memory runs out. */
static ferry_accesses incomplete;

typedef struct access_command {
    ferry_command base;
    bool is_after;
    size_t count;
    ferry_access accesses[];
} access_command;

void ferry_forget_accesses(ferry_accesses *list) {
    if (list != &incomplete) {
        free(list);
    }
}

static void append(ferry_accesses **list, ferry_access access) {
    size_t count = *list != NULL ? (*list)->count : 0;
    if (*list == &incomplete) {
        return;
    }
    if (*list == NULL || count == (*list)->capacity) {
        size_t capacity = (2 * count) + 8;
        ferry_accesses *grown = realloc(*list, sizeof *grown + (capacity * sizeof access));
        if (grown == NULL) {
            free(*list);
            *list = &incomplete;
            return;
        }
        grown->capacity = capacity;
        *list = grown;
    }
    (*list)->each[count] = access;
    (*list)->count = count + 1;
}

void ferry_add_range(ferry_accesses **list, ferry_byte_box box, bool writes) {
    ferry_region region = {0};
    if (box.begin != NULL) {
        (void)ferry_registry_find(&region, box.begin, 1);
        append(list, (ferry_access){NULL, box, region.serial, ferry_access_range, writes});
    }
}

void ferry_note_indexed(ferry_accesses *list, const void *pointer, bool writes) {
    for (size_t i = 0; list != NULL && i < list->count; i++) {
        if (list->each[i].box.begin == pointer && list->each[i].writes == writes) {
            list->each[i].kind = ferry_access_indexed;
            return;
        }
    }
}

static bool whole_of(ferry_access *access, const void *pointer, ferry_access_kind kind) {
    ferry_region region;
    if (pointer == NULL || !ferry_registry_find(&region, pointer, 1) ||
        region.origin == ferry_origin_internal) {
        return false;
    }
    *access =
        (ferry_access){NULL, ferry_flat_box(region.begin, region.bytes), region.serial, kind, true};
    return true;
}

void ferry_note_pointer(ferry_accesses **list, const void *pointer, bool writes) {
    ferry_access access;
    if (!whole_of(&access, pointer, ferry_access_pointer)) {
        return;
    }
    for (size_t i = 0; *list != NULL && i < (*list)->count; i++) {
        ferry_access *known = &(*list)->each[i];
        if (known->serial == access.serial) {
            known->writes |= writes && known->kind == ferry_access_pointer;
            return;
        }
    }
    access.writes = writes;
    append(list, access);
}

void ferry_note_end(ferry_accesses **list, const void *pointer) {
    ferry_access access;
    if (whole_of(&access, pointer, ferry_access_life)) {
        append(list, access);
    }
}

/* Work that a host function gives to another queue may be ordered by the function's own waits,
 * which are still to come. */
static bool order_is_known(const ferry_queue *queue) {
    const ferry_queue *caller = ferry_queue_of_host_function();
    return caller == NULL || caller == queue;
}

static size_t count_to_compare(const access_command *own, const ferry_queue *queue) {
    return order_is_known(queue) ? own->count : 0;
}

static ferry_status check(const ferry_command *command, const ferry_queue *queue) {
    const access_command *own = (const access_command *)command;
    ferry_status status = FERRY_OK;
    for (size_t i = 0; i < count_to_compare(own, queue) && status == FERRY_OK; i++) {
        if (own->accesses[i].box.run > 0) {
            status = ferry_check_races(&own->accesses[i], ferry_queue_order_of(queue));
        }
    }
    return status;
}

static void record(ferry_command *command, ferry_queue *queue) {
    const access_command *own = (const access_command *)command;
    const ferry_timestamp now = {ferry_queue_order_of(queue),
                                 ferry_queue_order_advance(ferry_queue_order_of(queue))};
    for (size_t i = 0; i < count_to_compare(own, queue); i++) {
        if (own->accesses[i].box.run > 0) {
            ferry_record_access(&own->accesses[i], now);
        }
    }
}

static ferry_status report_damage(const access_command *own, const ferry_region *region,
                                  ptrdiff_t offset) {
    if (own->is_after) {
        return ferry_fail(
            FERRY_ERR_BOUNDS, own->base.call,
            "it wrote at byte offset %td, outside %s; check its indices and its range", offset,
            ferry_describe_region(region).text);
    }
    return ferry_fail(FERRY_ERR_BOUNDS, own->base.call,
                      "before this call, something wrote at byte offset %td, outside %s; look at "
                      "host code, and at kernels that reach it other than by a writable argument",
                      offset, ferry_describe_region(region).text);
}

static ferry_status look_at_guards(ferry_command *command, ferry_queue *queue) {
    (void)queue;
    const access_command *own = (const access_command *)command;
    ferry_status status = FERRY_OK;
    uint64_t previous = 0;
    for (const ferry_access *each = own->accesses; each < own->accesses + own->count; each++) {
        ferry_region region;
        ptrdiff_t offset = 0;
        if (!each->writes || each->serial == previous) {
            continue;
        }
        previous = each->serial;
        if (ferry_registry_find(&region, each->box.begin, 1) && region.serial == each->serial &&
            region.is_guarded && ferry_find_damage(&offset, &region)) {
            status = report_damage(own, &region, offset);
        }
    }
    return status;
}

static ferry_command *create(const ferry_command *operation, const ferry_accesses *list,
                             bool is_after) {
    static const ferry_command_type before_work = {.run = look_at_guards,
                                                   .check = check,
                                                   .record = record,
                                                   .recordable = true,
                                                   .is_hidden = true};
    static const ferry_command_type before_free = {.run = look_at_guards,
                                                   .check = check,
                                                   .record = record,
                                                   .after_failure = true,
                                                   .releases = true,
                                                   .is_hidden = true};
    static const ferry_command_type after_work = {
        .run = look_at_guards, .recordable = true, .is_hidden = true};
    const ferry_command_type *before = operation->type->releases ? &before_free : &before_work;
    access_command *own =
        ferry_command_create(operation->call, is_after ? &after_work : before, ferry_worker_device,
                             sizeof *own + (list->count * sizeof *list->each));
    if (own != NULL) {
        own->is_after = is_after;
        own->count = list->count;
        for (size_t i = 0; i < list->count; i++) {
            own->accesses[i] = list->each[i];
            own->accesses[i].call = operation->call;
        }
    }
    return (ferry_command *)own;
}

ferry_status ferry_submit_checked(ferry_queue *queue, ferry_command *first, ferry_command *holders,
                                  ferry_accesses *list) {

    const char *call = first->call;
    bool frees = first->type->releases;
    ferry_command *before = list != &incomplete ? create(first, list, false) : NULL;
    ferry_command *after = before != NULL && !frees ? create(first, list, true) : NULL;
    ferry_forget_accesses(list);
    ferry_command_list all = {0};
    ferry_command_append(&all, before);
    ferry_command_append(&all, first);
    ferry_command_append(&all, after);
    if (before == NULL || (after == NULL && !frees)) {
        ferry_command_discard(all.head);
        ferry_command_discard(holders);
        return ferry_fail_host_memory(call);
    }
    return ferry_queue_submit_holding(queue, all.head, holders);
}

ferry_status ferry_check_end(const char *call, const ferry_queue *queue, const void *pointer) {
    ferry_access access;
    ferry_status status = FERRY_OK;
    if (whole_of(&access, pointer, ferry_access_life) && access.box.run > 0 &&
        order_is_known(queue)) {
        access.call = call;
        ferry_order_lock();
        status = ferry_check_races(&access, ferry_queue_order_of(queue));
        ferry_order_unlock();
    }
    return status;
}

void ferry_check_note_free(ferry_queue *queue) {
    ferry_order_lock();
    ferry_queue_order_of(queue)->latest_free = ferry_queue_order_of(queue)->latest;
    ferry_order_unlock();
}

void ferry_check_note_allocation(const char *call, ferry_queue *queue, const void *pointer) {
    ferry_access access;
    if (whole_of(&access, pointer, ferry_access_life) && access.box.run > 0) {
        access.call = call;
        ferry_order_lock();
        ferry_record_access(&access, (ferry_timestamp){ferry_queue_order_of(queue),
                                                       ferry_queue_order_of(queue)->latest_free});
        ferry_order_unlock();
    }
}
