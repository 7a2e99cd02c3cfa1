/* The linker's --wrap sends the calls here. The counts are relaxed, so that they hide no race. */
#include "resources.h"

#include "support/test.h"

#include <errno.h>
#include <sys/mman.h>

static atomic_bool refusing, refusing_for_good, refusing_threads;
static atomic_long still_granted, held;
static _Atomic(const char *) first_refused;

void refuse_after(size_t granted, bool for_good) {
    still_granted = (long)granted;
    refusing_for_good = for_good;
    refusing = true;
}

void refuse_threads(void) {
    refusing_threads = true;
}

const char *stop_refusing(void) {
    refusing = false;
    refusing_threads = false;
    return atomic_exchange(&first_refused, NULL);
}

long resources_held(void) {
    return held;
}

bool resources_fall_to(long limit) {
    /* The checking mode's history has 1,024 lists, which fill slowly and keep queues' records. */
    limit += ferry_checking_is_on() ? 3 * 1024 : 0;
    for (int look = 0; look < 5000 && held > limit; look++) {
        sleep_milliseconds(1);
    }
    return held <= limit;
}

static bool refuses(const char *function) {
    if (!atomic_load_explicit(&refusing, memory_order_relaxed)) {
        return false;
    }
    long left = still_granted--;
    bool is_refused = left == 0 || (left < 0 && refusing_for_good);
    if (is_refused) { /* the thread with the first may not have got this far */
        atomic_compare_exchange_strong(&first_refused, &(const char *){NULL}, function);
    }
    return is_refused;
}

static void count(long change) {
    atomic_fetch_add_explicit(&held, change, memory_order_relaxed);
}

static void *counted(void *made) {
    count(made != NULL);
    return made;
}

#define WRAP(type, name, ...)                                                                      \
    type real_##name(__VA_ARGS__) __asm__("__real_" #name);                                        \
    type wrapped_##name(__VA_ARGS__) __asm__("__wrap_" #name);                                     \
    type wrapped_##name(__VA_ARGS__)

WRAP(void *, malloc, size_t bytes) {
    return refuses("malloc") ? NULL : counted(real_malloc(bytes));
}

WRAP(void *, calloc, size_t n, size_t size) {
    return refuses("calloc") ? NULL : counted(real_calloc(n, size));
}

WRAP(void *, reallocarray, void *old, size_t n, size_t size) {
    void *made = refuses("reallocarray") ? NULL : real_reallocarray(old, n, size);
    return old ? made : counted(made);
}

WRAP(void *, realloc, void *old, size_t bytes) {
    void *made = refuses("realloc") ? NULL : real_realloc(old, bytes);
    return old ? made : counted(made);
}

WRAP(void *, aligned_alloc, size_t alignment, size_t bytes) {
    return refuses("aligned_alloc") ? NULL : counted(real_aligned_alloc(alignment, bytes));
}

WRAP(int, posix_memalign, void **made, size_t alignment, size_t bytes) {
    int error = refuses("posix_memalign") ? ENOMEM : real_posix_memalign(made, alignment, bytes);
    count(error == 0 && *made);
    return error;
}

WRAP(char *, strdup, const char *text) {
    return refuses("strdup") ? NULL : counted(real_strdup(text));
}

WRAP(void, free, void *pointer) {
    count(-(pointer != NULL));
    real_free(pointer);
}

typedef int comparison(const void *, const void *);

WRAP(void *, tsearch, const void *key, void **root, comparison *compare) {
    return refuses("tsearch") ? NULL : counted(real_tsearch(key, root, compare));
}

WRAP(void *, tdelete, const void *key, void **root, comparison *compare) {
    count(-1);
    return real_tdelete(key, root, compare);
}

WRAP(int, pthread_create, pthread_t *thread, const pthread_attr_t *attributes,
     void *(*function)(void *), void *argument) {
    if (atomic_load_explicit(&refusing_threads, memory_order_relaxed) ||
        refuses("pthread_create")) {
        return EAGAIN;
    }
    int error = real_pthread_create(thread, attributes, function, argument);
    count(-(error == 0));
    return error;
}

WRAP(int, pthread_join, pthread_t thread, void **result) {
    count(1);
    return real_pthread_join(thread, result);
}

WRAP(void *, mmap, void *at, size_t bytes, int protection, int flags, int file, off_t offset) {
    void *made =
        refuses("mmap") ? MAP_FAILED : real_mmap(at, bytes, protection, flags, file, offset);
    count(made != MAP_FAILED);
    return made;
}

WRAP(int, mprotect, void *at, size_t bytes, int protection) {
    return refuses("mprotect") ? -1 : real_mprotect(at, bytes, protection);
}

WRAP(int, munmap, void *at, size_t bytes) {
    count(-1);
    return real_munmap(at, bytes);
}

WRAP(void *, ferry_omp_alloc, const ferry_device *device, size_t bytes, bool pinned) {
    return refuses("omp_target_alloc") ? NULL
                                       : counted(real_ferry_omp_alloc(device, bytes, pinned));
}

WRAP(void, ferry_omp_free, const ferry_device *device, void *pointer, bool pinned) {
    count(-(pointer != NULL));
    real_ferry_omp_free(device, pointer, pinned);
}

#ifdef TEST_WRAP_DRIVER
/* Each of these takes at most three words, and returns 0 for success. */
#define DRIVER_CALLS(takes, gives_back)                                                            \
    takes(cuMemAlloc_v2) gives_back(cuMemFree_v2) takes(cuMemHostAlloc) gives_back(cuMemFreeHost)  \
        takes(cuMemHostRegister_v2) gives_back(cuMemHostUnregister) takes(cuStreamCreate)          \
            gives_back(cuStreamDestroy_v2) takes(cuEventCreate) gives_back(cuEventDestroy_v2)      \
                takes(cuGraphInstantiateWithFlags) gives_back(cuGraphExecDestroy)                  \
                    takes(cuModuleLoadData)

typedef int driver_call(uintptr_t, uintptr_t, uintptr_t);
enum { DRIVER_OUT_OF_MEMORY = 2 };

#define STAND_BEFORE(name, change)                                                                 \
    static driver_call *real_##name;                                                               \
    static int wrapped_##name(uintptr_t a, uintptr_t b, uintptr_t c) {                             \
        int error = (change) > 0 && refuses(#name) ? DRIVER_OUT_OF_MEMORY : real_##name(a, b, c);  \
        count(error == 0 ? (change) : 0);                                                          \
        return error;                                                                              \
    }
#define TAKES(name) STAND_BEFORE(name, 1)
#define GIVES_BACK(name) STAND_BEFORE(name, -1)
DRIVER_CALLS(TAKES, GIVES_BACK)

/* Ferry finds the driver's functions by name. */
WRAP(void *, dlsym, void *library, const char *name) {
#define ENTRY(name) {#name, &real_##name, wrapped_##name},
    static const struct {
        const char *name;
        driver_call **real, *wrapped;
    } entries[] = {DRIVER_CALLS(ENTRY, ENTRY)};
    void *symbol = real_dlsym(library, name);
    for (size_t i = 0; symbol && i < COUNT_OF(entries); i++) {
        if (strcmp(name, entries[i].name) == 0) {
            memcpy((void *)entries[i].real, (void *)&symbol, sizeof symbol);
            memcpy((void *)&symbol, (const void *)&entries[i].wrapped, sizeof symbol);
        }
    }
    return symbol;
}
#endif
