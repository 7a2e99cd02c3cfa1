#include "launch/binaries.h"

#include "backend/image.h"
#include "base/process.h"
#include "base/system.h"
#include "base/wrap.h"
#include "core/region_facts.h"

#include <omp.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Regions come from the same version of Clang as Ferry does. */
typedef struct entry {
#if __clang_major__ >= 20
    uint64_t zero;
    uint16_t version, kind;
    uint32_t flags;
    void *address;
    const char *name;
    uint64_t bytes, data;
    void *auxiliary;
#else
    void *address;
    const char *name;
    size_t bytes;
    int32_t flags, data;
#endif
} entry;

typedef struct device_image {
    const char *begin, *end;
    const entry *entries_begin, *entries_end;
} device_image;

typedef struct binary {
    int32_t image_count;
    const device_image *images;
    const entry *entries_begin, *entries_end;
} binary;

/* libomptarget gets a copy of each binary, with two changes. GPUs' images come first, so that GPUs
 * have the lowest numbers. And a region gets an address of its own if the loader has bound it to
 * one of the same name in another file, whose code it would otherwise run. */
typedef struct registration {
    const binary *original;
    binary copy;
    entry *changed; /* a copy of the entries, if any has been changed */
    ferry_loaded_file file;
    uint64_t id;
    atomic_bool has_ended;
    struct registration *next;
    device_image images[];
} registration;

/* The list only grows, so it is read without a lock. */
static _Atomic(registration *) registrations;
static atomic_bool any_renamed, has_unified_memory;

const char ferry_not_wrapped[] =
    "it was linked without the --wrap flags of the ferry::ferry target";

void ferry_on_register(binary *added) FERRY_WRAPPER(__tgt_register_lib);
void ferry_real_register(binary *added) FERRY_REAL(__tgt_register_lib);
void ferry_on_unregister(binary *removed) FERRY_WRAPPER(__tgt_unregister_lib);
void ferry_real_unregister(binary *removed) FERRY_REAL(__tgt_unregister_lib);

static size_t entry_count(const binary *of) {
    return (size_t)(of->entries_end - of->entries_begin);
}

static bool is_for_a_gpu(const device_image *image) {
    return ferry_is_gpu_image(image->begin, (size_t)(image->end - image->begin));
}

static entry *own_entries(registration *record) {
    size_t count = entry_count(record->original);
    if (record->changed == NULL) {
        record->changed = memcpy(ferry_need(calloc(count, sizeof(entry))),
                                 record->original->entries_begin, count * sizeof(entry));
        record->copy.entries_begin = record->changed;
        record->copy.entries_end = record->changed + count;
    }
    return record->changed;
}

static void rename_regions(registration *record) {
    const entry *entries = record->original->entries_begin;
    size_t count = entry_count(record->original);
    for (size_t i = 0; i < count; i++) {
        bool is_region =
            entries[i].address != NULL && entries[i].bytes == 0 && entries[i].flags == 0;
        if (!is_region || ferry_file_holds(record->file, entries[i].address)) {
            continue;
        }
        entry *own = &own_entries(record)[i];
        own->address = own;
        any_renamed = true;
    }
}

static void copy_images(registration *record) {
    const binary *original = record->original;
    device_image *next = record->images;
    for (int for_gpus = 1; for_gpus >= 0; for_gpus--) {
        for (int32_t i = 0; i < original->image_count; i++) {
            const device_image *image = &original->images[i];
            if (is_for_a_gpu(image) == for_gpus) {
                ferry_has_cpu_images |= !for_gpus;
                *next++ = (device_image){image->begin, image->end, record->copy.entries_begin,
                                         record->copy.entries_end};
            }
        }
    }
    record->copy.images = record->images;
}

/* A `requires` directive has an entry of its own. With no device, LLVM 19 adds a requirement of its
 * own, and aborts if the program's differs. So this returns the entry that it has held back, if
 * any. */
static const entry *read_requirements(registration *record) {
    enum { is_requirement = 0x10, unified_shared_memory = 0x8, zero_copy = 0x20 };
    const entry *held = NULL;
    for (size_t i = 0; i < entry_count(record->original); i++) {
        const entry *each = &record->original->entries_begin[i];
        if (each->flags != is_requirement) {
            continue;
        }
        has_unified_memory = has_unified_memory || (each->data & unified_shared_memory) != 0;
        if (__clang_major__ == 19 && omp_get_num_devices() == 0) {
            own_entries(record)[i].data = zero_copy;
            held = each;
        }
    }
    return held;
}

bool ferry_requires_unified_memory(void) {
    return has_unified_memory;
}

static void register_now(const binary *added) {
    static _Atomic uint64_t made;
    registration *record = ferry_need(
        calloc(1, sizeof *record + ((size_t)added->image_count * sizeof *record->images)));
    record->original = added;
    record->copy = *added;
    record->file = ferry_file_holding(added);
    record->id = ++made;
    if (entry_count(added) == 0) {
        /* libomptarget knows a binary by where its entries start, as those of the next one do. */
        record->copy.entries_begin = record->copy.entries_end = (const entry *)record;
    }
    const entry *held = read_requirements(record);
    rename_regions(record);
    copy_images(record);
    record->next = registrations;
    while (!atomic_compare_exchange_weak(&registrations, &record->next, record)) {
    }
    ferry_real_register(&record->copy);
    if (held != NULL && omp_get_num_devices() > 0) {
        ferry_real_register(&(binary){.entries_begin = held, .entries_end = held + 1});
    }
}

