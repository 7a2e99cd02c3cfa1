#include "backend/cpu.h"
#include "backend/image.h"
#include "backend/openmp/allocation.h"
#include "backend/openmp/backend.h"
#include "backend/openmp/limits.h"
#include "backend/routines.h"
#include "base/system.h"

#include <errno.h>
#include <omp.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Weak, since a build without offload targets neither links nor calls them. */
#if !FERRY_DETAIL_HAVE_OFFLOAD
#pragma weak omp_target_associate_ptr
#pragma weak omp_target_disassociate_ptr
#endif

static size_t warps_in_a_unit(uint32_t architecture) {
    switch (architecture) {
    case 70:
    case 72:
    case 80:
    case 90:
    case 100:
    case 103:
        return 64;
    case 0x908:
        return 40;
    default:
        return architecture == 75 || ferry_is_amd(architecture) ? 32 : 48;
    }
}

/* OpenMP tells only how many warps a GPU runs at once. The rest follows from its architecture. */
static void describe(ferry_device *device) {
    enum {
        assumed_compute_units = 128,
        nvidia_shared_bytes = 48 << 10,
        amd_shared_bytes = 64 << 10
    };
    if (device->kind != FERRY_DEVICE_GPU) {
        ferry_describe_cpu(device);
        return;
    }
    size_t units = device->resident_warps / warps_in_a_unit(device->architecture);
    device->compute_units = units > 0 ? units : assumed_compute_units;
    if (ferry_is_amd(device->architecture)) {
        (void)snprintf(device->model, sizeof device->model, "AMD gfx%x", device->architecture);
        device->max_shared_bytes = amd_shared_bytes;
        device->max_blocks = UINT32_MAX / device->max_group_size; /* it counts items in 32 bits */
    } else {
        (void)snprintf(device->model, sizeof device->model, "NVIDIA sm_%u", device->architecture);
        device->max_shared_bytes = nvidia_shared_bytes;
    }
}

static const char *allocate(void **memory, const ferry_device *device, size_t bytes, bool pinned) {
    *memory = ferry_omp_alloc(device, bytes, pinned);
    return *memory != NULL ? NULL : ferry_out_of_memory;
}

static size_t free_memory(const ferry_device *device) {
    return device->kind != FERRY_DEVICE_GPU ? ferry_system_memory_free() : 0;
}

/* Asking libomp costs a search of the process's symbols. */
static int host_number(void) {
    static atomic_int known = -1;
    return known >= 0 ? known : (known = omp_get_initial_device());
}

/* A plane at a time, since the routine needs the pitch of planes to be a multiple of that of
 * rows. */
static bool copy_memory(const ferry_strided_copy *copy) {
    const ferry_copy_side *dst = &copy->dst;
    const ferry_copy_side *src = &copy->src;
    /* libomptarget would stage a copy between two devices, but a CPU device's memory is the
     * host's. */
    ferry_device_kind to_kind = dst->device->kind;
    ferry_device_kind from_kind = src->device->kind;
    int to = to_kind == FERRY_DEVICE_CPU && from_kind == FERRY_DEVICE_GPU ? host_number()
                                                                          : dst->device->omp_number;
    int from = from_kind == FERRY_DEVICE_CPU && to_kind != FERRY_DEVICE_HOST
                   ? host_number()
                   : src->device->omp_number;
    if (copy->count * copy->planes == 1) {
        return ferry_real_copy(dst->pointer, src->pointer, copy->run, 0, 0, to, from) == 0;
    }
    const size_t volume[] = {copy->count, copy->run};
    const size_t origin[] = {0, 0};
    const size_t dst_shape[] = {copy->count, copy->count > 1 ? dst->pitch : copy->run};
    const size_t src_shape[] = {copy->count, copy->count > 1 ? src->pitch : copy->run};
    int error = 0;
    for (size_t plane = 0; plane < copy->planes && error == 0; plane++) {
        error = ferry_real_rect_copy((char *)dst->pointer + (plane * dst->plane_pitch),
                                     (char *)src->pointer + (plane * src->plane_pitch), 1, 2,
                                     volume, origin, origin, dst_shape, src_shape, to, from);
    }
    return error == 0;
}

/* LLVM 19 has no omp_target_memset(). Each copy doubles what has been set. */
static bool set(const ferry_device *device, void *memory, unsigned char value, size_t bytes) {
    char first[4096];
    memset(first, value, sizeof first);
    int number = device->omp_number;
    size_t done = bytes < sizeof first ? bytes : sizeof first;
    int error = done > 0 ? ferry_real_copy(memory, first, done, 0, 0, number, host_number()) : 0;
    for (; done < bytes && error == 0; done *= 2) {
        error = ferry_real_copy(memory, memory, done < bytes - done ? done : bytes - done, done, 0,
                                number, number);
    }
    return error == 0;
}

/* With unified shared memory, all that is not mapped stands for itself. */
static bool reaches(const ferry_device *device, const void *pointer) {
    return device->kind != FERRY_DEVICE_GPU ||
           ferry_real_mapped_ptr(pointer, device->omp_number) == pointer;
}

static void *mapped(const ferry_device *device, const void *host) {
    void *twin = ferry_real_mapped_ptr(host, device->omp_number);
    return twin != host ? twin : NULL;
}

static bool associate(const ferry_device *device, const void *host, void *twin, size_t bytes) {
    return omp_target_associate_ptr(host, twin, bytes, 0, device->omp_number) == 0;
}

static void disassociate(const ferry_device *device, const void *host) {
    (void)omp_target_disassociate_ptr(host, device->omp_number);
}

/* To Linux a zero in `memory` is an empty path, or a bad address if it is a GPU's. But the host
 * reaches the memory of many AMD GPUs, so those are told by their numbers. */
static bool is_a_gpu(const ferry_device *device, const char *memory) {
    enum { cpu_devices = 4 };
    return (access(memory, F_OK) != 0 && errno == EFAULT) ||
           (FERRY_DETAIL_HAVE_AMD &&
            device->omp_number < omp_get_num_devices() - (ferry_has_cpu_images ? cpu_devices : 0));
}

/* A program may add offload targets of its own, on which a region of Ferry's would abort. */
static ferry_open_result open_device(ferry_device *device, void *memory) {
    if (!set(device, memory, 0, 1)) {
        return ferry_has_no_code;
    }
    bool has_code =
        is_a_gpu(device, memory) ? FERRY_DETAIL_GPU_ARCH[0] != '\0' : FERRY_DETAIL_HAVE_CPU_DEVICES;
    return has_code ? ferry_opened : ferry_has_no_code;
}

const ferry_device_backend ferry_openmp_backend = {
    .name = "openmp",
    .streams = &ferry_openmp_streams,
    .open = open_device,
    .describe = describe,
    .allocate = allocate,
    .free = ferry_omp_free,
    .free_memory = free_memory,
    .copy = copy_memory,
    .set = set,
    .reaches = reaches,
    .mapped = mapped,
    .associate = associate,
    .disassociate = disassociate,
    .load_kernel = ferry_read_kernel_limits,
};
