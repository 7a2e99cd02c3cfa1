#include "device/device.h"

#include "base/call.h"
#include "base/process.h"
#include "base/settings.h"

#include <omp.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static ferry_device devices[ferry_max_devices];
static _Atomic size_t device_count;
static _Thread_local ferry_device *thread_default;

static void discover(void) {
    device_count = ferry_discover_devices(devices);
}

size_t ferry_device_count(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, discover);
    return device_count;
}

ferry_device *ferry_host_device(void) {
    return &devices[ferry_device_count() - 1];
}

ferry_device *ferry_first_gpu(void) {
    return ferry_device_count() > 0 && devices[0].kind == FERRY_DEVICE_GPU ? &devices[0] : NULL;
}

static bool has_gpu(void) {
    return ferry_first_gpu() != NULL;
}

/* Its priority puts it before a program's own constructors, even in a static link. */
__attribute__((constructor(101))) static void tell_fork_guard(void) {
    ferry_set_gpu_test(has_gpu);
}

bool ferry_devices_are_known(void) {
    return device_count > 0;
}

ferry_device *ferry_discovered_device(int omp_number) {
    for (size_t index = 0; index < device_count; index++) {
        if (devices[index].omp_number == omp_number) {
            return &devices[index];
        }
    }
    return NULL;
}

ferry_device *ferry_device_get(size_t index) {
    FERRY_CALL();
    if (index >= ferry_device_count()) {
        ferry_note_failure(FERRY_ERR_NO_DEVICE, __func__, "index is %zu; use one below %zu", index,
                           ferry_device_count());
        return NULL;
    }
    return &devices[index];
}

static const size_t any_ordinal = SIZE_MAX;

static bool parse_name(ferry_device_kind *kind, size_t *ordinal, const char *name) {
    char word[32];
    if (!ferry_normalise(word, sizeof word, name)) {
        return false;
    }
    *ordinal = any_ordinal;
    if (strcmp(word, "host") == 0) {
        *kind = FERRY_DEVICE_HOST;
        return true;
    }
    *kind = word[0] == 'g' ? FERRY_DEVICE_GPU : FERRY_DEVICE_CPU;
    return (strncmp(word, "gpu", 3) == 0 || strncmp(word, "cpu", 3) == 0) &&
           (word[3] == '\0' ||
            (word[3] == ':' && ferry_parse_size(ordinal, word + 4) && *ordinal != any_ordinal));
}

/* `origin` is the argument or the variable that the name came from. */
static ferry_device *find_named(const char *name, const char *origin) {
    const char *call = "ferry_device_find";
    ferry_device_kind kind = FERRY_DEVICE_HOST;
    size_t ordinal = 0;
    if (!parse_name(&kind, &ordinal, name)) {
        ferry_note_failure(FERRY_ERR_ARGUMENT, call,
                           "%s is \"%.80s\"; use gpu, gpu:N, cpu, cpu:N or host", origin, name);
        return NULL;
    }
    size_t end = 0; /* of the numbers of that kind */
    for (size_t index = 0; index < ferry_device_count(); index++) {
        if (devices[index].kind != kind) {
            continue;
        }
        if (ordinal == any_ordinal || devices[index].ordinal == ordinal) {
            return &devices[index];
        }
        end = devices[index].ordinal + 1;
    }
    if (end > 0 && (kind != FERRY_DEVICE_GPU || ferry_full_device() < 0)) {
        ferry_note_failure(FERRY_ERR_NO_DEVICE, call, "%s is \"%s\"; use a number below %zu",
                           origin, name, end);
        return NULL;
    }
    char cause[ferry_message_bytes];
    ferry_explain_absence(cause, sizeof cause, kind);
    ferry_note_failure(FERRY_ERR_NO_DEVICE, call, "%s is \"%s\", but there is no %susable %s: %s",
                       origin, name, end > 0 ? "such " : "",
                       kind == FERRY_DEVICE_GPU ? "GPU" : "CPU device", cause);
    return NULL;
}

static ferry_device *find_numbered(const char *call, const char *origin, int number) {
    enum { initial_device = -1 }; /* OpenMP 5.2's other number for the host */
    int host_number = ferry_host_device()->omp_number;
    ferry_device *device = ferry_discovered_device(number == initial_device ? host_number : number);
    if (device == NULL) {
        ferry_note_failure(FERRY_ERR_NO_DEVICE, call,
                           "%s is %d, which is no usable device%s; the host is %d", origin, number,
                           number == ferry_full_device() ? ", since its memory is full" : "",
                           host_number);
    }
    return device;
}

/* Whether there is a GPU of a kind that the build is for. */
static bool machine_has_gpus(void) {
    bool has_gpus = FERRY_DETAIL_HAVE_PLAIN_GPUS && ferry_full_device() >= 0;
    for (const ferry_device_backend *const *each = ferry_vendor_backends; *each != NULL; each++) {
        has_gpus = has_gpus || (*each)->has_gpus();
    }
    return has_gpus;
}

/* Why the host must not be the default for want of another device, or NULL. */
static const char *reason_against_the_host(void) {
    if (ferry_variable_is("OMP_TARGET_OFFLOAD", "mandatory")) {
        return "OMP_TARGET_OFFLOAD is MANDATORY";
    }
    bool expects_gpu = ferry_first_gpu() == NULL &&
                       !ferry_variable_is("OMP_TARGET_OFFLOAD", "disabled") && machine_has_gpus();
    return expects_gpu ? "the default is a GPU unless FERRY_DEVICE names another device" : NULL;
}

