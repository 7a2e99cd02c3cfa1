#include "regions/catalogue.h"

#include "backend/image.h"
#include "base/process.h"
#include "base/settings.h"
#include "base/system.h"
#include "device/device.h"
#include "launch/binaries.h"
#include "launch/kernel.h"
#include "regions/libomptarget.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { bucket_count = 1021 };

/* The lists only grow, so they are read without a lock. */
static _Atomic(ferry_program_region *) buckets[bucket_count];
static bool is_on;
static ferry_failure bad_setting;
static atomic_bool has_bad_setting; /* until it has been printed */

static void read_setting(void) {
    const ferry_failure earlier = *ferry_thread_failure();
    if (ferry_settings_check("target regions stay with LLVM's runtime") == FERRY_OK) {
        is_on = ferry_settings_get()->takes_regions;
    } else {
        bad_setting = *ferry_thread_failure();
        has_bad_setting = true;
    }
    *ferry_thread_failure() = earlier;
}

bool ferry_takes_regions(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_setting);
    return is_on;
}

void ferry_print_bad_setting(const void *id) {
    if (has_bad_setting && !ferry_is_own_region(ferry_region_name(id)) &&
        atomic_exchange(&has_bad_setting, false)) {
        ferry_print_failure("", &bad_setting);
    }
}

ferry_device *ferry_gpu_for_constructs(int number) {
    if (ferry_is_forked()) {
        return NULL;
    }
    (void)ferry_device_count();
    ferry_device *device = ferry_discovered_device(number);
    return device != NULL && device->kind == FERRY_DEVICE_GPU ? device : NULL;
}

const char *ferry_obstacle_on(const ferry_device *device) {
    if (ferry_streams_for(device, 0)->launch_words == NULL) {
        return "the GPU has the task engine";
    }
    if (ferry_settings_get()->checks) {
        return "the checking mode is on";
    }
    return ferry_requires_unified_memory() ? "the program requires unified shared memory" : NULL;
}

const ferry_program_region *ferry_known_region(const void *id, int number) {
    const ferry_program_region *each = buckets[(uintptr_t)id % bucket_count];
    while (each != NULL && (each->id != id || each->number != number)) {
        each = each->next;
    }
    return each;
}

static char *joined(const char *first, const char *second) {
    char *whole = NULL;
    return ferry_need(asprintf(&whole, "%s%s", first, second) >= 0 ? whole : NULL);
}

/* Sets what comes before the region's name in that of the kernel to launch. */
static const char *read_image(const char **prefix, ferry_program_region *own,
                              const ferry_entry_point *entry) {
    ferry_image image;
    if (!ferry_open_image(&image, entry->image, entry->image_bytes) ||
        !ferry_read_constant(&own->facts, sizeof own->facts, &image, FERRY_REGION_FACTS_PREFIX,
                             entry->name)) {
        return "it was not linked with the plugin of the ferry::ferry target";
    }
    if (!ferry_runs_original(own)) {
        *prefix = FERRY_REGION_COPY_PREFIX;
        return NULL;
    }
    bool is_redirected = ferry_image_has_note(&image, FERRY_REGION_REDIRECTED_PREFIX, entry->name);
    *prefix = is_redirected ? FERRY_REGION_REDIRECTED_PREFIX : "";
    return ferry_read_constant(&own->original, sizeof own->original, &image, entry->name,
                               "_kernel_environment")
               ? NULL
               : "it is not a region of the kind that Ferry knows";
}

static const char *load(ferry_program_region *own) {
    ferry_entry_point entry = {0};
    const char *prefix = "";
    const char *obstacle = ferry_obstacle_on(own->device);
    obstacle = obstacle != NULL ? obstacle : ferry_find_image(&entry, own->id, own->device);
    obstacle = obstacle != NULL ? obstacle : read_image(&prefix, own, &entry);
    if (obstacle != NULL) {
        return obstacle;
    }
    ferry_load_images(own->number);
    char *name = joined(prefix, entry.name);
    entry.name = name;
    bool has_memory = ferry_load_entry_point(&own->loaded, own->device, &entry);
    free(name);
    return has_memory ? own->loaded.obstacle : "there was no memory to load it";
}

const ferry_program_region *ferry_load_region(const void *id, int number) {
    const ferry_program_region *known = ferry_known_region(id, number);
    if (known != NULL) {
        return known;
    }
    ferry_program_region *own = calloc(1, sizeof *own);
    if (own == NULL) {
        return NULL;
    }
    own->id = id;
    own->number = number;
    own->device =
        ferry_is_own_region(ferry_region_name(id)) ? NULL : ferry_gpu_for_constructs(number);
    const char *obstacle = own->device != NULL ? load(own) : NULL;
    if (obstacle != NULL) {
        (void)snprintf(own->obstacle, sizeof own->obstacle, "%s%s", obstacle,
                       own->loaded.variable != NULL ? own->loaded.variable : "");
    }
    /* Two threads may each add one, which does no harm. */
    _Atomic(ferry_program_region *) *bucket = &buckets[(uintptr_t)id % bucket_count];
    own->next = *bucket;
    while (!atomic_compare_exchange_weak(bucket, &own->next, own)) {
    }
    return own;
}
