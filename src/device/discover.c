/* Finds the devices, and explains a missing one. */
#include "base/settings.h"
#include "device/device.h"
#include "device/openmp.h"
#include "device/probe.h"
#include "device/system.h"

#include <dlfcn.h>
#include <ferry/detail/item.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { cpu_shared_bytes = 256 << 10, portable_shared_bytes = 48 << 10 };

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

static void describe_gpu(ferry_device *device, ferry_probe_answer answer) {
    enum { assumed_compute_units = 128 };
    ferry_cuda_gpu gpu = {.model = "GPU",
                          .compute_units = assumed_compute_units,
                          .max_shared_bytes = portable_shared_bytes};
    if (answer.architecture == ferry_architecture_nvptx) {
        /* OpenMP does not say which of the driver's GPUs this is, but its memory does. */
        void *memory = ferry_omp_alloc(device, 1, false);
        (void)ferry_cuda_open(&device->cuda, device->omp_number % 4);
        (void)ferry_cuda_describe(&gpu, device->omp_number % 4);
        ferry_omp_free(device, memory, false);
    }
    (void)snprintf(device->model, sizeof device->model, "%s", gpu.model);
    device->memory_total = gpu.memory_total;
    device->compute_units = gpu.compute_units;
    device->max_shared_bytes = gpu.max_shared_bytes;
    device->max_shared_bytes_on_stream = gpu.max_shared_bytes_on_request;
    device->warp_width = answer.warp_width;
    device->max_blocks = lowered_by("OMP_NUM_TEAMS", device->max_blocks);
    device->max_group_size = lowered_by("OMP_TEAMS_THREAD_LIMIT", device->max_group_size);
}

static void describe(ferry_device *device, ferry_probe_answer answer) {
    device->max_group_size = ferry_detail_max_group_size;
    device->max_blocks = INT32_MAX;
    device->stack_bytes = ferry_settings_get()->cpu_stack_bytes;
    if (device->kind == FERRY_DEVICE_GPU) {
        describe_gpu(device, answer);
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

size_t ferry_discover_devices(ferry_device *devices) {
    give_up_unused_helper_slots();
    int host_number = FERRY_DETAIL_HAVE_OFFLOAD ? omp_get_num_devices() : 0;
    int numbers = host_number < ferry_max_devices ? host_number : ferry_max_devices - 1;
    ferry_probe_answer answers[ferry_max_devices];
    for (int number = 0; number < numbers; number++) {
        answers[number] = ferry_probe_device(number);
    }

    size_t count = 0;
    const ferry_device_kind kinds[] = {FERRY_DEVICE_GPU, FERRY_DEVICE_CPU};
    for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++) {
        size_t first = count;
        for (int number = 0; number < numbers; number++) {
            if (kind_of(answers[number]) == kinds[k]) {
                ferry_device *device = &devices[count];
                *device = (ferry_device){.kind = kinds[k], .omp_number = number, .index = count};
                (void)snprintf(device->name, sizeof device->name, "%s:%zu",
                               kinds[k] == FERRY_DEVICE_GPU ? "gpu" : "cpu", count - first);
                describe(device, answers[number]);
                count++;
            }
        }
    }
    devices[count] = (ferry_device){
        .kind = FERRY_DEVICE_HOST, .omp_number = host_number, .index = count, .name = "host"};
    describe(&devices[count], (ferry_probe_answer){ferry_architecture_host, 0});
    return count + 1;
}

static void explain_missing_gpu(char *text, size_t capacity) {
    const char *built_for = FERRY_DETAIL_GPU_ARCH;
    const char *visible = getenv("CUDA_VISIBLE_DEVICES");
    ferry_cuda_gpu gpu;
    const char *trouble = ferry_cuda_describe(&gpu, 0);
    char present[16];
    if (trouble != NULL) {
        (void)snprintf(text, capacity, "%s%s", trouble,
                       visible != NULL ? "; check CUDA_VISIBLE_DEVICES, which is set" : "");
        return;
    }
    (void)snprintf(present, sizeof present, "sm_%d", gpu.architecture);
    if (strcmp(present, built_for) != 0) {
        (void)snprintf(text, capacity,
                       "%s is present, but this build has %s%s; build the gpu preset with "
                       "-DFERRY_GPU_ARCH=%s",
                       gpu.model, built_for[0] == '\0' ? "no GPU code" : "code only for ",
                       built_for, present);
        return;
    }
    (void)snprintf(text, capacity,
                   "%s is present, but OpenMP did not load its code; build with a CUDA 12 root",
                   gpu.model);
}

bool ferry_libgomp_hides_devices(void) {
    Dl_info origin;
    return FERRY_DETAIL_HAVE_OFFLOAD && ferry_device_count() == 1 &&
           dladdr((void *)omp_get_num_devices, &origin) != 0 &&
           strstr(origin.dli_fname, "/libgomp") != NULL;
}

void ferry_explain_absence(char *text, size_t capacity, ferry_device_kind kind) {
    char word[32];
    if (environment_word(word, "OMP_TARGET_OFFLOAD") && strcmp(word, "disabled") == 0) {
        (void)snprintf(text, capacity, "OMP_TARGET_OFFLOAD is DISABLED; unset it, or use \"host\"");
    } else if (ferry_libgomp_hides_devices()) {
        (void)snprintf(text, capacity,
                       "GCC's libgomp is linked ahead of LLVM's OpenMP runtime, and hides its "
                       "devices; put Ferry's link flags before -lgomp, or use \"host\"");
    } else if (kind == FERRY_DEVICE_GPU) {
        explain_missing_gpu(text, capacity);
    } else if (FERRY_DETAIL_HAVE_OFFLOAD) {
        (void)snprintf(text, capacity,
                       "OpenMP offers none; link LLVM's OpenMP runtime ahead of any other");
    } else {
        (void)snprintf(text, capacity, "this build has no offload targets; use \"host\"");
    }
}
