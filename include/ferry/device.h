/** @file
 * Finding devices, and their properties and limits.
 *
 * The first call that needs a device asks each OpenMP device what it is, which starts the GPU
 * driver. Apart from that, no call here blocks. Devices live until the program ends.
 */
#ifndef FERRY_DEVICE_H
#define FERRY_DEVICE_H

#include <ferry/status.h>

/** A place where kernels run and memory lives. */
typedef struct ferry_device ferry_device;

/** What a device is. */
typedef enum ferry_device_kind {
    FERRY_DEVICE_HOST, /**< OpenMP's initial device */
    FERRY_DEVICE_CPU,  /**< an offload device that runs on the host's cores */
    FERRY_DEVICE_GPU
} ferry_device_kind;

/** What a device has and can do. Later versions may add members. */
typedef struct ferry_device_properties {
    ferry_device_kind kind;    /**< a GPU, a CPU device or the host */
    const char *name;          /**< as ferry_device_find() takes it: "gpu:0", "cpu:2", "host" */
    const char *model;         /**< the maker's name for the hardware */
    size_t memory_total;       /**< in bytes; 0 if the device does not say */
    size_t memory_free;        /**< in bytes, at the time of the call */
    size_t compute_units;      /**< multiprocessors or cores */
    size_t warp_width;         /**< items that take part in a warp operation */
    size_t max_group_size;     /**< items in a group */
    size_t max_group_count[3]; /**< groups in one launch; a larger range is split */
    size_t max_shared_bytes;   /**< for a group, static and dynamic, on the default engine */
    const char *backend;       /**< what serves it: "cuda", "openmp" or "host" */
} ferry_device_properties;

/** The number of usable devices. The host is always among them. */
FERRY_DETAIL_API size_t ferry_device_count(void);

/** The device at @p index: GPUs come first, then CPU devices, then the host.
 *
 * Returns NULL with FERRY_ERR_NO_DEVICE if the index is not below ferry_device_count().
 */
FERRY_DETAIL_API ferry_device *ferry_device_get(size_t index);

/** The device called @p name: "gpu", "gpu:1", "cpu", "cpu:2" or "host".
 *
 * NULL asks for the default: this thread's ferry_device_make_default(), else $FERRY_DEVICE, else
 * OpenMP's default device. That gives way to the host if there is no GPU and nothing asks for a
 * device, as $OMP_DEFAULT_DEVICE and OMP_TARGET_OFFLOAD=MANDATORY do. A GPU build that finds a GPU
 * which it cannot use fails. Letter case and surrounding spaces do not matter.
 *
 * Returns NULL with FERRY_ERR_ARGUMENT for a name of another form, and with FERRY_ERR_NO_DEVICE
 * and the cause if the device is absent or cannot be used. It never falls back to another device.
 */
FERRY_DETAIL_API ferry_device *ferry_device_find(const char *name);

/** The device that OpenMP numbers @p number, or NULL with FERRY_ERR_NO_DEVICE. */
FERRY_DETAIL_API ferry_device *ferry_device_from_omp(int number);

/** The number to put in a `device` clause. Returns -2, no valid number, if @p device is NULL. */
FERRY_DETAIL_API int ferry_device_omp_number(const ferry_device *device);

/** The name that ferry_device_find() takes for @p device, or NULL if @p device is NULL. */
FERRY_DETAIL_API const char *ferry_device_name(const ferry_device *device);

/** Makes @p device this thread's answer to ferry_device_find(NULL), and OpenMP's default device.
 *
 * Fails with FERRY_ERR_ARGUMENT if @p device is NULL.
 */
FERRY_DETAIL_API ferry_status ferry_device_make_default(ferry_device *device);

/** Fills @p properties. Fails with FERRY_ERR_ARGUMENT if either pointer is NULL. */
FERRY_DETAIL_API ferry_status ferry_device_get_properties(const ferry_device *device,
                                                          ferry_device_properties *properties);

/** Lowers the number of groups that one launch may have in each dimension.
 *
 * Later launches of larger ranges are split, which kernels cannot tell. 0 restores the device's
 * own limit for that dimension. Fails with FERRY_ERR_LIMIT for a count above that limit.
 */
FERRY_DETAIL_API ferry_status ferry_device_set_max_group_count(ferry_device *device, size_t x,
                                                               size_t y, size_t z);

/** Sets the warp width of later launches on a CPU device or the host: 32 or 64.
 *
 * The default is $FERRY_CPU_WARP_WIDTH, else 32. Fails with FERRY_ERR_ARGUMENT for another width,
 * and with FERRY_ERR_LIMIT on a GPU whose own width differs.
 */
FERRY_DETAIL_API ferry_status ferry_device_set_warp_width(ferry_device *device, size_t width);

/** Sets the stack that each item of a group kernel gets on a CPU device or the host.
 *
 * The default is $FERRY_CPU_STACK_BYTES, else 128 KiB. Fails with FERRY_ERR_ARGUMENT for a size
 * outside 16 KiB to 64 MiB. On a GPU, whose compiler sizes the stack, it changes nothing.
 */
FERRY_DETAIL_API ferry_status ferry_device_set_stack_bytes(ferry_device *device, size_t bytes);

#endif
