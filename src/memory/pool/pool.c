#include "memory/pool/pool.h"

#include "base/settings.h"
#include "device/device.h"
#include "memory/pool/cache.h"
#include "memory/pool/pending.h"
#include "memory/pool/release.h"
#include "memory/pool/throttle.h"
#include "queue/checker.h"
#include "queue/queue.h"

#include <time.h>

typedef enum obstacle { no_obstacle, over_budget, out_of_memory } obstacle;

/* What the back end said of this thread's last try for a new block. */
static _Thread_local const char *refusal;

/* In the checking mode, each of the user's allocations is a new block. So a stale pointer is seen
 * as such for as long as its block is cached. */
static bool is_guarded(const ferry_block_request *request) {
    return request->origin != ferry_origin_internal && ferry_settings_get()->checks;
}

static ferry_block *take_cached(const ferry_block_request *request, bool rounds) {
    return is_guarded(request) ? NULL : ferry_cache_take(request, rounds);
}

static size_t capacity_for(const ferry_block_request *request, bool rounds) {
    if (is_guarded(request)) {
        return ferry_exact_capacity(request->bytes) + ((size_t)2 * ferry_guard_bytes);
    }
    return rounds ? ferry_rounded_capacity(request->bytes) : ferry_exact_capacity(request->bytes);
}

/* The first block of a new reservation, or NULL. */
static ferry_block *create_block(const ferry_block_request *request, size_t reserved,
                                 size_t capacity) {
    ferry_pool *pool = request->pool;
    ferry_block *block = ferry_reservation_create(pool->source, reserved, pool->pinned,
                                                  is_guarded(request), &refusal);
    if (block == NULL) {
        return NULL;
    }
    block->pool = pool;
    if (reserved > capacity && ferry_block_split(block, capacity) == NULL) {
        ferry_reservation_destroy(block->reservation);
        return NULL;
    }
    block->reservation->is_for_small = ferry_is_small(capacity);
    ferry_block_resize(block, capacity);
    return block;
}

/* Unless it `rounds`, it asks for no more than the request needs. */
static obstacle take_new(ferry_block **block, const ferry_block_request *request, bool rounds) {
    size_t capacity = capacity_for(request, rounds);
    if (is_guarded(request)) {
        ferry_checker.watch_for_leaks();
    }
    bool may_split = rounds && !is_guarded(request) && !ferry_needs_whole_block(request);
    size_t reserved = ferry_cache_reserve(request->pool, capacity, may_split);
    if (reserved == 0) {
        return over_budget;
    }
    *block = create_block(request, reserved, capacity);
    ferry_cache_add(request, reserved, capacity, *block);
    return *block != NULL ? no_obstacle : out_of_memory;
}

/* CPU devices, the host and pinned memory share their room, but not their budgets. */
static bool competes(const ferry_pool *other, const ferry_pool *pool, obstacle met) {
    return other == pool || (met == out_of_memory && other->holder->kind != FERRY_DEVICE_GPU &&
                             pool->holder->kind != FERRY_DEVICE_GPU);
}

static bool any_pending(const ferry_pool *pool, obstacle met, uint64_t last_free) {
    bool pending = false;
    for (size_t index = 0; index < ferry_pool_count() && !pending; index++) {
        const ferry_pool *other = ferry_pool_at(index);
        pending = competes(other, pool, met) && ferry_cache_has_pending(other, last_free);
    }
    return pending;
}

static obstacle try_again(ferry_block **block, const ferry_block_request *request, obstacle met) {
    *block = take_cached(request, false);
    if (*block != NULL) {
        return no_obstacle;
    }
    for (size_t index = 0; met == out_of_memory && index < ferry_pool_count(); index++) {
        if (competes(ferry_pool_at(index), request->pool, met)) {
            ferry_cache_trim(ferry_pool_at(index), 0);
        }
    }
    return take_new(block, request, false);
}

/* Goes on trying while frees from before the call are pending. It polls, since any of several
 * queues may be the one that makes room, and another may be waiting for the caller. */
static obstacle take_patiently(ferry_block **block, const ferry_block_request *request,
                               obstacle met) {
    enum { first_nap_ns = 20000, longest_nap_ns = 1000000 };
    const bool may_wait = ferry_queue_of_host_function() == NULL;
    const uint64_t last_buffer = ferry_last_enqueued_free();
    const uint64_t last_free = ferry_cache_last_free();
    for (struct timespec nap = {.tv_nsec = first_nap_ns};;) {
        bool pending = may_wait && (ferry_has_enqueued_free(last_buffer) ||
                                    any_pending(request->pool, met, last_free));
        obstacle now = try_again(block, request, met);
        if (now == no_obstacle || (!pending && now <= met)) {
            return now;
        }
        if (now == out_of_memory) {
            met = out_of_memory;
        }
        nanosleep(&nap, NULL);
        nap.tv_nsec += nap.tv_nsec < longest_nap_ns ? nap.tv_nsec : 0;
    }
}

