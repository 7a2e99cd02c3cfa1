#include "memory/pool/room.h"

#include "base/counter.h"
#include "base/process.h"
#include "device/device.h"
#include "memory/pool/cache.h"
#include "memory/pool/pending.h"
#include "memory/pool/release.h"
#include "queue/queue.h"

#include <time.h>

enum {
    largest_margin = 256 << 20, /* for the driver's rounding, and what a launch allocates */
    estimate_life_ns = 2000000,
    nap_ns = 200000
};

/* The queue of a pending free may be waiting for the caller. */
static const uint64_t patience_ns = UINT64_C(10000000000);

/* Asking the driver takes tens of microseconds. So for a short while after it has answered, small
 * requests share an allowance, which is a part of the margin that it found free. */
typedef struct allowance {
    _Atomic int64_t bytes;
    _Atomic uint64_t ends_at, misses;
} allowance;

static allowance allowances[ferry_max_devices];

bool ferry_pool_has_cache(const ferry_device *device) {
    return atomic_load_explicit(&ferry_pool_of(device)->has_cache, memory_order_relaxed) ||
           ferry_has_any_enqueued_free();
}

static ferry_pool_statistics figures_of(const ferry_pool *pool) {
    ferry_cache_lock();
    ferry_pool_statistics figures = pool->figures;
    ferry_cache_unlock();
    return figures;
}

/* Returns what is free then. */
static size_t release_until(ferry_pool *pool, size_t wanted) {
    for (;;) {
        size_t free_bytes = pool->holder->backend->free_memory(pool->holder);
        size_t cached = figures_of(pool).cached_bytes;
        if (free_bytes >= wanted ||
            !ferry_cache_trim(pool,
                              cached > wanted - free_bytes ? cached - (wanted - free_bytes) : 0)) {
            return free_bytes;
        }
    }
}

static size_t release_patiently(ferry_pool *pool, size_t bytes, size_t wanted) {
    const bool may_wait = ferry_queue_of_host_function() == NULL;
    const uint64_t last_buffer = ferry_last_enqueued_free();
    const uint64_t last_free = ferry_cache_last_free();
    const uint64_t deadline = ferry_now_ns() + patience_ns;
    size_t free_bytes = release_until(pool, wanted);
    for (bool pending = true; free_bytes < bytes && pending && ferry_now_ns() < deadline;) {
        pending = may_wait && (ferry_has_enqueued_free(last_buffer) ||
                               ferry_cache_has_pending(pool, last_free));
        if (pending) {
            nanosleep(&(struct timespec){.tv_nsec = nap_ns}, NULL);
        }
        free_bytes = release_until(pool, wanted);
    }
    return free_bytes;
}

/* For a GPU whose free memory cannot be asked for. libomptarget prints if the trial fails. */
static void release_unless_it_fits(ferry_pool *pool, size_t bytes) {
    enum { small_request = 1 << 20 }; /* which is not worth a trial with the margin */
    const ferry_device *device = pool->holder;
    size_t margin = bytes > small_request ? largest_margin : 0;
    void *trial = NULL;
    if (bytes != SIZE_MAX &&
        device->backend->allocate(&trial, device, bytes + margin, false) == NULL) {
        device->backend->free(device, trial, false);
    } else {
        (void)release_patiently(pool, SIZE_MAX, SIZE_MAX);
    }
}

void ferry_make_room(const ferry_device *device, size_t bytes) {
    bool knows_size = device->memory_total != 0;
    if ((knows_size && bytes > device->memory_total) || ferry_is_forked() ||
        !ferry_pool_has_cache(device)) {
        return;
    }
    ferry_pool *pool = ferry_pool_of(device);
    if (!knows_size) {
        release_unless_it_fits(pool, bytes);
        return;
    }
    allowance *own = &allowances[device->index];
    const uint64_t misses = figures_of(pool).misses;
    if (own->misses == misses && ferry_now_ns() < own->ends_at &&
        atomic_fetch_sub(&own->bytes, (int64_t)bytes) >= (int64_t)bytes) {
        return;
    }
    size_t margin = device->memory_total / 64;
    margin = margin < largest_margin ? margin : largest_margin;
    bool has_margin = release_patiently(pool, bytes, bytes + margin) >= bytes + margin;
    own->bytes = has_margin ? (int64_t)margin / 2 : 0;
    own->misses = misses;
    own->ends_at = ferry_now_ns() + estimate_life_ns;
}
