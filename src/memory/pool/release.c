#include "memory/pool/release.h"

#include "base/settings.h"
#include "memory/pool/queue_cache.h"
#include "memory/pool/sizing.h"

#include <stddef.h>

enum { most_guarded_idle = 1024 };

typedef TAILQ_HEAD(, ferry_reservation) reservation_list;

static pthread_cond_t reservation_has_left = PTHREAD_COND_INITIALIZER;

bool ferry_budget_holds(const ferry_pool *pool, size_t extra) {
    const ferry_pool_statistics *figures = &pool->figures;
    size_t held = figures->live_bytes + figures->cached_bytes + pool->arriving_bytes;
    return held <= figures->budget && extra <= figures->budget - held;
}

/* A cache passes its limit only while a timer will bring it back. */
static bool is_over_limit(const ferry_pool *pool) {
    size_t cached = pool->figures.cached_bytes;
    size_t limit = pool->figures.cache_limit;
    return cached > limit && (pool->limit_is_strict || !pool->is_timed ||
                              cached - limit > ferry_excess_allowed(&pool->excess));
}

static bool is_over(const ferry_pool *pool, size_t keep_bytes, size_t extra) {
    return pool->figures.cached_bytes > keep_bytes || is_over_limit(pool) ||
           !ferry_budget_holds(pool, extra) || pool->guarded_idle > most_guarded_idle;
}

/* Takes an unused reservation out of the accounts, for release() to free. */
static void withdraw(ferry_pool *pool, ferry_reservation *reservation, reservation_list *leaving) {
    pool->split_bytes -= ferry_block_is_whole(reservation->first) ? 0 : reservation->capacity;
    for (ferry_block *block = reservation->first; block != NULL; block = block->after) {
        ferry_claim(block);
    }
    pool->figures.cached_bytes -= reservation->capacity;
    pool->leaving_bytes += reservation->capacity;
    TAILQ_INSERT_TAIL(leaving, reservation, by_age);
}

/* The lock is held, except while a reservation is freed. */
static void release(ferry_pool *pool, reservation_list *leaving) {
    for (ferry_reservation *each = TAILQ_FIRST(leaving), *next = NULL; each != NULL; each = next) {
        next = TAILQ_NEXT(each, by_age);
        size_t capacity = each->capacity;
        ferry_cache_unlock();
        ferry_reservation_destroy(each);
        ferry_cache_lock();
        pool->leaving_bytes -= capacity;
        ferry_publish_size(pool);
        pthread_cond_broadcast(&reservation_has_left);
    }
}

/* Returns whether it freed any. The lock is held, except while a reservation is freed. */
static bool evict(ferry_pool *pool, size_t keep_bytes, size_t extra) {
    if (!is_over(pool, keep_bytes, extra)) {
        return false;
    }
    bool freed = false;
    ferry_sweep_all();
    /* Other threads may go on adding blocks. */
    const uint64_t last = ferry_cache_frees;
    for (ferry_reservation *oldest = TAILQ_FIRST(&pool->unused);
         oldest != NULL && oldest->number <= last && is_over(pool, keep_bytes, extra);
         oldest = TAILQ_FIRST(&pool->unused)) {
        if (is_over_limit(pool)) {
            ferry_excess_note_release(&pool->excess, oldest->capacity);
        }
        reservation_list leaving = TAILQ_HEAD_INITIALIZER(leaving);
        withdraw(pool, oldest, &leaving);
        release(pool, &leaving);
        freed = true;
    }
    return freed;
}

static bool is_over_peak(const ferry_pool *pool) {
    return pool->figures.live_bytes + pool->figures.cached_bytes >
           ferry_excess_most_held(&pool->excess);
}

/* Only a miss shows which reservations are of no use. */
static bool has_overshot(const ferry_pool *pool) {
    return pool->overshoot.least > 0 && is_over_peak(pool);
}

/* Withdraws reservations of `least` bytes or more that were of no use to the request which
 * overshot. One that would have suited it was only pending, and the loop will need it again. */
static void withdraw_unsuited(ferry_pool *pool, size_t least, reservation_list *leaving) {
    const ferry_overshoot *request = &pool->overshoot;
    for (ferry_reservation *each = TAILQ_FIRST(&pool->unused), *next = NULL;
         each != NULL && has_overshot(pool); each = next) {
        next = TAILQ_NEXT(each, by_age);
        if (each->number <= request->last_free && each->capacity >= least &&
            (each->capacity < request->least || each->capacity > request->most)) {
            ferry_excess_note_release(&pool->excess, each->capacity);
            withdraw(pool, each, leaving);
        }
    }
}

