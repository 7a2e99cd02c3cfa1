/* The table of pools, and the public calls on them. */
#include "base/call.h"
#include "base/process.h"
#include "base/settings.h"
#include "device/device.h"
#include "memory/pool/cache.h"
#include "memory/pool/release.h"

#include <pthread.h>

static ferry_pool pools[ferry_max_devices + 1];
static _Atomic size_t count; /* 0 until all are set up */

static void set_up(ferry_pool *pool, ferry_device *source, bool pinned) {
    const ferry_settings *settings = ferry_settings_get();
    const ferry_pool_settings *own = pinned ? &settings->pinned : &settings->pools;
    pool->source = source;
    pool->holder = pinned ? ferry_host_device() : source;
    pool->pinned = pinned;
    pool->name = pinned ? "pinned memory" : source->name;
    /* Several processes share the host's memory, and none learns when it runs short. */
    size_t total = pool->holder->memory_total;
    size_t share = total / (pool->holder->kind == FERRY_DEVICE_GPU ? 4 : 16);
    /* The system cannot swap pinned pages, and needs some for itself. */
    pool->default_budget = pinned && total != 0 ? total / 2 : FERRY_UNLIMITED;
    pool->figures.budget = ferry_amount_bytes(own->budget, total, pool->default_budget);
    pool->default_cache_limit = total != 0 ? share : FERRY_UNLIMITED;
    pool->figures.cache_limit =
        ferry_amount_bytes(own->cache_limit, total, pool->default_cache_limit);
    pool->limit_is_strict = own->cache_limit.is_set;
    TAILQ_INIT(&pool->idle.by_age);
    TAILQ_INIT(&pool->unused);
}

static void set_up_all(void) {
    size_t devices = ferry_device_count();
    for (size_t index = 0; index < devices; index++) {
        set_up(&pools[index], ferry_device_get(index), false);
    }
    set_up(&pools[devices], ferry_pinning_device(), true);
    count = devices + 1;
}

size_t ferry_pool_count(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (count == 0) {
        pthread_once(&once, set_up_all);
    }
    return count;
}

ferry_pool *ferry_pool_at(size_t index) {
    return index < ferry_pool_count() ? &pools[index] : NULL;
}

ferry_pool *ferry_pool_of(const ferry_device *device) {
    return ferry_pool_at(device->index);
}

ferry_pool *ferry_device_pool(ferry_device *device) {
    FERRY_CALL();
    if (device == NULL) {
        (void)ferry_fail_null(__func__, "device");
        return NULL;
    }
    return ferry_pool_of(device);
}

ferry_pool *ferry_pinned_pool(void) {
    return &pools[ferry_pool_count() - 1];
}

static ferry_status check_pool(const char *call, const ferry_pool *pool) {
    return pool == NULL ? ferry_fail_null(call, "pool") : ferry_check_process(call);
}

static ferry_status set_limit(ferry_pool *pool, size_t *limit, size_t bytes) {
    ferry_cache_lock();
    /* A program that saves the limit and puts it back gets what it had. */
    if (limit == &pool->figures.cache_limit && bytes != *limit) {
        pool->limit_is_strict = bytes != pool->default_cache_limit;
    }
    *limit = bytes;
    ferry_cache_unlock();
    ferry_cache_trim(pool, SIZE_MAX);
    return FERRY_OK;
}

ferry_status ferry_pool_set_budget(ferry_pool *pool, size_t bytes) {
    FERRY_CALL();
    ferry_status status = check_pool(__func__, pool);
    return status == FERRY_OK ? set_limit(pool, &pool->figures.budget, bytes) : status;
}

ferry_status ferry_pool_set_cache_limit(ferry_pool *pool, size_t bytes) {
    FERRY_CALL();
    ferry_status status = check_pool(__func__, pool);
    return status == FERRY_OK ? set_limit(pool, &pool->figures.cache_limit, bytes) : status;
}

ferry_status ferry_pool_trim(ferry_pool *pool, size_t keep_bytes) {
    FERRY_CALL();
    ferry_status status = check_pool(__func__, pool);
    if (status == FERRY_OK) {
        ferry_cache_trim(pool, keep_bytes);
    }
    return status;
}

ferry_status ferry_pool_get_statistics(const ferry_pool *pool, ferry_pool_statistics *statistics) {
    FERRY_CALL();
    ferry_status status =
        statistics == NULL ? ferry_fail_null(__func__, "statistics") : check_pool(__func__, pool);
    if (status == FERRY_OK) {
        ferry_cache_lock();
        *statistics = pool->figures;
        ferry_cache_unlock();
    }
    return status;
}

ferry_status ferry_pool_reset_peak(ferry_pool *pool) {
    FERRY_CALL();
    ferry_status status = check_pool(__func__, pool);
    if (status == FERRY_OK) {
        ferry_cache_lock();
        pool->figures.peak_bytes = pool->figures.live_bytes;
        ferry_cache_unlock();
    }
    return status;
}
