/* Counts calls by name, and fails those that a test asks for. */
#include "parts.h"
#include "standin.h"

#include <pthread.h>
#include <string.h>

enum { MAX_NAMES = 128 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static const char *names[MAX_NAMES];
static standin_count counts[MAX_NAMES];
static pthread_t watcher;
static _Atomic(const char *) refused;
static _Atomic CUresult refusal;

CUresult log_call(const char *name) {
    pthread_mutex_lock(&lock);
    size_t i = 0;
    while (names[i] && names[i] != name) {
        i++;
    }
    require(i < MAX_NAMES - 1, "room in the log");
    names[i] = name;
    counts[i].all++;
    counts[i].by_watcher += pthread_equal(watcher, pthread_self()) != 0;
    pthread_mutex_unlock(&lock);
    const char *part = refused;
    return part && strstr(name, part) ? refusal : CUDA_SUCCESS;
}

void standin_watch(void) {
    pthread_mutex_lock(&lock);
    memset(counts, 0, sizeof counts);
    watcher = pthread_self();
    pthread_mutex_unlock(&lock);
}

standin_count standin_calls(const char *part) {
    standin_count sum = {0};
    pthread_mutex_lock(&lock);
    for (size_t i = 0; names[i]; i++) {
        if (strstr(names[i], part)) {
            sum.all += counts[i].all;
            sum.by_watcher += counts[i].by_watcher;
        }
    }
    pthread_mutex_unlock(&lock);
    return sum;
}

void standin_refuse(const char *part) {
    refusal = CUDA_ERROR_NOT_PERMITTED;
    refused = part;
}

void standin_refuse_with(int result) {
    refusal = (CUresult)result;
}