/* One for each object of the runtime's that has kernels. */
static const binary *own_binaries[8];
static size_t own_binary_count;

static void register_each_own(void) {
    for (size_t i = 0; i < own_binary_count; i++) {
        register_now(own_binaries[i]);
    }
}

void ferry_register_own_binaries(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, register_each_own);
}

static bool is_of_shared_runtime(const binary *added) {
    const ferry_loaded_file file = ferry_file_holding(added);
    return !file.is_program && ferry_file_holds(file, own_binaries);
}

/* LLVM unloads CPU devices' images in an exit handler. That runs after every destructor only if
 * libomptarget started as a library was loaded, so with those devices nothing is put off. */
void ferry_on_register(binary *added) {
    if (!FERRY_DETAIL_HAVE_CPU_DEVICES && is_of_shared_runtime(added) &&
        own_binary_count < sizeof own_binaries / sizeof *own_binaries) {
        own_binaries[own_binary_count++] = added;
        ferry_before_discovery = ferry_register_own_binaries;
        return;
    }
    ferry_register_own_binaries();
    register_now(added);
}

static bool is_own(const registration *record) {
    return ferry_file_holds(record->file, &any_renamed);
}

static void end(registration *record) {
    if (!atomic_exchange(&record->has_ended, true)) {
        ferry_real_unregister(&record->copy);
    }
}

/* Binaries end only at exit, and libomptarget shuts down with the last. It must not while queued
 * work or a destructor may use Ferry, nor after the GPU's driver has, which is when libraries end.
 * So Ferry's own binaries end only with the program's last, if the program never used Ferry. */
void ferry_on_unregister(binary *removed) {
    if (ferry_is_in_use()) {
        return;
    }
    bool was_programs = false;
    bool others_remain = false;
    for (registration *record = registrations; record != NULL; record = record->next) {
        if (record->original == removed && !is_own(record)) {
            was_programs = record->file.is_program;
            end(record);
        }
        others_remain |= !record->has_ended && !is_own(record);
    }
    for (registration *record = registrations; was_programs && !others_remain && record != NULL;
         record = record->next) {
        end(record);
    }
}

/* The position of a region among a binary's entries, or their number. */
static size_t position_of(const binary *in, const void *region) {
    size_t position = 0;
    while (position < entry_count(in) && in->entries_begin[position].address != region) {
        position++;
    }
    return position;
}

void *ferry_region_for(void *region, const void *caller) {
    for (const registration *record = any_renamed ? registrations : NULL; record != NULL;
         record = record->next) {
        if (record->changed != NULL && ferry_file_holds(record->file, caller)) {
            size_t position = position_of(record->original, region);
            if (position < entry_count(record->original)) {
                return record->changed[position].address;
            }
        }
    }
    return region;
}

static const void *variable_list_of(const binary *in) {
    for (const entry *each = in->entries_begin; each < in->entries_end; each++) {
        if (each->bytes != 0 && strcmp(each->name, FERRY_VARIABLE_LIST) == 0) {
            return each->address;
        }
    }
    return NULL;
}

/* Where several would run, it is the one that libomptarget has chosen. */
static const device_image *image_for(const registration *record, const ferry_device *gpu) {
    const device_image *end = record->images + record->copy.image_count;
    for (const device_image *each = record->images; each < end && is_for_a_gpu(each); each++) {
        if (ferry_architecture_of(each->begin) == gpu->architecture) {
            return each;
        }
    }
    return NULL;
}

/* NULL if no binary has it. */
static const entry *entry_of(const registration **record, const void *region) {
    for (*record = registrations; *record != NULL; *record = (*record)->next) {
        size_t position = position_of(&(*record)->copy, region);
        if (position < entry_count(&(*record)->copy)) {
            return &(*record)->copy.entries_begin[position];
        }
    }
    return NULL;
}

const char *ferry_find_image(ferry_entry_point *point, const void *region,
                             const ferry_device *gpu) {
    const registration *record = NULL;
    const entry *found = entry_of(&record, region);
    if (found == NULL) {
        return ferry_not_wrapped;
    }
    const device_image *image = image_for(record, gpu);
    if (image == NULL) {
        return "it was not built for the architecture that Ferry's own kernels have on this GPU";
    }
    point->name = found->name;
    point->image = image->begin;
    point->image_bytes = (size_t)(image->end - image->begin);
    point->image_id = record->id;
    point->variable_list = variable_list_of(&record->copy);
    return NULL;
}

const char *ferry_region_name(const void *region) {
    const registration *record = NULL;
    const entry *found = entry_of(&record, region);
    return found != NULL ? found->name : NULL;
}

bool ferry_is_own_region(const char *name) {
    return name != NULL &&
           (strstr(name, "ferry_detail_") != NULL || strstr(name, "_ferry_probe") != NULL);
}
