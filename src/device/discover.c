/* Finds the devices. */
#include "backend/openmp/memory.h"
#include "base/settings.h"
#include "base/system.h"
#include "core/probe.h"
#include "device/device.h"

#include <errno.h>
#include <ferry/detail/item.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { cpu_shared_bytes = 256 << 10, portable_shared_bytes = 48 << 10 };

/* What one of OpenMP's devices has turned out to be. */
typedef struct finding {
    ferry_probe_answer answer;
    ferry_cuda_context *cuda;
    int ordinal;
    bool is_full;
} finding;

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

static void describe_cpu(ferry_device *device) {
    ferry_system_model(device->model, sizeof device->model);
    device->memory_total = ferry_system_memory_total();
    device->compute_units = (size_t)omp_get_num_procs();
    device->max_shared_bytes = cpu_shared_bytes;
    device->warp_width = ferry_settings_get()->cpu_warp_width;
}

static void describe_gpu(ferry_device *device, finding found) {
    enum { assumed_compute_units = 128 };
    ferry_cuda_gpu gpu = {.model = "GPU",
                          .compute_units = assumed_compute_units,
                          .max_shared_bytes = portable_shared_bytes};
    device->cuda = found.cuda;
    device->cuda_ordinal = found.ordinal;
    if (found.cuda != NULL) {
        (void)ferry_cuda_describe(&gpu, found.ordinal);
    }
    (void)snprintf(device->model, sizeof device->model, "%s", gpu.model);
    device->memory_total = gpu.memory_total;
    device->compute_units = gpu.compute_units;
    device->max_shared_bytes = gpu.max_shared_bytes;
    device->max_shared_bytes_on_stream = gpu.max_shared_bytes_on_request;
    device->warp_width = found.answer.warp_width;
    device->max_blocks = lowered_by("OMP_NUM_TEAMS", device->max_blocks);
    device->max_group_size = lowered_by("OMP_TEAMS_THREAD_LIMIT", device->max_group_size);
}

static void describe(ferry_device *device, finding found) {
    device->max_group_size = ferry_detail_max_group_size;
    device->max_blocks = INT32_MAX;
    device->stack_bytes = ferry_settings_get()->cpu_stack_bytes;
    if (device->kind == FERRY_DEVICE_GPU) {
        describe_gpu(device, found);
    } else {
        describe_cpu(device);
    }
    for (size_t dim = 0; dim < 3; dim++) {
        device->max_group_count[dim] = device->max_blocks;
    }
}

static ferry_device_kind kind_of(ferry_probe_answer answer) {
    if (answer.architecture == ferry_architecture_host) {
        return FERRY_DEVICE_HOST;
    }
    return answer.architecture == ferry_architecture_cpu ? FERRY_DEVICE_CPU : FERRY_DEVICE_GPU;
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

/* OpenMP does not say which of the driver's GPUs a device is, but its memory does. Returns whether
 * there is room for the program's code, without which libomptarget would abort. */
static bool open_if_nvidia(finding *found, const void *memory) {
    enum { room_for_code = 32 << 20 };
    ferry_cuda_memory known = FERRY_DETAIL_GPU_ARCH[0] != '\0' && ferry_cuda_load_driver() == NULL
                                  ? ferry_cuda_memory_at(NULL, memory)
                                  : (ferry_cuda_memory){0};
    found->ordinal = known.ordinal;
    if (known.kind != ferry_cuda_device || ferry_cuda_open(&found->cuda, known.ordinal) != NULL ||
        ferry_cuda_free_memory(found->cuda) >= room_for_code) {
        return true;
    }
    ferry_cuda_close(found->cuda);
    return false;
}

/* A program may add offload targets of its own, on which a region of Ferry's would abort. `zeros`
 * is in the device's memory. To the kernel it is an empty path, or a bad address if it is a GPU's.
 */
static bool has_code_for(const finding *found, const char *zeros) {
    const char *built_for = FERRY_DETAIL_GPU_ARCH;
    ferry_cuda_gpu gpu;
    if (found->cuda != NULL && ferry_cuda_describe(&gpu, found->ordinal) == NULL) {
        long needed = strtol(built_for + strcspn(built_for, "0123456789"), NULL, 10);
        return gpu.architecture / 10 == needed / 10 && gpu.architecture >= needed;
    }
    bool is_gpu = access(zeros, F_OK) != 0 && errno == EFAULT;
    return is_gpu ? built_for[0] != '\0' : FERRY_DETAIL_HAVE_CPU_DEVICES;
}

static finding examine(int number, int host_number) {
    const ferry_device device = {.kind = FERRY_DEVICE_CPU, .omp_number = number};
    const ferry_device host = {.kind = FERRY_DEVICE_HOST, .omp_number = host_number};
    finding found = {.answer = {ferry_architecture_host, 0}};
    const ferry_copy_side here = {.device = &host, .pointer = &found.answer};
    const ferry_copy_side there = {.device = &device,
                                   .pointer = ferry_omp_alloc(&device, sizeof found.answer, false)};
    if (there.pointer == NULL || !open_if_nvidia(&found, there.pointer)) {
        found.is_full = true;
        full_device = full_device < 0 ? number : full_device;
    } else if (ferry_omp_copy(there, here, sizeof found.answer, 1) &&
               has_code_for(&found, there.pointer)) {
        ferry_probe_device(number, there.pointer);
        (void)ferry_omp_copy(here, there, sizeof found.answer, 1);
    }
    if (there.pointer != NULL) {
        ferry_omp_free(&device, there.pointer, false);
    }
    return found;
}

size_t ferry_discover_devices(ferry_device *devices) {
    give_up_unused_helper_slots();
    int host_number = FERRY_DETAIL_HAVE_OFFLOAD ? omp_get_num_devices() : 0;
    int numbers = host_number < ferry_max_devices ? host_number : ferry_max_devices - 1;
    finding findings[ferry_max_devices];
    ferry_cuda_caller caller =
        FERRY_DETAIL_GPU_ARCH[0] != '\0' ? ferry_cuda_enter(NULL) : (ferry_cuda_caller){0};
    for (int number = 0; number < numbers; number++) {
        findings[number] = examine(number, host_number);
    }
    ferry_cuda_leave(caller);

    size_t count = 0;
    const ferry_device_kind kinds[] = {FERRY_DEVICE_GPU, FERRY_DEVICE_CPU};
    for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++) {
        size_t ordinal = 0;
        for (int number = 0; number < numbers; number++) {
            /* A full GPU keeps its number, so that its name means no other. */
            ordinal += findings[number].is_full && kinds[k] == FERRY_DEVICE_GPU;
            if (kind_of(findings[number].answer) == kinds[k]) {
                ferry_device *device = &devices[count];
                *device = (ferry_device){
                    .kind = kinds[k], .omp_number = number, .index = count, .ordinal = ordinal++};
                (void)snprintf(device->name, sizeof device->name, "%s:%zu",
                               kinds[k] == FERRY_DEVICE_GPU ? "gpu" : "cpu", device->ordinal);
                describe(device, findings[number]);
                count++;
            }
        }
    }
    devices[count] = (ferry_device){
        .kind = FERRY_DEVICE_HOST, .omp_number = host_number, .index = count, .name = "host"};
    describe(&devices[count], (finding){0});
    return count + 1;
}
