/* Each item is a fiber, which runs until it meets the others and then hands over to the next. A
 * warp goes on alone until all of it is at a barrier or at the end, so each sync point costs an
 * item one switch, and items that disagree about where to meet are found out. */
#include "launch/group.h"

#include "launch/fiber.h"

#include <ferry/detail/item.h>
#include <stdlib.h>
#include <string.h>

enum { max_lanes = 64, shared_alignment = 64 };

typedef struct runner runner;

typedef struct item {
    ferry_detail_cpu_work work; /* first, so that a kernel's pointer to it leads here */
    ferry_detail_sync_kind kind;
    const char *site;
    uint64_t operand, result;
    runner *runner;
    ferry_fiber fiber;
} item;

/* One thread's state. */
struct runner {
    ferry_group_job *job;
    item *items;
    uint32_t size; /* of the present group */
    uint32_t votes, counted_votes;
    bool stopping;
    ferry_fiber thread;
};

static const char end_of_kernel[] = "the end of the kernel";

/* The first failure of a job is the one that it reports. */
static void fail_job(ferry_group_job *job) {
    if (!atomic_exchange(&job->failed, true)) {
        job->failure = *ferry_thread_failure();
    }
}

uint64_t ferry_refuse_sync(ferry_detail_cpu_work *work, ferry_detail_sync_kind kind,
                           const char *site, uint64_t operand) {
    (void)kind, (void)operand;
    ferry_group_job *job = work->job;
    ferry_note_failure(FERRY_ERR_DEVICE, job->call,
                       "the operation at %s needs a FERRY_GROUP_KERNEL", site);
    fail_job(job);
    return 0;
}

static ferry_fiber *report_disagreement(runner *own, const item *one, const item *other) {
    const ferry_detail_grid *grid = own->job->args;
    const ferry_detail_cpu_work *work = &one->work;
    ferry_note_failure(
        FERRY_ERR_DEVICE, own->job->call,
        "in group (%zu, %zu, %zu), item %u is at %s but item %u is at %s; every item of a "
        "group must reach each barrier, and every item of a warp each warp operation",
        (size_t)(grid->x.first_group + work->group_x),
        (size_t)(grid->y.first_group + work->group_y),
        (size_t)(grid->z.first_group + work->group_z), work->rank, one->site, other->work.rank,
        other->site);
    fail_job(own->job);
    return &own->thread;
}

static bool agree(const item *one, const item *other) {
    return one->kind == other->kind &&
           (one->site == other->site || strcmp(one->site, other->site) == 0);
}

/* Gives the items their places in the next group. Returns false if there is none. */
static bool start_group(runner *own) {
    const ferry_detail_grid *grid = own->job->args;
    size_t group = own->job->next_group++;
    size_t layer = (size_t)grid->x.tiles * grid->y.tiles;
    if (group >= layer * grid->z.tiles || own->job->failed) {
        return false;
    }
    uint32_t group_x = (uint32_t)(group % grid->x.tiles);
    uint32_t group_y = (uint32_t)(group % layer / grid->x.tiles);
    uint32_t group_z = (uint32_t)(group / layer);
    uint32_t nx = ferry_detail_local_size(grid->x, group_x);
    uint32_t ny = ferry_detail_local_size(grid->y, group_y);
    uint32_t nz = ferry_detail_local_size(grid->z, group_z);
    own->size = 0;
    for (uint32_t z = 0; z < nz; z++) {
        for (uint32_t y = 0; y < ny; y++) {
            for (uint32_t x = 0; x < nx; x++) {
                ferry_detail_cpu_work *work = &own->items[own->size++].work;
                work->group_x = group_x;
                work->group_y = group_y;
                work->group_z = group_z;
                work->local_x = x;
                work->local_y = y;
                work->local_z = z;
            }
        }
    }
    return true;
}

/* `size` is a constant at each call, so the copies become plain moves. */
__attribute__((always_inline)) static inline void shuffle_piece(item *warp, uint32_t lanes,
                                                                size_t at, size_t size) {
    uint64_t pieces[max_lanes];
    for (uint32_t lane = 0; lane < lanes; lane++) {
        memcpy(&pieces[lane], (char *)warp[lane].work.value + at, size);
    }
    for (uint32_t lane = 0; lane < lanes; lane++) {
        memcpy((char *)warp[lane].work.value + at, &pieces[warp[lane].operand], size);
    }
}

static void shuffle(item *warp, uint32_t lanes) {
    size_t at = 0, bytes = warp->work.bytes;
    for (; bytes - at >= sizeof(uint64_t); at += sizeof(uint64_t)) {
        shuffle_piece(warp, lanes, at, sizeof(uint64_t));
    }
    for (; bytes - at >= sizeof(uint32_t); at += sizeof(uint32_t)) {
        shuffle_piece(warp, lanes, at, sizeof(uint32_t));
    }
    for (; at < bytes; at++) {
        shuffle_piece(warp, lanes, at, 1);
    }
}

