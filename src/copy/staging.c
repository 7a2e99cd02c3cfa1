#include "copy/staging.h"

#include "copy/tuning.h"
#include "device/device.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t returned = PTHREAD_COND_INITIALIZER;
static char *spare[ferry_most_staging_rings];
static size_t spare_count, allocated;

/* Not from the pool, which may wait for a free that is behind the very copy that is asking. */
static char *allocate(void) {
    const ferry_device *device = ferry_pinning_device();
    void *memory = NULL;
    (void)device->backend->allocate(&memory, device, ferry_staging_bytes, true);
    return memory;
}

char *ferry_staging_borrow(void) {
    pthread_mutex_lock(&lock);
    char *memory = spare_count == 0 && allocated < ferry_most_staging_rings ? allocate() : NULL;
    allocated += memory != NULL;
    while (memory == NULL && allocated > 0) {
        if (spare_count > 0) {
            memory = spare[--spare_count];
        } else {
            pthread_cond_wait(&returned, &lock);
        }
    }
    pthread_mutex_unlock(&lock);
    return memory;
}

void ferry_staging_give_back(char *memory) {
    pthread_mutex_lock(&lock);
    spare[spare_count++] = memory;
    pthread_mutex_unlock(&lock);
    pthread_cond_signal(&returned);
}