/* OpenMP's default device. A CPU device gives way to the host, unless it has been asked for. */
static ferry_device *find_default(const char *call) {
    const char *reason = reason_against_the_host();
    bool has_devices = ferry_host_device()->omp_number > 0;
    int number = omp_get_default_device();
    bool is_chosen = number != 0 || !ferry_variable_is("OMP_DEFAULT_DEVICE", "");
    bool is_mandatory = ferry_variable_is("OMP_TARGET_OFFLOAD", "mandatory");
    if (has_devices && (is_chosen || is_mandatory || ferry_first_gpu() != NULL)) {
        return find_numbered(call, "OpenMP's default device", number);
    }
    if (reason == NULL) {
        return number > 0 && !ferry_variable_is("OMP_TARGET_OFFLOAD", "disabled")
                   ? find_numbered(call, "OpenMP's default device", number)
                   : ferry_host_device();
    }
    char cause[ferry_message_bytes];
    ferry_explain_absence(cause, sizeof cause, FERRY_DEVICE_GPU);
    ferry_note_failure(FERRY_ERR_NO_DEVICE, call, "%s, but there is no usable GPU: %s", reason,
                       cause);
    return NULL;
}

ferry_device *ferry_device_find(const char *name) {
    FERRY_CALL();
    if (name != NULL) {
        return find_named(name, "name");
    }
    if (thread_default != NULL) {
        return thread_default;
    }
    return ferry_variable_is("FERRY_DEVICE", "")
               ? find_default(__func__)
               : find_named(getenv("FERRY_DEVICE"), "FERRY_DEVICE");
}

ferry_device *ferry_device_from_omp(int number) {
    FERRY_CALL();
    return find_numbered(__func__, "number", number);
}

int ferry_device_omp_number(const ferry_device *device) {
    return device != NULL ? device->omp_number : -2;
}

const char *ferry_device_name(const ferry_device *device) {
    return device != NULL ? device->name : NULL;
}

ferry_status ferry_device_make_default(ferry_device *device) {
    FERRY_CALL();
    if (device == NULL) {
        return ferry_fail_null(__func__, "device");
    }
    thread_default = device;
    omp_set_default_device(device->omp_number);
    return FERRY_OK;
}

ferry_device *ferry_pinning_device(void) {
    return ferry_first_gpu() != NULL ? ferry_first_gpu() : ferry_host_device();
}

ferry_status ferry_device_get_properties(const ferry_device *device,
                                         ferry_device_properties *properties) {
    FERRY_CALL();
    if (device == NULL || properties == NULL) {
        return ferry_fail_null(__func__, device == NULL ? "device" : "properties");
    }
    *properties = (ferry_device_properties){
        .kind = device->kind,
        .name = device->name,
        .model = device->model,
        .memory_total = device->memory_total,
        .memory_free = device->backend->free_memory(device),
        .compute_units = device->compute_units,
        .warp_width = device->warp_width,
        .max_group_size = device->max_group_size,
        .max_group_count = {device->max_group_count[0], device->max_group_count[1],
                            device->max_group_count[2]},
        .max_shared_bytes = ferry_streams_for(device, 0)->max_shared_bytes(device),
        .backend = device->backend->name};
    return FERRY_OK;
}

ferry_status ferry_device_set_max_group_count(ferry_device *device, size_t x, size_t y, size_t z) {
    FERRY_CALL();
    if (device == NULL) {
        return ferry_fail_null(__func__, "device");
    }
    const size_t counts[] = {x, y, z};
    for (size_t dim = 0; dim < 3; dim++) {
        if (counts[dim] > device->max_blocks) {
            return ferry_fail(FERRY_ERR_LIMIT, __func__, "%c is %zu; use at most %zu on %s",
                              "xyz"[dim], counts[dim], device -> max_blocks, device -> name);
        }
    }
    for (size_t dim = 0; dim < 3; dim++) {
        device->max_group_count[dim] = counts[dim] != 0 ? counts[dim] : device->max_blocks;
    }
    return FERRY_OK;
}

ferry_status ferry_device_set_warp_width(ferry_device *device, size_t width) {
    FERRY_CALL();
    if (device == NULL) {
        return ferry_fail_null(__func__, "device");
    }
    if (width != 32 && width != 64) {
        return ferry_fail(FERRY_ERR_ARGUMENT, __func__, "width is %zu; use 32 or 64", width);
    }
    if (device->kind == FERRY_DEVICE_GPU && width != device->warp_width) {
        return ferry_fail(FERRY_ERR_LIMIT, __func__,
                          "width is %zu, but that of %s is fixed; use %u", width, device->name,
                          (unsigned)device->warp_width);
    }
    device->warp_width = (uint32_t)width;
    return FERRY_OK;
}

ferry_status ferry_device_set_stack_bytes(ferry_device *device, size_t bytes) {
    FERRY_CALL();
    if (device == NULL) {
        return ferry_fail_null(__func__, "device");
    }
    if (bytes < ferry_min_stack_bytes || bytes > ferry_max_stack_bytes) {
        return ferry_fail(FERRY_ERR_ARGUMENT, __func__, "bytes is %zu; use %d to %d", bytes,
                          ferry_min_stack_bytes, ferry_max_stack_bytes);
    }
    device->stack_bytes = bytes;
    return FERRY_OK;
}
