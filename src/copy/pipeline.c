/* One thread leads. It alone calls the driver, whose lock would put several to sleep in turn, and
 * between those calls it packs or unpacks pieces as its helpers do. */
#include "copy/pipeline.h"

#include "base/counter.h"
#include "base/waiting.h"
#include "copy/direct.h"
#include "copy/plan.h"
#include "copy/runs.h"
#include "copy/staging.h"
#include "copy/staging_workers.h"
#include "copy/tuning.h"
#include "device/device.h"
#include "queue/queue.h"

typedef struct slot {
    ferry_counter pieces_done; /* of all the chunks that it has held */
    bool on_stream;            /* work that uses it may still be there */
    ferry_stream_event event;  /* after that work; without one, the whole stream is waited for */
} slot;

typedef struct pipeline {
    const char *call;
    ferry_queue *queue;
    const ferry_pipeline_plan *plan;
    char *staging;
    size_t chunks, pieces; /* the latter of each chunk; one at an edge has some that are empty */
    uint64_t spin_ns;
    ferry_counter opened; /* the chunks whose pieces may be taken */
    atomic_size_t next_piece;
    atomic_bool failed; /* then the rest goes through the motions, and moves nothing */
    slot slots[ferry_staging_slots];

    /* The leader's own. Each counts chunks: those that the GPU has been given, that it has moved,
     * and whose pieces are all done. */
    size_t issued, landed, pieced;
    ferry_failure failure;
} pipeline;

static slot *slot_of(pipeline *work, size_t chunk) {
    return &work->slots[chunk % work->plan->slots];
}

/* Between a chunk's slot and its source, or else its destination. */
static ferry_transfer half_of(const pipeline *work, size_t chunk, bool inwards) {
    ferry_transfer half = ferry_piece_of(&work->plan->whole, &work->plan->chunks, chunk);
    ferry_byte_box *packed = inwards ? &half.dst : &half.src;
    packed->begin = work->staging + (chunk % work->plan->slots * ferry_staging_slot_bytes);
    packed->pitch[0] = packed->run;
    packed->pitch[1] = packed->run * packed->count[0];
    *(inwards ? &half.to : &half.from) =
        (ferry_place){.device = ferry_host_device(), .pinned = true, .known = true};
    return half;
}

static void note(pipeline *work, ferry_status status) {
    if (status != FERRY_OK && !work->failed) {
        work->failure = *ferry_thread_failure();
        work->failed = true;
    }
}

/* Issues the steps that can go on the queue's stream, and runs the others. */
static void start_on_device(pipeline *work, slot *used, ferry_transfer half) {
    ferry_queue *queue = work->queue;
    ferry_steps steps = {.call = work->call, .queue = queue};
    ferry_merge_dimensions(&half);
    ferry_plan(&steps, &half, 1);
    for (ferry_command *step = steps.commands.head; step != NULL && steps.status == FERRY_OK;
         step = step->next) {
        used->on_stream |= step->on_stream;
        steps.status = step->on_stream ? step->type->issue(step, queue, ferry_queue_stream(queue))
                                       : step->type->run(step, queue);
    }
    note(work, steps.status);
    ferry_command_discard(steps.commands.head);
    if (used->on_stream && work->chunks > 1) {
        (void)ferry_record_event(ferry_queue_stream(queue), &used->event,
                                 ferry_current_wait_mode() == FERRY_WAIT_SLEEP);
    }
}

static bool is_moving(const slot *used) {
    return used->on_stream && (used->event.handle == NULL || ferry_event_is_pending(used->event));
}

static void await_device(pipeline *work, slot *used) {
    const ferry_device *device = ferry_queue_device(work->queue);
    if (!used->on_stream) {
        return;
    }
    const char *error = used->event.handle != NULL
                            ? ferry_wait_for_event(used->event)
                            : ferry_stream_wait(ferry_queue_stream(work->queue));
    note(work, ferry_backend_status(work->call, device, error));
    /* A stream may have told the queue of a failure instead. */
    ferry_failure failure;
    if (ferry_queue_pending_failure(work->queue, &failure) != NULL) {
        note(work, ferry_raise(&failure));
    }
    ferry_release_event(&used->event);
    used->on_stream = false;
}

/* What the GPU will touch next must not be left in this core's cache. A download that goes round
 * the ring pushes it out by itself. */
static void move_on_host(const ferry_pipeline_plan *plan, ferry_transfer piece) {
    size_t whole_bytes = ferry_box_bytes(&plan->whole.dst);
    ferry_merge_dimensions(&piece);
    bool past_cache = piece.dst.run >= ferry_uncached_from_run &&
                      (plan->uploads || whole_bytes >= ferry_uncached_from_bytes);
    ferry_copy_on_host(&piece.dst, &piece.src, past_cache);
    if (plan->uploads ? !past_cache : whole_bytes < plan->slots * ferry_staging_slot_bytes) {
        ferry_demote((plan->uploads ? piece.dst : piece.src).begin, ferry_box_bytes(&piece.dst));
    }
}