static void explain(const ferry_block_request *request, obstacle met) {
    const ferry_pool *pool = request->pool;
    ferry_pool_statistics figures;
    (void)ferry_pool_get_statistics(pool, &figures);
    if (met == over_budget) {
        ferry_note_failure(FERRY_ERR_NO_MEMORY, request->call,
                           "%zu bytes do not fit the budget of %zu for %s, of which %zu are live "
                           "and %zu cached; ask for less, free some, or raise the budget",
                           request->bytes, figures.budget, pool->name, figures.live_bytes,
                           figures.cached_bytes);
    } else if (pool->holder->memory_total == 0) {
        ferry_note_failure(
            FERRY_ERR_NO_MEMORY, request->call,
            "%zu bytes do not fit on %s, with %zu live in this pool; ask for less, or free some",
            request->bytes, pool->holder->name, figures.live_bytes);
    } else if (ferry_check_unfaulted(request->call, pool->source) == FERRY_OK &&
               ferry_backend_status(request->call, pool->source,
                                    refusal != ferry_out_of_memory ? refusal : NULL) == FERRY_OK) {
        ferry_note_failure(FERRY_ERR_NO_MEMORY, request->call,
                           "%zu bytes do not fit on %s, which has %zu free of %zu, with %zu live "
                           "in this pool; ask for less, or free some",
                           request->bytes, pool->holder->name,
                           pool->holder->backend->free_memory(pool->holder),
                           pool->holder->memory_total, figures.live_bytes);
    }
}

static obstacle obtain(ferry_block **block, const ferry_block_request *request) {
    size_t total = request->pool->holder->memory_total;
    if (request->bytes > (total != 0 ? total : PTRDIFF_MAX / 2)) {
        refusal = NULL;
        return out_of_memory;
    }
    *block = take_cached(request, true);
    if (*block == NULL) {
        *block = ferry_throttle(request, capacity_for(request, true), !is_guarded(request));
    }
    if (*block != NULL) {
        return no_obstacle;
    }
    obstacle met = take_new(block, request, true);
    if (met == no_obstacle) {
        return met;
    }
    ferry_pool_statistics figures;
    (void)ferry_pool_get_statistics(request->pool, &figures);
    return request->bytes > figures.budget ? over_budget : take_patiently(block, request, met);
}

static ferry_block *hand_out(ferry_block *block, const ferry_block_request *request) {
    block->is_workspace &= request->is_workspace;
    ferry_block_open(block, request->bytes, request->origin);
    return block;
}

ferry_block *ferry_pool_try(const ferry_block_request *request) {
    ferry_block *block = take_cached(request, true);
    return block != NULL || take_new(&block, request, true) == no_obstacle
               ? hand_out(block, request)
               : NULL;
}

ferry_block *ferry_pool_take(const ferry_block_request *request) {
    ferry_block *block = NULL;
    obstacle met = obtain(&block, request);
    if (met != no_obstacle) {
        explain(request, met);
        return NULL;
    }
    return hand_out(block, request);
}

typedef struct trim_command {
    ferry_command base;
    ferry_pool *pool;
} trim_command;

static ferry_status run_trim(ferry_command *command, ferry_queue *queue) {
    ferry_cache_shrink(((trim_command *)command)->pool, queue);
    return FERRY_OK;
}

/* A GPU's driver may wait for all running work when it frees, so that is left to the queue. If that
 * fails, the cache stays beyond its limit until the next free. */
static void enqueue_trim(ferry_pool *pool, ferry_queue *queue) {
    static const ferry_command_type type = {
        .run = run_trim, .after_failure = true, .releases = true};
    const ferry_failure earlier = *ferry_thread_failure();
    trim_command *trim =
        ferry_command_create("ferry_pool_trim", &type, ferry_worker_device, sizeof *trim);
    if (trim != NULL) {
        trim->pool = pool;
        ferry_queue_append(queue, &trim->base);
    }
    *ferry_thread_failure() = earlier;
}

void ferry_pool_give_back(ferry_block *block, ferry_queue *queue) {
    ferry_pool *pool = block->pool;
    if (block->region.is_guarded) {
        ferry_checker.poison(&block->region);
    }
    if (!ferry_cache_put(block, queue)) {
        return;
    }
    if (queue != NULL) {
        enqueue_trim(pool, queue);
    } else {
        ferry_cache_shrink(pool, NULL);
    }
}

bool ferry_pool_free(void *pointer, ferry_origin origin, ferry_queue *queue) {
    ferry_region *region = pointer != NULL ? ferry_registry_close(pointer, origin) : NULL;
    if (region != NULL) {
        ferry_pool_give_back((ferry_block *)region, queue);
    }
    return region != NULL;
}
