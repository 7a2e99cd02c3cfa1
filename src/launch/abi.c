#include "launch/abi.h"

#include "device/device.h"
#include "launch/image.h"
#include "queue/lane.h"

#include <ferry/detail/wire.h>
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
    const int64_t *sizes, *types;
} kernel_arguments;

typedef struct device_environment {
    uint32_t debug_flags, device_count, device_number, dynamic_shared_bytes;
    uint64_t ticks_per_second, indirect_calls, indirect_call_count, parallelism;
} device_environment;

static const char environment_symbol[] = "__omp_rtl_device_environment";

typedef struct registration {
    const binary *binary;
    uint64_t id;
    struct registration *next;
} registration;

/* What a region would have launched. */
typedef struct sighting {
    const void *region;
    size_t packet_words;
    bool understood;
    size_t parameter_words, first_packet_word;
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
    /* The images are the parent's, on a driver that a forked child cannot use. */
    if (ferry_lanes_are_lost()) {
        return;
    }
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
    /* The last of these calls would unload all from a faulted GPU, and abort when that fails. */
    if (!ferry_lanes_have_started()) {
        ferry_real_unregister(removed);
    }
}

static uint64_t tag_of(size_t word) {
    return UINT64_C(0xFE44000000000000) + word;
}

/* A kernel's parameters are a pointer that only reductions use, then the region's arguments. These
 * must all be plain values, with the packet's words in order among them. */
static bool read_parameters(sighting *seen, const kernel_arguments *arguments) {
    enum { plain_parameter = 0x120 };
    if (arguments->version != known_arguments_version ||
        arguments->count >= ferry_max_parameter_words) {
        return false;
    }
    size_t matched = 0;
    for (size_t i = 0; i < arguments->count; i++) {
        if ((arguments->types[i] & plain_parameter) != plain_parameter) {
            return false;
        }
        if (matched == 0) {
            seen->first_packet_word = 1 + i;
        }
        if (seen->first_packet_word + matched == 1 + i &&
            (uintptr_t)arguments->values[i] == tag_of(matched)) {
            matched++;
        }
    }
    seen->parameter_words = 1 + arguments->count;
    return matched >= seen->packet_words;
}

int ferry_on_kernel(void *location, int64_t device, int32_t teams, int32_t threads, void *region,
                    kernel_arguments *arguments) {
    if (watching == NULL) {
        return ferry_real_kernel(location, device, teams, threads, region, arguments);
    }
    watching->region = region;
    watching->understood = read_parameters(watching, arguments);
    return 0;
}

/* Runs the region on the host, where it is empty, in case no wrapper is there to stop it. */
static sighting watch_region(const ferry_detail_kernel *kernel) {
    uint64_t words[ferry_detail_max_packet_words];
    for (size_t word = 0; word < ferry_detail_max_packet_words; word++) {
        words[word] = tag_of(word);
    }
    ferry_detail_gpu_launch launch = {ferry_host_device()->omp_number, 1, 1, 0, words};
    sighting seen = {.packet_words = FERRY_DETAIL_WIRE_WORDS(kernel->packet_bytes)};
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

static const char *choose_image(ferry_entry_point *entry, const registration *record) {
    int found = 0;
    for (int32_t i = 0; i < record->binary->image_count; i++) {
        const device_image *image = &record->binary->images[i];
        if (ferry_is_nvidia_image(image->begin, (size_t)(image->end - image->begin))) {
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
    if (!seen.understood) {
        return "it was compiled for an OpenMP runtime interface that Ferry does not know";
    }
    entry->parameter_words = seen.parameter_words;
    entry->first_packet_word = seen.first_packet_word;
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

bool ferry_prepare_module(const ferry_device *device, ferry_cuda_module *module) {
    const device_environment environment = {.device_count =
                                                (uint32_t)ferry_host_device()->omp_number,
                                            .device_number = (uint32_t)device->omp_number,
                                            .ticks_per_second = 1000000000};
    return ferry_cuda_set_variable(device->cuda, module, environment_symbol, &environment,
                                   sizeof environment);
}

static bool ends_with(const char *text, const char *suffix) {
    return strlen(text) >= strlen(suffix) &&
           strcmp(text + strlen(text) - strlen(suffix), suffix) == 0;
}

bool ferry_is_runtime_description(const char *symbol) {
    const char *of_a_region = "__omp_offloading_";
    return strcmp(symbol, environment_symbol) == 0 ||
           (strncmp(symbol, of_a_region, strlen(of_a_region)) == 0 &&
            (ends_with(symbol, "_kernel_environment") ||
             ends_with(symbol, "_dynamic_environment")));
}