/* Each release is a call of the driver, so the large ones go first. */
static void withdraw_overshoot(ferry_pool *pool, reservation_list *leaving) {
    withdraw_unsuited(pool, pool->overshoot.least / 4, leaving);
    withdraw_unsuited(pool, 0, leaving);
}

/* Whether the cache holds what it keeps only for as long as it is reused. */
static bool has_excess(const ferry_pool *pool) {
    return pool->workspaces_idle > 0 ||
           (!pool->limit_is_strict && pool->figures.cached_bytes > pool->figures.cache_limit);
}

static void expire(ferry_timer *timer);

/* The timer also deals with an overshoot that no free follows. */
static void time_excess(ferry_pool *pool) {
    if (!pool->is_timed && (has_excess(pool) || pool->overshoot.is_new)) {
        pool->timer.expire = expire;
        pool->stale_through = ferry_cache_frees;
        pool->is_timed = ferry_timer_start(&pool->timer);
    }
}

static void forget_peak(ferry_pool *pool) {
    pool->excess = (ferry_excess){.peak_bytes = pool->figures.live_bytes};
    pool->overshoot = (ferry_overshoot){0};
}

static void expire(ferry_timer *timer) {
    ferry_pool *pool = (ferry_pool *)((char *)timer - offsetof(ferry_pool, timer));
    reservation_list leaving = TAILQ_HEAD_INITIALIZER(leaving);
    ferry_cache_lock();
    ferry_sweep_all();
    withdraw_overshoot(pool, &leaving);
    pool->overshoot.is_new = false;
    bool found_stale = false;
    for (ferry_reservation *each = TAILQ_FIRST(&pool->unused), *next = NULL;
         each != NULL && has_excess(pool); each = next) {
        next = TAILQ_NEXT(each, by_age);
        if (each->number <= pool->stale_through &&
            (each->first->is_workspace || pool->figures.cached_bytes > pool->figures.cache_limit)) {
            withdraw(pool, each, &leaving);
            found_stale = true;
        }
    }
    if (found_stale && pool->figures.cached_bytes <= pool->figures.cache_limit) {
        forget_peak(pool);
    }
    pool->is_timed = false;
    time_excess(pool);
    release(pool, &leaving);
    ferry_cache_unlock();
}

bool ferry_cache_trim(ferry_pool *pool, size_t keep_bytes) {
    ferry_cache_lock();
    bool freed = evict(pool, keep_bytes, 0);
    if (keep_bytes == 0) {
        forget_peak(pool);
    }
    ferry_cache_unlock();
    return freed;
}

void ferry_cache_shrink(ferry_pool *pool, ferry_queue *queue) {
    reservation_list leaving = TAILQ_HEAD_INITIALIZER(leaving);
    ferry_cache_lock();
    (void)evict(pool, SIZE_MAX, 0);
    if (has_overshot(pool)) {
        ferry_queue_cache *own = ferry_queue_cache_of(queue);
        if (own != NULL) {
            ferry_sweep(own);
        }
        (void)ferry_sweep_others(own, NULL);
        withdraw_overshoot(pool, &leaving);
        release(pool, &leaving);
    }
    ferry_cache_unlock();
}

void ferry_release_for_budget(ferry_pool *pool, size_t capacity) {
    while (capacity <= pool->figures.budget &&
           !ferry_budget_holds(pool, capacity + pool->leaving_bytes)) {
        if (ferry_budget_holds(pool, capacity)) {
            pthread_cond_wait(&reservation_has_left, &ferry_cache_mutex);
        } else if (!evict(pool, SIZE_MAX, capacity)) {
            break;
        }
    }
}

void ferry_note_miss(ferry_pool *pool, size_t bytes, size_t capacity, size_t reserved) {
    size_t least = ferry_exact_capacity(bytes);
    size_t to_split = ferry_largest_to_split(pool, capacity);
    size_t most = ferry_largest_match(bytes);
    most = most > to_split ? most : to_split;
    ferry_excess_note_miss(&pool->excess, reserved, least, most);
    /* A loop ahead of its queue misses one size again and again, which tells nothing new. The
     * checking mode keeps freed blocks in order to know stale pointers. */
    bool repeats =
        least == pool->overshoot.least && pool->counts[ferry_magnitude_of(capacity)].pending > 0;
    if (is_over_peak(pool) && !repeats && !ferry_settings_get()->checks) {
        pool->overshoot = (ferry_overshoot){least, most, ferry_cache_frees, true};
    }
    time_excess(pool);
}

bool ferry_note_cached(ferry_pool *pool) {
    time_excess(pool);
    bool is_new = pool->overshoot.is_new;
    pool->overshoot.is_new = false;
    return is_new || is_over(pool, SIZE_MAX, 0);
}
