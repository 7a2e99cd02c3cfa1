/* Finds the devices. */
#include "backend/host/backend.h"
#include "backend/image.h"
#include "backend/openmp/backend.h"
#include "backend/run.h"
#include "base/settings.h"
#include "core/probe.h"
#include "device/device.h"

#include <ferry/detail/item.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int full_device = -1;

int ferry_full_device(void) {
    return full_device;
}

static bool environment_word(char word[32], const char *variable) {
    const char *text = getenv(variable);
    return text != NULL && ferry_normalise(word, 32, text);
}

/* libomptarget would clamp a larger launch in silence, and drop work. */
static size_t lowered_by(const char *variable, size_t limit) {
    char word[32];
    size_t value = 0;
    bool set = environment_word(word, variable) && ferry_parse_size(&value, word) && value > 0;
    return set ? ferry_detail_min_size(value, limit) : limit;
}

static void describe(ferry_device *device) {
    device->max_group_size = ferry_detail_max_group_size;
    device->max_blocks = INT32_MAX;
    device->stack_bytes = ferry_settings_get()->cpu_stack_bytes;
    device->backend->describe(device);
    if (device->kind == FERRY_DEVICE_GPU) {
        device->max_blocks = lowered_by("OMP_NUM_TEAMS", device->max_blocks);
        device->max_group_size = lowered_by("OMP_TEAMS_THREAD_LIMIT", device->max_group_size);
    }
    for (size_t dim = 0; dim < 3; dim++) {
        device->max_group_count[dim] = device->max_blocks;
    }
}

static ferry_device_kind kind_of(ferry_probe_answer answer) {
    if (answer.processor == ferry_processor_host) {
        return FERRY_DEVICE_HOST;
    }
    return answer.processor == ferry_processor_cpu ? FERRY_DEVICE_CPU : FERRY_DEVICE_GPU;
}

/* With its hidden helpers turned off, libomp 19 still keeps their slots in its table of threads,
 * but does not count them, and aborts when the rest are full. */
static void give_up_unused_helper_slots(void) {
    static const char *const negatives[] = {"0", "f", "n", "of", "d", ".f"};
    char word[32];
    bool is_set = environment_word(word, "LIBOMP_USE_HIDDEN_HELPER_TASK");
    for (size_t i = 0; is_set && i < sizeof negatives / sizeof *negatives; i++) {
        if (strncmp(word, negatives[i], strlen(negatives[i])) == 0) {
            kmp_set_defaults("LIBOMP_NUM_HIDDEN_HELPER_THREADS=0");
        }
    }
}

/* What one of OpenMP's devices has turned out to be. */
typedef struct finding {
    const ferry_device_backend *backend;
    void *context;
    ferry_probe_answer answer;
    bool is_full;
} finding;

static ferry_open_result open_device(ferry_device *device, void *memory) {
    for (const ferry_device_backend *const *each = ferry_vendor_backends; *each != NULL; each++) {
        ferry_open_result result = (*each)->open(device, memory);
        if (result != ferry_not_served) {
            device->backend = *each;
            return result;
        }
    }
    return ferry_openmp_backend.open(device, memory);
}

/* libomptarget would abort when it loads the program's code, which even an allocation may do. */
static bool lacks_room(int number) {
    bool found = false;
    for (const ferry_device_backend *const *each = ferry_vendor_backends; *each != NULL; each++) {
        found |= (*each)->lacks_room(number);
    }
    return found;
}

static finding examine(int number, const ferry_device *host) {
    ferry_device device = {
        .backend = &ferry_openmp_backend, .kind = FERRY_DEVICE_CPU, .omp_number = number};
    finding found = {.answer = {.processor = ferry_processor_host}};
    const ferry_copy_side here = {.device = host, .pointer = &found.answer};
    ferry_copy_side there = {.device = &device};
    ferry_open_result result = ferry_is_full;
    if (!lacks_room(number) && ferry_openmp_backend.allocate(&there.pointer, &device,
                                                             sizeof found.answer, false) == NULL) {
        result = open_device(&device, there.pointer);
        if (result == ferry_opened && ferry_copy_now(there, here, sizeof found.answer)) {
            ferry_probe_device(number, there.pointer);
            (void)ferry_copy_now(here, there, sizeof found.answer);
        }
        ferry_openmp_backend.free(&device, there.pointer, false);
    }
    found.backend = device.backend;
    found.context = device.context;
    found.is_full = result == ferry_is_full;
    full_device = found.is_full && full_device < 0 ? number : full_device;
    return found;
}

/* libomptarget changes a driver's current device, which each back end puts back. */
/* NOLINTNEXTLINE(misc-no-recursion): once for each vendor */
static void examine_all(finding *findings, int numbers, const ferry_device *host,
                        const ferry_device_backend *const *vendors) {
    if (*vendors != NULL) {
        const ferry_saved_context saved = (*vendors)->enter(NULL);
        examine_all(findings, numbers, host, vendors + 1);
        ferry_leave_device(&saved);
        return;
    }
    for (int number = 0; number < numbers; number++) {
        findings[number] = examine(number, host);
    }
}

size_t ferry_discover_devices(ferry_device *devices) {
    if (ferry_before_discovery != NULL) {
        ferry_before_discovery();
    }
    give_up_unused_helper_slots();
    ferry_device host = {.backend = &ferry_host_backend,
                         .kind = FERRY_DEVICE_HOST,
                         .omp_number = FERRY_DETAIL_HAVE_OFFLOAD ? omp_get_num_devices() : 0,
                         .name = "host"};
    int numbers = host.omp_number < ferry_max_devices ? host.omp_number : ferry_max_devices - 1;
    finding findings[ferry_max_devices];
    examine_all(findings, numbers, &host, ferry_vendor_backends);

    size_t count = 0;
    const ferry_device_kind kinds[] = {FERRY_DEVICE_GPU, FERRY_DEVICE_CPU};
    for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++) {
        size_t ordinal = 0;
        for (int number = 0; number < numbers; number++) {
            const finding *found = &findings[number];
            /* A full GPU keeps its number, so that its name means no other. */
            ordinal += found->is_full && kinds[k] == FERRY_DEVICE_GPU;
            if (kind_of(found->answer) == kinds[k]) {
                ferry_device *device = &devices[count];
                *device = (ferry_device){.backend = found->backend,
                                         .context = found->context,
                                         .kind = kinds[k],
                                         .omp_number = number,
                                         .index = count++,
                                         .ordinal = ordinal++,
                                         .architecture = found->answer.architecture,
                                         .resident_warps = found->answer.resident_warps,
                                         .warp_width = found->answer.warp_width};
                (void)snprintf(device->name, sizeof device->name, "%s:%zu",
                               kinds[k] == FERRY_DEVICE_GPU ? "gpu" : "cpu", device->ordinal);
                describe(device);
            }
        }
    }
    host.index = count;
    devices[count] = host;
    describe(&devices[count]);
    return count + 1;
}
