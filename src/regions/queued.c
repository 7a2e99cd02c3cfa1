#include "regions/queued.h"

#include "memory/buffer.h"
#include "queue/queue.h"
#include "regions/claims.h"
#include "regions/libomptarget.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct known_twin {
    const char *host, *twin;
    size_t bytes;
    uint64_t round;
} known_twin;

enum { known_twin_count = 61 };

/* What a queue has once it has run a region on its stream.
 *
 * A graph's regions are all prepared before any is issued. They make one round, in which each
 * address is looked up once. */
typedef struct ferry_region_state {
    ferry_attachment attachment;
    ferry_stream *stream;
    void *scratch; /* once a reduction has needed it */
    atomic_bool has_borrowed;
    bool borrows;
    size_t prepared; /* and not yet concluded */
    uint64_t round;
    known_twin known[known_twin_count];
    LIST_ENTRY(ferry_region_state) others;
} region_state;

/* A borrower holds it for reading, from its look at the mappings until it is on its stream. */
static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
static LIST_HEAD(, ferry_region_state) states;
static atomic_uint unmappers;

static void destroy_state(ferry_attachment *attachment) {
    region_state *state = (region_state *)attachment;
    pthread_rwlock_wrlock(&lock);
    LIST_REMOVE(state, others);
    pthread_rwlock_unlock(&lock);
    const ferry_device *device = state->stream->device;
    if (state->scratch != NULL) {
        device->backend->free(device, state->scratch, false);
    }
    free(state);
}

/* NULL if memory has run out. */
static region_state *state_of(ferry_queue *queue) {
    ferry_attachments *attachments = ferry_queue_attachments(queue);
    region_state *state = attachments->regions == NULL ? malloc(sizeof *state) : NULL;
    if (state != NULL) {
        *state = (region_state){.attachment = {destroy_state}, .stream = ferry_queue_stream(queue)};
        pthread_rwlock_wrlock(&lock);
        LIST_INSERT_HEAD(&states, state, others);
        pthread_rwlock_unlock(&lock);
        attachments->regions = &state->attachment;
    }
    return (region_state *)attachments->regions;
}

static bool borrow(region_state *state) {
    if (!state->borrows && pthread_rwlock_tryrdlock(&lock) == 0) {
        state->borrows = true;
        state->has_borrowed = true;
    }
    return state->borrows && unmappers == 0;
}

/* Sets where the device has an entry, and returns whether that is all that its clause asks for. A
 * buffer's twin lasts until the queue reaches its destruction. */
static bool look_up(const char **twin, region_state *state, ferry_queue *queue, int number,
                    const ferry_map_list *list, size_t entry) {
    const char *host = list->begins[entry];
    size_t bytes = (size_t)list->sizes[entry];
    ferry_twin of_buffer;
    if (ferry_find_twin(&of_buffer, queue, number, host)) {
        *twin = of_buffer.address;
        return bytes <= of_buffer.bytes_left;
    }
    if (bytes > 0 && (!borrow(state) || ferry_is_claimed(number, list, entry))) {
        return false;
    }
    if (bytes == 0) {
        *twin = ferry_look_up_pointer(list->begins[entry], ferry_queue_device(queue));
        return *twin != NULL || (list->types[entry] & must_be_present) == 0;
    }
    *twin = ferry_look_up_range(host, bytes, number);
    return *twin != NULL;
}

static bool find(const char **twin, region_state *state, ferry_queue *queue, int number,
                 const ferry_map_list *list, size_t entry) {
    const char *host = list->begins[entry];
    size_t bytes = (size_t)list->sizes[entry];
    known_twin *known = &state->known[(uintptr_t)host % known_twin_count];
    if (known->round == state->round && known->host == host && known->bytes == bytes &&
        (known->twin != NULL || (list->types[entry] & must_be_present) == 0)) {
        *twin = known->twin;
        return true;
    }
    if (!look_up(twin, state, queue, number, list, entry)) {
        return false;
    }
    *known = (known_twin){host, *twin, bytes, state->round};
    return true;
}

static bool write_parameters(ferry_queued_region *own, ferry_queue *queue, int number,
                             const ferry_kernel_arguments *arguments) {
    const ferry_map_list list = ferry_maps_of(arguments);
    uint64_t *word = own->launch.words + ferry_first_argument_word;
    for (size_t i = 0; i < list.count; i++) {
        const char *twin = NULL;
        /* Where nothing is newly mapped, no pointer is attached. */
        bool is_idle = (list.types[i] & (attaches | always | is_private)) == attaches;
        if ((list.types[i] & is_literal) == 0 && !is_idle &&
            ((list.types[i] & (is_private | always)) != 0 || !ferry_is_plain_entry(&list, i) ||
             !find(&twin, own->state, queue, number, &list, i))) {
            return false;
        }
        if ((list.types[i] & is_parameter) != 0) {
            *word++ = ferry_parameter_for(arguments, i, twin);
        }
    }
    return true;
}

bool ferry_prepare_region(ferry_queued_region *own, ferry_queue *queue,
                          const ferry_program_region *region,
                          const ferry_kernel_arguments *arguments) {
    region_state *state = region->device == ferry_queue_device(queue) &&
                                  ferry_plan_region(&own->launch, region, arguments) == NULL
                              ? state_of(queue)
                              : NULL;
    if (state == NULL) {
        return false;
    }
    own->state = state;
    state->round += state->prepared++ == 0;
    bool reduces = ferry_reduces_across_teams(region);
    if (reduces && state->scratch == NULL) {
        state->scratch = ferry_make_region_scratch(region->device, NULL);
    }
    if ((reduces && state->scratch == NULL) ||
        !write_parameters(own, queue, region->number, arguments)) {
        ferry_conclude_region(own);
        return false;
    }
    ferry_give_scratch(&own->launch, reduces ? state->scratch : NULL);
    return true;
}

void ferry_conclude_region(const ferry_queued_region *own) {
    region_state *state = own->state;
    if (--state->prepared == 0 && state->borrows) {
        state->borrows = false;
        pthread_rwlock_unlock(&lock);
    }
}

/* A stream's fault is for its own queue to report. */
void ferry_begin_unmapping(void) {
    unmappers++;
    pthread_rwlock_wrlock(&lock);
    for (region_state *each = LIST_FIRST(&states); each != NULL; each = LIST_NEXT(each, others)) {
        if (atomic_exchange(&each->has_borrowed, false)) {
            (void)ferry_stream_wait(each->stream);
        }
    }
    pthread_rwlock_unlock(&lock);
}

void ferry_end_unmapping(void) {
    unmappers--;
}
