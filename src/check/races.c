#include "check/races.h"

#include "base/status.h"
#include "memory/describe.h"

#include <stdlib.h>
#include <string.h>

/* Memory and time are bounded by forgetting the oldest of a full bucket, which can only miss
 * races. */
enum { bucket_count = 1024, most_in_a_bucket = 1024 };

typedef struct entry {
    ferry_access access;
    ferry_timestamp timestamp;
} entry;

typedef struct bucket {
    entry *entries;
    size_t count, capacity;
} bucket;

static bucket buckets[bucket_count];

/* Bucket 0 is for pageable memory alone. */
static bucket *bucket_of(const ferry_access *access) {
    return &buckets[access->serial == 0 ? 0 : 1 + (access->serial % (bucket_count - 1))];
}

static bool is_vague(const ferry_access *access) {
    return access->kind == ferry_access_pointer || access->kind == ferry_access_indexed;
}

/* Whether the two may well keep to separate bytes. */
static bool is_presumed(const ferry_access *a, const ferry_access *b) {
    return (is_vague(a) || is_vague(b)) && a->kind != ferry_access_life &&
           b->kind != ferry_access_life;
}

static const char *verb_of(const ferry_access *access, bool is_earlier) {
    if (access->kind == ferry_access_life) {
        return is_earlier ? "allocates" : "frees";
    }
    if (is_vague(access)) {
        return access->writes ? "may write" : "may read";
    }
    return access->writes ? "writes" : "reads";
}

static ferry_status refuse(const ferry_access *access, const ferry_queue_order *order,
                           const entry *earlier) {
    ferry_region region;
    bool presumed = is_presumed(access, &earlier->access);
    if (presumed && ferry_registry_find(&region, access->box.begin, 1) && region.is_shared) {
        return FERRY_OK;
    }
    bool has_pointer =
        access->kind == ferry_access_pointer || earlier->access.kind == ferry_access_pointer;
    return ferry_fail(FERRY_ERR_RACE, access->call,
                      "%s %s %s, which %s %s on %s, with no event or wait between them; order them "
                      "with ferry_queue_wait_event()%s%s",
                      order->name, verb_of(access, false),
                      ferry_describe_pointer(access->box.begin).text, earlier->access.call,
                      verb_of(&earlier->access, true), earlier->timestamp.order->name,
                      presumed && has_pointer ? ", or make a pointer const" : "",
                      presumed ? ", or call ferry_pointer_allow_sharing()" : "");
}

ferry_status ferry_check_races(const ferry_access *access, const ferry_queue_order *order) {
    const bucket *own = bucket_of(access);
    ferry_status status = FERRY_OK;
    for (size_t i = own->count; status == FERRY_OK && i-- > 0;) {
        const entry *earlier = &own->entries[i];
        if (earlier->access.serial == access->serial &&
            (earlier->access.writes || access->writes) &&
            !ferry_timestamp_precedes(earlier->timestamp, order) &&
            ferry_boxes_share_a_byte(&earlier->access.box, &access->box)) {
            status = refuse(access, order, earlier);
        }
    }
    return status;
}

/* Whatever would race with the earlier one then races with the later. */
static bool supersedes(const entry *later, const entry *earlier) {
    return later->timestamp.order == earlier->timestamp.order &&
           later->access.serial == earlier->access.serial &&
           later->access.kind == earlier->access.kind &&
           (later->access.writes || !earlier->access.writes) &&
           memcmp(&later->access.box, &earlier->access.box, sizeof later->access.box) == 0;
}

static void make_room(bucket *own, const entry *added) {
    size_t kept = 0;
    for (size_t i = 0; i < own->count; i++) {
        const entry *each = &own->entries[i];
        if (ferry_timestamp_is_over(each->timestamp) || supersedes(added, each) ||
            (i == 0 && own->count == most_in_a_bucket)) {
            ferry_queue_order_release(each->timestamp.order);
        } else {
            own->entries[kept++] = *each;
        }
    }
    own->count = kept;
    if (own->count == own->capacity) {
        size_t capacity = own->capacity > 0 ? 2 * own->capacity : 2;
        entry *grown = reallocarray(own->entries, capacity, sizeof *grown);
        own->entries = grown != NULL ? grown : own->entries;
        own->capacity = grown != NULL ? capacity : own->capacity;
    }
}

void ferry_record_access(const ferry_access *access, ferry_timestamp timestamp) {
    const entry added = {*access, timestamp};
    bucket *own = bucket_of(access);
    timestamp.order->references++;
    make_room(own, &added);
    if (own->count < own->capacity) {
        own->entries[own->count++] = added;
    } else {
        ferry_queue_order_release(timestamp.order);
    }
}
