#include "regions/queued.h"

#include "memory/buffer.h"
#include "queue/queue.h"
#include "regions/claims.h"
#include "regions/libomptarget.h"
#include "regions/running.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct known_twin {
    const char *host, *twin;
    size_t bytes;
    uint64_t round;
    uint64_t version; /* of the mappings, if it holds beyond its round; else 0 */
    bool borrows;
} known_twin;

/* A region's map types never change, so its shape follows from these. */
typedef struct known_plan {
    const ferry_program_region *region;
    uint64_t iterations;
    int32_t teams, threads;
    ferry_word_launch shape;
} known_plan;

enum { known_twin_count = 61, known_plan_count = 31 };

/* What a queue has once it has run a region on its stream.
 *
 * A graph's regions are all prepared before any is issued. They make one round, in which each
 * address is looked up once. */
typedef struct ferry_region_state {
    ferry_attachment attachment;
    ferry_stream *stream;
    void *scratch;     /* once a reduction has needed it */
    bool has_borrowed; /* since an unmapping last waited for its stream */
    bool borrows;
    size_t prepared; /* and not yet concluded */
    uint64_t round, version;
    known_twin known[known_twin_count];
    known_plan plans[known_plan_count];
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
    region_state *state = attachments->regions == NULL ? calloc(1, sizeof *state) : NULL;
    if (state != NULL) {
        state->attachment.destroy = destroy_state;
        state->stream = ferry_queue_stream(queue);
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
        state->version = ferry_mappings_version(); /* a mapping that ends after this waits for it */
    }
    return state->borrows && unmappers == 0;
}

static void begin_preparing(region_state *state) {
    if (state->prepared++ == 0) {
        state->round++;
        state->version = ferry_mappings_version();
    }
}

static bool is_current(region_state *state, uint64_t version, bool borrows) {
    return version != 0 && (!borrows || borrow(state)) && version == state->version;
}

/* Sets where the device has an entry, and returns whether that is all that its clause asks for. A
 * buffer's twin lasts until the queue reaches its destruction. */
__attribute__((cold)) static bool look_up(known_twin *found, region_state *state,
                                          ferry_queue *queue, int number,
                                          const ferry_map_list *list, size_t entry) {
    ferry_twin of_buffer;
    bool has_buffer = ferry_find_twin(&of_buffer, queue, number, found->host);
    found->borrows = !has_buffer && found->bytes > 0;
    if (found->borrows && !borrow(state)) {
        return false;
    }
    ferry_known_twins known;
    ferry_hold_mappings(
        &known, number,
        &(ferry_map_list){1, &list->begins[entry], &list->sizes[entry], &list->types[entry], NULL});
    ferry_release_mappings();
    if (known.found != 0 && !(has_buffer && of_buffer.is_unmapped)) {
        found->twin = known.addresses[0];
        found->version = state->version;
        return true;
    }
    if (has_buffer) {
        found->twin = of_buffer.address;
        return found->bytes <= of_buffer.bytes_left;
    }
    if (found->bytes == 0) {
        found->twin = ferry_look_up_pointer(list->begins[entry], ferry_queue_device(queue));
        return found->twin != NULL || (list->types[entry] & must_be_present) == 0;
    }
    found->twin = ferry_is_claimed(number, list, entry)
                      ? NULL
                      : ferry_look_up_range(found->host, found->bytes, number);
    return found->twin != NULL;
}

/* NULL if the entry needs more than to be looked up. */
static const known_twin *find(region_state *state, ferry_queue *queue, int number,
                              const ferry_map_list *list, size_t entry) {
    known_twin found = {
        .host = list->begins[entry], .bytes = (size_t)list->sizes[entry], .round = state->round};
    known_twin *known = &state->known[(uintptr_t)found.host % known_twin_count];
    if (known->host == found.host && known->bytes == found.bytes &&
        (known->twin != NULL || (list->types[entry] & must_be_present) == 0) &&
        (known->round == state->round || is_current(state, known->version, known->borrows))) {
        return known;
    }
    if (!look_up(&found, state, queue, number, list, entry)) {
        return NULL;
    }
    *known = found;
    return known;
}

static bool write_parameters(ferry_queued_region *own, uint64_t *word, ferry_queue *queue,
                             int number, const ferry_kernel_arguments *arguments) {
    const ferry_map_list list = ferry_maps_of(arguments);
    own->version = own->state->version;
    own->borrows = false;
    for (size_t i = 0; i < list.count; i++) {
        const char *twin = NULL;
        /* Where nothing is newly mapped, no pointer is attached. */
        bool is_idle = (list.types[i] & (attaches | always | is_private)) == attaches;
        if ((list.types[i] & is_literal) == 0 && !is_idle) {
            const known_twin *known =
                (list.types[i] & (is_private | always)) == 0 && ferry_is_plain_entry(&list, i)
                    ? find(own->state, queue, number, &list, i)
                    : NULL;
            if (known == NULL) {
                return false;
            }
            twin = known->twin;
            own->version = known->version == own->version ? own->version : 0;
            own->borrows |= known->borrows;
        }
        if ((list.types[i] & is_parameter) != 0) {
            *word++ = ferry_parameter_for(arguments, i, twin);
        }
    }
    return true;
}

static bool plan(ferry_region_launch *launch, region_state *state,
                 const ferry_program_region *region, const ferry_kernel_arguments *arguments) {
    known_plan *known = &state->plans[(uintptr_t)region % known_plan_count];
    if (known->region == region && known->iterations == arguments->iterations &&
        known->teams == arguments->teams[0] && known->threads == arguments->threads[0] &&
        arguments->shared_bytes == 0) {
        launch->shape = known->shape;
        return true;
    }
    if (ferry_plan_region(launch, region, arguments) != NULL) {
        return false;
    }
    *known = (known_plan){region, arguments->iterations, arguments->teams[0], arguments->threads[0],
                          launch->shape};
    return true;
}

bool ferry_prepare_region(ferry_queued_region *own, ferry_region_launch *launch, ferry_queue *queue,
                          const ferry_program_region *region,
                          const ferry_kernel_arguments *arguments) {
    region_state *state = region->device == ferry_queue_device(queue) ? state_of(queue) : NULL;
    if (state == NULL || !plan(launch, state, region, arguments)) {
        return false;
    }
    own->state = state;
    begin_preparing(state);
    bool reduces = ferry_reduces_across_teams(region);
    if (reduces && state->scratch == NULL) {
        state->scratch = ferry_make_region_scratch(region->device, NULL);
    }
    if ((reduces && state->scratch == NULL) ||
        !write_parameters(own, launch->words + ferry_first_argument_word, queue, region->number,
                          arguments)) {
        ferry_conclude_region(own);
        return false;
    }
    if (!ferry_keeps_all_pointers(region)) {
        const ferry_map_list list = ferry_maps_of(arguments);
        ferry_reveal_twins(region->number, &list, ferry_kept_entries(&list, &region->facts));
    }
    ferry_finish_regions();
    ferry_give_scratch(launch, reduces ? state->scratch : NULL);
    return true;
}

bool ferry_prepare_region_again(ferry_queued_region *own) {
    if (own->version == 0) {
        return false;
    }
    begin_preparing(own->state);
    if (!is_current(own->state, own->version, own->borrows)) {
        ferry_conclude_region(own);
        return false;
    }
    ferry_finish_regions();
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
        if (each->has_borrowed) {
            each->has_borrowed = false;
            (void)ferry_stream_wait(each->stream);
        }
    }
    pthread_rwlock_unlock(&lock);
}

void ferry_end_unmapping(void) {
    unmappers--;
}