static uint64_t lanes_with(const item *warp, uint32_t lanes, uint64_t operand) {
    uint64_t mask = 0;
    for (uint32_t lane = 0; lane < lanes; lane++) {
        mask |= (uint64_t)(warp[lane].operand == operand) << lane;
    }
    return mask;
}

/* The whole warp has arrived at one warp operation. */
static ferry_fiber *exchange(runner *own, item *warp, uint32_t lanes) {
    if (warp->kind == ferry_detail_sync_shuffle) {
        for (uint32_t lane = 1; lane < lanes; lane++) {
            if (warp[lane].work.bytes != warp->work.bytes) {
                return report_disagreement(own, warp, &warp[lane]);
            }
        }
        shuffle(warp, lanes);
        return &warp->fiber;
    }
    uint64_t ballot = lanes_with(warp, lanes, true);
    for (uint32_t lane = 0; lane < lanes; lane++) {
        warp[lane].result = warp->kind == ferry_detail_sync_ballot
                                ? ballot
                                : lanes_with(warp, lanes, warp[lane].operand);
    }
    return &warp->fiber;
}

/* The whole warp has arrived at one barrier, or at the end. */
static ferry_fiber *pass_on(runner *own, item *warp, uint32_t lanes) {
    item *first = own->items;
    if (!agree(first, warp)) {
        return report_disagreement(own, first, warp);
    }
    own->votes += (uint32_t)__builtin_popcountll(lanes_with(warp, lanes, true));
    if (warp->work.rank + lanes < own->size) {
        return &warp[lanes].fiber;
    }
    own->counted_votes = own->votes;
    own->votes = 0;
    return first->site != end_of_kernel || start_group(own) ? &first->fiber : &own->thread;
}

static ferry_fiber *next_after(item *arrived) {
    runner *own = arrived->runner;
    uint32_t width = arrived->work.warp_width;
    uint32_t lane = arrived->work.rank & (width - 1);
    item *warp = arrived - lane;
    if (!agree(warp, arrived)) {
        return report_disagreement(own, warp, arrived);
    }
    if (lane + 1 < width && arrived->work.rank + 1 < own->size) {
        return &arrived[1].fiber;
    }
    return warp->kind == ferry_detail_sync_barrier ? pass_on(own, warp, lane + 1)
                                                   : exchange(own, warp, lane + 1);
}

static void leave_if_stopping(item *self) {
    if (self->runner->stopping) {
        ferry_fiber_leave(&self->fiber, &self->runner->thread);
    }
}

static uint64_t sync_point(ferry_detail_cpu_work *work, ferry_detail_sync_kind kind,
                           const char *site, uint64_t operand) {
    item *self = (item *)work;
    self->kind = kind;
    self->site = site;
    self->operand = operand;
    ferry_fiber *next = next_after(self);
    if (next != &self->fiber) {
        ferry_fiber_switch(&self->fiber, next);
        leave_if_stopping(self);
    }
    return kind == ferry_detail_sync_barrier ? self->runner->counted_votes : self->result;
}

/* A fiber serves the same rank of one group after another. */
static void serve(ferry_fiber *fiber) {
    item *self = (item *)(void *)((char *)fiber - offsetof(item, fiber));
    const ferry_group_job *job = self->runner->job;
    leave_if_stopping(self);
    for (;;) {
        job->body(job->args, &self->work);
        sync_point(&self->work, ferry_detail_sync_barrier, end_of_kernel, 0);
    }
}

static void run_fibers(runner *own, size_t first_stack, uint32_t count, void *shared) {
    for (uint32_t rank = 0; rank < count; rank++) {
        item *each = &own->items[rank];
        each->work = (ferry_detail_cpu_work){.sync_point = sync_point,
                                             .dynamic_shared = shared,
                                             .warp_width = own->job->warp_width,
                                             .rank = rank};
        each->runner = own;
        ferry_fiber_init(&each->fiber, first_stack + rank, serve);
    }
    ferry_fiber_adopt_thread(&own->thread);
    if (start_group(own)) {
        ferry_fiber_switch(&own->thread, &own->items->fiber);
    }
    own->stopping = true;
    for (uint32_t rank = 0; rank < count; rank++) {
        ferry_fiber_switch(&own->thread, &own->items[rank].fiber);
        ferry_fiber_destroy(&own->items[rank].fiber);
    }
}

void ferry_run_groups(ferry_group_job *job, size_t slot) {
    /* Under AddressSanitizer, all threads would have the same FERRY_SHARED variables. */
    if (slot > 0 && ferry_sanitizer_is_present()) {
        return;
    }
    const ferry_detail_grid *grid = job->args;
    uint32_t count = grid->x.local * grid->y.local * grid->z.local;
    runner own = {.job = job, .items = calloc(count, sizeof(item))};
    /* Its size is exact, so that AddressSanitizer sees an overrun. */
    void *shared = NULL;
    if (own.items == NULL || posix_memalign(&shared, shared_alignment, job->shared_bytes) != 0) {
        (void)ferry_fail_host_memory(job->call);
        fail_job(job);
    } else {
        run_fibers(&own, slot * count, count, shared);
    }
    free(shared);
    free(own.items);
}