static void move_piece(pipeline *work, size_t chunk, size_t index) {
    const ferry_pipeline_plan *plan = work->plan;
    ferry_transfer half = half_of(work, chunk, plan->uploads);
    if (ferry_has_own_memory((plan->uploads ? half.from : half.to).device)) {
        start_on_device(work, slot_of(work, chunk), half);
        await_device(work, slot_of(work, chunk));
        return;
    }
    const size_t *size = plan->pieces.size;
    ferry_cut cut = ferry_cut_into_tiles(&half, size[0], size[1], size[2]);
    if (index < ferry_piece_count(&cut)) {
        move_on_host(plan, ferry_piece_of(&half, &cut, index));
    }
}

/* False if no piece of the first `chunks` chunks is left. */
static bool take_piece(pipeline *work, size_t chunks) {
    size_t next = work->next_piece;
    do {
        if (next >= chunks * work->pieces) {
            return false;
        }
    } while (!atomic_compare_exchange_weak(&work->next_piece, &next, next + 1));
    if (!work->failed) {
        move_piece(work, next / work->pieces, next % work->pieces);
    }
    ferry_counter_increment(&slot_of(work, next / work->pieces)->pieces_done);
    return true;
}

static void help(pipeline *work) {
    for (size_t chunks = 1; chunks <= work->chunks; chunks++) {
        ferry_counter_wait(&work->opened, chunks, work->spin_ns);
        while (take_piece(work, chunks)) {
        }
    }
}

/* What its slot's counter reaches when all the pieces of a chunk are done. */
static uint64_t end_of_pieces(const pipeline *work, size_t chunk) {
    return ((chunk / work->plan->slots) + 1) * work->pieces;
}

/* Returns how many are open. */
static size_t open_chunks(pipeline *work) {
    size_t wanted = work->landed + (work->plan->uploads ? work->plan->slots : 0);
    size_t open = ferry_counter_read(&work->opened);
    for (; open < wanted && open < work->chunks; open++) {
        ferry_counter_increment(&work->opened);
    }
    return open;
}

static void issue_a_ready_chunk(pipeline *work) {
    bool uploads = work->plan->uploads;
    while (work->pieced < work->chunks &&
           ferry_counter_read(&slot_of(work, work->pieced)->pieces_done) >=
               end_of_pieces(work, work->pieced)) {
        work->pieced++;
    }
    if (work->issued < work->pieced + (uploads ? 0 : work->plan->slots) &&
        work->issued < work->chunks) {
        if (!work->failed) {
            start_on_device(work, slot_of(work, work->issued),
                            half_of(work, work->issued, !uploads));
        }
        work->issued++;
    }
}

/* It keeps the GPU fed first, then the helpers, and only then takes a piece or waits. */
static void lead(pipeline *work) {
    while (work->landed < work->chunks || work->pieced < work->chunks) {
        size_t open = open_chunks(work);
        size_t issued_before = work->issued;
        issue_a_ready_chunk(work);
        slot *oldest = work->landed < work->issued ? slot_of(work, work->landed) : NULL;
        bool has_landed = oldest != NULL && !is_moving(oldest);
        if (!has_landed && (work->issued > issued_before || take_piece(work, open))) {
            continue;
        }
        if (oldest != NULL) {
            await_device(work, oldest);
            work->landed++;
        } else if (work->pieced < work->chunks) {
            ferry_counter_wait(&slot_of(work, work->pieced)->pieces_done,
                               end_of_pieces(work, work->pieced), work->spin_ns);
        }
    }
}

static void take_part(void *work, bool leads) {
    (leads ? lead : help)(work);
}

ferry_status ferry_run_pipeline(const char *call, ferry_queue *queue,
                                const ferry_pipeline_plan *plan) {
    char *staging = ferry_staging_borrow();
    if (staging == NULL) {
        const ferry_strided_copy whole = ferry_strided_copy_of(&plan->whole);
        return ferry_run_copy(call, &whole);
    }
    const ferry_device *near = (plan->uploads ? plan->whole.to : plan->whole.from).device;
    pipeline work = {.call = call,
                     .queue = queue,
                     .plan = plan,
                     .staging = staging,
                     .chunks = ferry_piece_count(&plan->chunks),
                     .pieces = ferry_piece_count(&plan->pieces),
                     .spin_ns = ferry_wait_spin_ns(near->kind)};
    ferry_counter_init(&work.opened);
    for (size_t i = 0; i < plan->slots; i++) {
        ferry_counter_init(&work.slots[i].pieces_done);
    }
    ferry_share_staging(take_part, &work, plan->threads);
    for (size_t i = 0; i < plan->slots; i++) {
        ferry_counter_destroy(&work.slots[i].pieces_done);
    }
    ferry_counter_destroy(&work.opened);
    ferry_staging_give_back(staging);
    if (work.failed) {
        (void)ferry_raise(&work.failure);
    }
    return work.failure.status;
}
