#include "launch/abi.h"

#include "device/device.h"

#include <elf.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { known_arguments_version = 3 };

/* An entry of LLVM 19. Later versions begin theirs with a word of zeros. */
typedef struct entry_19 {
    void *address;
    const char *name;
    size_t bytes;
    int32_t flags, data;
} entry_19;

typedef struct entry_20 {
    uint64_t zero;
    uint16_t version, kind;
    uint32_t flags;
    void *address;
    const char *name;
    uint64_t bytes, data;
    void *auxiliary;
} entry_20;

typedef struct device_image {
    const char *begin, *end;
    const void *entries_begin, *entries_end;
} device_image;

typedef struct binary {
    int32_t image_count;
    const device_image *images;
    const void *entries_begin, *entries_end;
} binary;

typedef struct kernel_arguments {
    uint32_t version, count;
    void **bases, **values;
} kernel_arguments;

typedef struct registration {
    const binary *binary;
    uint64_t id;
    struct registration *next;
} registration;

/* What a region would have launched. */
typedef struct sighting {
    const void *region;
    uint32_t version;
} sighting;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static registration *registrations;
static uint64_t registrations_made;
static _Thread_local sighting *watching;

/* The linker gives these their names. Without --wrap the real ones are absent and never called. */
#define WRAPPER(name) __asm__("__wrap_" #name) __attribute__((visibility("default")))
#define REAL(name) __asm__("__real_" #name) __attribute__((weak))
void ferry_on_register(binary *added) WRAPPER(__tgt_register_lib);
void ferry_real_register(binary *added) REAL(__tgt_register_lib);
void ferry_on_unregister(binary *removed) WRAPPER(__tgt_unregister_lib);
void ferry_real_unregister(binary *removed) REAL(__tgt_unregister_lib);
int ferry_on_kernel(void *location, int64_t device, int32_t teams, int32_t threads, void *region,
                    kernel_arguments *arguments) WRAPPER(__tgt_target_kernel);
int ferry_real_kernel(void *location, int64_t device, int32_t teams, int32_t threads, void *region,
                      kernel_arguments *arguments) REAL(__tgt_target_kernel);

void ferry_on_register(binary *added) {
    registration *record = malloc(sizeof *record);
    if (record != NULL) {
        pthread_mutex_lock(&lock);
        *record = (registration){added, ++registrations_made, registrations};
        registrations = record;
        pthread_mutex_unlock(&lock);
    }
    ferry_real_register(added);
}

void ferry_on_unregister(binary *removed) {
    pthread_mutex_lock(&lock);
    registration **link = &registrations;
    while (*link != NULL && (*link)->binary != removed) {
        link = &(*link)->next;
    }
    registration *record = *link;
    if (record != NULL) {
        *link = record->next;
    }
    pthread_mutex_unlock(&lock);
    free(record);
    ferry_real_unregister(removed);
}

int ferry_on_kernel(void *location, int64_t device, int32_t teams, int32_t threads, void *region,
                    kernel_arguments *arguments) {
    if (watching == NULL) {
        return ferry_real_kernel(location, device, teams, threads, region, arguments);
    }
    *watching = (sighting){region, arguments->version};
    return 0;
}

/* Runs the region on the host, where it is empty, in case no wrapper is there to stop it. */
static sighting watch_region(const ferry_detail_kernel *kernel) {
    uint64_t words[ferry_detail_max_packet_words] = {0};
    ferry_detail_gpu_launch launch = {ferry_host_device()->omp_number, 1, 1, 0, words};
    sighting seen = {0};
    watching = &seen;
    kernel->gpu_region(&launch);
    watching = NULL;
    return seen;
}

static const char *name_of(const binary *in, const void *region) {
    const entry_19 *entry = in->entries_begin;
    if (entry != in->entries_end && entry->address == NULL) {
        for (const entry_20 *later = in->entries_begin; later < (const entry_20 *)in->entries_end;
             later++) {
            if (later->version == 1 && later->address == region) {
                return later->name;
            }
        }
        return NULL;
    }
    for (; entry < (const entry_19 *)in->entries_end; entry++) {
        if (entry->address == region) {
            return entry->name;
        }
    }
    return NULL;
}

static bool is_for_nvidia(const device_image *image) {
    Elf64_Ehdr header;
    if ((size_t)(image->end - image->begin) < sizeof header) {
        return false;
    }
    memcpy(&header, image->begin, sizeof header);
    return memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 && header.e_machine == EM_CUDA;
}

static const char *choose_image(ferry_entry_point *entry, const registration *record) {
    int found = 0;
    for (int32_t i = 0; i < record->binary->image_count; i++) {
        const device_image *image = &record->binary->images[i];
        if (is_for_nvidia(image)) {
            entry->image = image->begin;
            entry->image_bytes = (size_t)(image->end - image->begin);
            entry->image_id = record->id;
            found++;
        }
    }
    return found == 1 ? NULL : "it was not built for exactly one NVIDIA architecture";
}

const char *ferry_find_entry_point(ferry_entry_point *entry, const ferry_detail_kernel *kernel) {
    const char *why_not = "it was linked without the --wrap flags of the ferry::ferry target";
    sighting seen = watch_region(kernel);
    if (seen.region == NULL) {
        return why_not;
    }
    if (seen.version != known_arguments_version) {
        return "it was compiled for an OpenMP runtime interface that Ferry does not know";
    }
    pthread_mutex_lock(&lock);
    for (const registration *record = registrations; record != NULL; record = record->next) {
        entry->name = name_of(record->binary, seen.region);
        if (entry->name != NULL) {
            why_not = choose_image(entry, record);
            break;
        }
    }
    pthread_mutex_unlock(&lock);
    return why_not;
}
